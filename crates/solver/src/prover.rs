//! How a game's levels are proved.

use levelwright_engine::{Budget, Certainty, Game, Proof, Question, Rng, Search, StarKind, StarRule, Verdict};

use crate::{Moves, Scored, best_score, bfs, greedy_move, ida_star};

/// A game's own way to prove levels: algebra, logic, a bot. Every method defaults to a released search.
/// No prover is trusted: its lines are replayed through the game.
pub trait Prover<G: Game>: Send + Sync + 'static {
    /// A way to win from `state`; a shortest one unless [`prove`](Self::prove) is replaced too.
    fn finish(&self, game: &G, board: &G::Board, state: &G::State, budget: Budget) -> Search<Vec<G::Move>> {
        if game.estimate(board, state).is_some() {
            return ida_star(game, board, state, budget).0;
        }
        let Ok((answer, _)) = bfs(&mut Moves::new(game, board), state.clone(), budget);
        answer
    }

    /// A star rule for the board, and a line that earns three stars.
    fn prove(&self, game: &G, board: &G::Board, start: &G::State, question: &Question) -> Verdict {
        if question.kind == StarKind::Score {
            let Ok((answer, _)) = best_score(&mut Moves::new(game, board), start.clone(), question.budget);
            return prove_by_score(answer);
        }
        prove_by_line(self.finish(game, board, start, question.budget), question)
    }

    /// The witness bot's next move.
    fn bot_move(&self, game: &G, board: &G::Board, state: &G::State, rng: &mut Rng) -> Option<G::Move> {
        greedy_move(game, board, state, rng)
    }
}

/// The prover of a game that brings none.
#[derive(Clone, Copy, Debug, Default)]
pub struct GenericSearch;

impl<G: Game> Prover<G> for GenericSearch {}

/// The verdict of a shortest-line search, under the par or the time rule.
pub fn prove_by_line(shortest: Search<Vec<impl ToString>>, question: &Question) -> Verdict {
    shortest.verdict(|line| verdict_of_line(line, Certainty::Proved, question))
}

pub(crate) fn verdict_of_line(line: Vec<impl ToString>, certainty: Certainty, question: &Question) -> Verdict {
    match (question.kind, question.seconds()) {
        (StarKind::Time, Some(seconds)) => Verdict::Proved(Proof::new(StarRule::Time { seconds }, line)),
        (StarKind::Time, None) => Verdict::Rejected("the time rule needs `seconds` in the tuning row".to_owned()),
        _ => Verdict::Proved(Proof::of_par(line, certainty)),
    }
}

/// The verdict of a best-score search: three stars for the best score, two halfway up from the lowest win.
pub fn prove_by_score(best: Search<Scored<impl ToString>>) -> Verdict {
    best.verdict(|found| {
        let mut proof = Proof::new(StarRule::spanning(found.lowest, found.best), found.line);
        proof.claims.best_score = Some(found.best);
        if found.fewest_moves < proof.fewest_moves {
            proof.overlooked_win = Some(found.fewest_moves);
        }
        Verdict::Proved(proof)
    })
}
