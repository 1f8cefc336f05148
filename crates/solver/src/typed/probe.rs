//! A typed game on one board, as a [`Probe`].

use std::collections::HashSet;

use levelwright_engine::{EngineError, Fault, Game, Makeup, Probe, Spot, SpotState};

use super::rules::TypedRules;
use super::{Typed, guarded};
use crate::rules::Fallible;
use crate::{Fingerprint, Prover, Rules};

pub(super) struct TypedProbe<'a, G: Game, P> {
    pub(super) typed: &'a Typed<G, P>,
    pub(super) board: G::Board,
}

impl<G: Game, P: Prover<G>> TypedProbe<'_, G, P> {
    fn rules(&self) -> TypedRules<'_, G, P> {
        TypedRules::new(&self.typed.game, &self.typed.prover, &self.board)
    }

    fn state(spot: &Spot) -> &G::State {
        let SpotState::Typed(state) = &spot.state else { unreachable!("a game is handed only its own positions") };
        state.downcast_ref().expect("a game is handed only its own positions")
    }

    fn spot(&self, state: G::State) -> Spot {
        let rules = self.rules();
        let key = rules.key(&state).map(u128::from);
        Spot {
            fingerprint: Fingerprint::of(&state).into(),
            outcome: rules.outcome(&state),
            score: rules.score(&state),
            key,
            has_symmetry: key.is_some(),
            min_moves: rules.min_moves(&state),
            distance: rules.distance(&state),
            state: SpotState::Typed(Box::new(state)),
        }
    }

    /// Search never writes a move down, and a stored line is nothing else, so each move is also played as it prints.
    fn children(&self, state: &G::State) -> Fallible<Vec<(String, Spot)>> {
        let broken = |what: String| Err(EngineError::new(Fault::Malformed, format!("the game {what}")));
        let (game, mut names, mut children) = (&self.typed.game, HashSet::new(), Vec::new());
        for mv in game.moves(&self.board, state) {
            let name = mv.to_string();
            if name.is_empty() || name.contains(['\n', '\r']) {
                return broken(format!("has a move that prints as {name:?}, which is empty or more than a line"));
            }
            if !names.insert(name.clone()) {
                return broken(format!("listed the move `{name}` twice for one state"));
            }
            let next = match game.apply(&self.board, state, &mv) {
                Ok(next) => next,
                Err(reason) => return broken(format!("lists the move `{name}`, which `apply` refuses: {reason}")),
            };
            if self.rules().play(state, &name)?.as_ref() != Ok(&next) {
                return broken(format!("prints a move as `{name}`, which does not parse back to the same move"));
            }
            children.push((name, self.spot(next)));
        }
        Ok(children)
    }
}

impl<G: Game, P: Prover<G>> Probe for TypedProbe<'_, G, P> {
    fn makeup(&self) -> Fallible<Makeup> {
        let names = TypedRules::<G, P>::HINT_NAMES;
        Ok(Makeup {
            has_own_replay: false,
            min_moves_name: names.min_moves,
            symmetry_key_name: names.symmetry_key,
            unannounced_hints: Vec::new(),
        })
    }

    fn start(&self) -> Fallible<Spot> {
        guarded(|| Ok(self.spot(self.rules().start()?)))
    }

    fn expand(&self, spots: &[&Spot]) -> Fallible<Vec<Vec<(String, Spot)>>> {
        guarded(|| spots.iter().map(|spot| self.children(Self::state(spot))).collect())
    }

    fn count_children(&self, spots: &[&Spot]) -> Fallible<usize> {
        guarded(|| spots.iter().map(|spot| Ok(self.rules().children(Self::state(spot))?.len())).sum())
    }

    fn show(&self, spot: &Spot) -> String {
        guarded(|| Ok(self.rules().show(Self::state(spot)))).unwrap_or_else(|error| error.message)
    }

    fn solve(&self) -> Fallible<Option<Vec<String>>> {
        guarded(|| self.rules().solve())
    }
}
