//! A game opened up position by position, so that its promises can be tested.

use std::any::Any;

use crate::{EngineError, Outcome};

/// A game on one board. It keeps no position, so any of them may be handed back, in any order, even after a restart.
pub trait Probe {
    /// How the game is made.
    fn makeup(&self) -> Result<Makeup, EngineError>;

    /// The first position.
    fn start(&self) -> Result<Spot, EngineError>;

    /// For each position, which is in play: its moves, and where they lead.
    fn expand(&self, spots: &[&Spot]) -> Result<Vec<Vec<(String, Spot)>>, EngineError>;

    /// Expands the positions as a search would, with no test, and counts their children.
    fn count_children(&self, spots: &[&Spot]) -> Result<usize, EngineError>;

    /// A position as an error shows it.
    fn show(&self, spot: &Spot) -> String;

    /// The line of the game's own solver.
    fn solve(&self) -> Result<Option<Vec<String>>, EngineError>;
}

/// How a game is made, as far as that decides what can be tested.
#[derive(Clone, Debug)]
pub struct Makeup {
    /// Whether lines are judged by other code than that which lists the moves.
    pub has_own_replay: bool,
    /// How the game's language spells `minMoves`.
    pub min_moves_name: &'static str,
    /// How it spells `symmetryKey`.
    pub symmetry_key_name: &'static str,
    /// Hints that its first position gives in vain, since the game does not announce them.
    pub unannounced_hints: Vec<&'static str>,
}

/// A position, with all that the game says of it. Fingerprints are equal however a value is written.
pub struct Spot {
    /// What the game needs to go on from here.
    pub state: SpotState,
    /// The state's fingerprint.
    pub fingerprint: u128,
    /// Whether it is won, lost or in play.
    pub outcome: Outcome,
    /// Its score.
    pub score: Option<i32>,
    /// The fingerprint of its key.
    pub key: Option<u128>,
    /// Whether that is a symmetry key, so that positions which share it may have moves of other names.
    pub has_symmetry: bool,
    /// At least how many moves a win takes.
    pub min_moves: Option<u32>,
    /// How far from a win it looks.
    pub distance: Option<f32>,
}

/// A state, as its game made it.
pub enum SpotState {
    /// As an adapter wrote it.
    Json(Box<str>),
    /// A Rust game's `State`.
    Typed(Box<dyn Any>),
}

impl Spot {
    /// Its state, if that is JSON.
    pub fn json(&self) -> Option<&str> {
        match &self.state {
            SpotState::Json(text) => Some(text),
            SpotState::Typed(_) => None,
        }
    }
}
