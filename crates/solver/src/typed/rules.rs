//! A typed game on one board, as [`Rules`].

use levelwright_engine::{EngineError, Fault, Game, Outcome, Rng, View};
use serde_json::Value;

use crate::Prover;
use crate::rules::{BotMove, Child, Fallible, Fingerprint, HintNames, Rules};
use crate::store::Values;

pub(super) struct TypedRules<'a, G: Game, P: Prover<G>> {
    pub(super) game: &'a G,
    pub(super) board: &'a G::Board,
    prover: &'a P,
    requested: Vec<Child<Self>>,
}

impl<'a, G: Game, P: Prover<G>> TypedRules<'a, G, P> {
    pub(super) fn new(game: &'a G, prover: &'a P, board: &'a G::Board) -> Self {
        Self { game, board, prover, requested: Vec::new() }
    }

    fn child(&self, state: &G::State, mv: G::Move) -> Option<Child<Self>> {
        let position = self.game.apply(self.board, state, &mv).ok()?;
        Some(Child { parent: 0, mv, position })
    }
}

pub(super) fn malformed(cause: String) -> EngineError {
    EngineError::new(Fault::Input, format!("the board is malformed: {cause}"))
}

impl<G: Game, P: Prover<G>> Rules for TypedRules<'_, G, P> {
    type State = G::State;
    type Position = G::State;
    type Move = G::Move;
    type Store = Values<G::State>;

    const HINT_NAMES: HintNames = HintNames { min_moves: "estimate", symmetry_key: "symmetry_key" };

    fn start(&mut self) -> Fallible<G::State> {
        self.game.start(self.board).map_err(malformed)
    }

    fn request<'s>(&mut self, states: impl Iterator<Item = &'s G::State>) {
        for (parent, state) in states.enumerate() {
            for mv in self.game.moves(self.board, state) {
                if let Ok(position) = self.game.apply(self.board, state, &mv) {
                    self.requested.push(Child { parent, mv, position });
                }
            }
        }
    }

    fn receive(&mut self, children: &mut Vec<Child<Self>>) -> Fallible<()> {
        std::mem::swap(children, &mut self.requested);
        Ok(())
    }

    fn state(position: &G::State) -> &G::State {
        position
    }

    fn outcome(&self, state: &G::State) -> Outcome {
        self.game.outcome(self.board, state)
    }

    fn score(&self, state: &G::State) -> Option<i32> {
        Some(self.game.score(self.board, state))
    }

    fn key(&self, state: &G::State) -> Option<Fingerprint> {
        self.game.symmetry_key(self.board, state).map(|key| Fingerprint::of(&key))
    }

    fn has_symmetry(&self, state: &G::State) -> bool {
        self.game.symmetry_key(self.board, state).is_some()
    }

    fn min_moves(&self, state: &G::State) -> Option<u32> {
        self.game.estimate(self.board, state)
    }

    fn distance(&self, state: &G::State) -> Option<f32> {
        self.game.distance(self.board, state).map(|distance| distance as f32)
    }

    fn view(&self, state: &G::State) -> View {
        View::Rows(self.game.view(self.board, state).unwrap_or_else(|| self.game.describe(self.board, state)))
    }

    fn show(&self, state: &G::State) -> String {
        format!("\n{}", self.game.describe(self.board, state))
    }

    fn solve(&mut self) -> Fallible<Option<Vec<String>>> {
        Ok(self.game.solve(self.board).map(|line| super::written(&line)))
    }

    fn board_at(&mut self, state: &G::State) -> Fallible<Option<Value>> {
        self.game.board_at(self.board, state).as_ref().map(super::to_json).transpose()
    }

    fn play(&mut self, state: &G::State, written: &str) -> Fallible<Result<G::State, String>> {
        Ok(match written.parse() {
            Ok(mv) => self.game.apply(self.board, state, &mv),
            Err(_) => Err("it is no move of this game".to_owned()),
        })
    }

    fn any_child(&mut self, state: &G::State, rng: &mut Rng) -> Fallible<Option<Child<Self>>> {
        let moves = self.game.moves(self.board, state);
        Ok(rng.pick(&moves).and_then(|mv| self.child(state, mv.clone())))
    }

    fn bot_move(&mut self, state: &G::State, rng: &mut Rng) -> BotMove<Self> {
        let mv = self.prover.bot_move(self.game, self.board, state, rng);
        mv.and_then(|mv| self.child(state, mv)).map_or(BotMove::Resigns, BotMove::Plays)
    }
}
