//! What a search walks.

use std::convert::Infallible;
use std::hash::Hash;

use levelwright_engine::{Game, Outcome};

/// The work that a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// Positions expanded.
    pub nodes: u32,
    /// The most positions held at once.
    pub states: u32,
}

/// A graph of positions. [`Moves`] is the plain one; a game may search by larger steps, such as whole turns.
pub trait Space {
    /// A position.
    type Node;
    /// An edge.
    type Step: Clone;
    /// Of several nodes with one key, only the first found is expanded.
    type Key: Eq + Hash;
    /// Why a position could not be expanded.
    type Error;

    /// How many nodes to expand in one call. It changes no answer.
    const BATCH: usize = 1;

    /// The node's key.
    fn key(&self, node: &Self::Node) -> Self::Key;
    /// Whether the node is won, lost or in play.
    fn outcome(&self, node: &Self::Node) -> Outcome;
    /// The score of a won node.
    fn score(&self, node: &Self::Node) -> i32;
    /// Adds the children of `nodes` in order, each with the index of its parent in `nodes`.
    fn expand(
        &mut self,
        nodes: &[Self::Node],
        children: &mut Vec<(usize, Self::Step, Self::Node)>,
    ) -> Result<(), Self::Error>;
}

/// A game's positions, move by move.
pub struct Moves<'a, G: Game> {
    game: &'a G,
    board: &'a G::Board,
}

impl<'a, G: Game> Moves<'a, G> {
    /// The positions of one board.
    pub fn new(game: &'a G, board: &'a G::Board) -> Self {
        Self { game, board }
    }
}

/// Each legal move with the position that it leads to.
pub(crate) fn successors<'a, G: Game>(
    game: &'a G,
    board: &'a G::Board,
    state: &'a G::State,
) -> impl Iterator<Item = (G::Move, G::State)> + 'a {
    game.moves(board, state).into_iter().filter_map(|mv| game.apply(board, state, &mv).ok().map(|next| (mv, next)))
}

impl<G: Game> Space for Moves<'_, G> {
    type Node = G::State;
    type Step = G::Move;
    type Key = G::State;
    type Error = Infallible;

    fn key(&self, node: &G::State) -> G::State {
        node.clone()
    }

    fn outcome(&self, node: &G::State) -> Outcome {
        self.game.outcome(self.board, node)
    }

    fn score(&self, node: &G::State) -> i32 {
        self.game.score(self.board, node)
    }

    fn expand(&mut self, nodes: &[G::State], children: &mut Vec<(usize, G::Move, G::State)>) -> Result<(), Infallible> {
        for (parent, state) in nodes.iter().enumerate() {
            children.extend(successors(self.game, self.board, state).map(|(mv, next)| (parent, mv, next)));
        }
        Ok(())
    }
}
