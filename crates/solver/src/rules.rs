//! The one seam between a game and all that plays it.

use std::fmt::Display;
use std::hash::Hash;

use levelwright_engine::{EngineError, Fault, Outcome, Rng, View};
use serde_json::Value;
use siphasher::sip128::{Hasher128, SipHasher13};

use crate::store::Store;

pub(crate) type Fallible<T> = Result<T, EngineError>;

/// 128 bits that stand for a key, so that the key itself need not be stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint(pub(crate) u128);

impl Fingerprint {
    /// The fingerprint of a key or a state.
    pub fn of(key: &(impl Hash + ?Sized)) -> Self {
        let mut hasher = SipHasher13::new();
        key.hash(&mut hasher);
        Self(hasher.finish128().as_u128())
    }
}

impl From<Fingerprint> for u128 {
    fn from(fingerprint: Fingerprint) -> Self {
        fingerprint.0
    }
}

/// A move, and where it leads.
pub struct Child<R: Rules> {
    /// The index of its parent among the states that were requested together.
    pub parent: usize,
    /// The move.
    pub mv: R::Move,
    /// The position after it.
    pub position: R::Position,
}

/// What a game's own bot does.
pub enum BotMove<R: Rules> {
    /// The game has no bot.
    NoBot,
    /// It gives up.
    Resigns,
    /// It plays this.
    Plays(Child<R>),
}

/// How a game's language spells the hints, for messages.
pub struct HintNames {
    /// The least number of moves.
    pub min_moves: &'static str,
    /// The key of positions that are alike.
    pub symmetry_key: &'static str,
}

/// The rules of a game on one board. A typed game and a pipe to another language both implement them.
pub trait Rules: Sized {
    /// All that is needed to go on from a position.
    type State: ?Sized + Eq + Hash;
    /// A state, with whatever the game said of it.
    type Position: Clone;
    /// A move.
    type Move: Display;
    /// Where a search keeps states.
    type Store: Store<Self::State>;

    /// How the game's language spells the hints.
    const HINT_NAMES: HintNames;

    /// The first position.
    fn start(&mut self) -> Fallible<Self::Position>;

    /// How many states like this one are worth requesting at once. With more than 1, a second request may be made
    /// before the first is received.
    fn batch_size(&self, _state: &Self::State) -> usize {
        1
    }

    /// Asks for the children of states that are in play.
    fn request<'s>(&mut self, states: impl Iterator<Item = &'s Self::State>)
    where
        Self::State: 's;

    /// Fills an empty list with the children of the oldest request, in a fixed order.
    fn receive(&mut self, children: &mut Vec<Child<Self>>) -> Fallible<()>;

    /// The position's state.
    fn state(position: &Self::Position) -> &Self::State;

    /// Whether it is won, lost or in play.
    fn outcome(&self, position: &Self::Position) -> Outcome;

    /// Its score, if the game gives one.
    fn score(&self, position: &Self::Position) -> Option<i32>;

    /// What is equal for positions with the same future, if that is less than the whole state.
    fn key(&self, position: &Self::Position) -> Option<Fingerprint>;

    /// Whether positions with one key may have moves of other names.
    fn has_symmetry(&self, position: &Self::Position) -> bool;

    /// At least how many moves a win takes from it.
    fn min_moves(&self, position: &Self::Position) -> Option<u32>;

    /// How far from a win it looks.
    fn distance(&self, position: &Self::Position) -> Option<f32>;

    /// What the guide sees of it.
    fn view(&self, position: &Self::Position) -> View;

    /// A state as an error shows it.
    fn show(&self, state: &Self::State) -> String;

    /// The line of the game's own solver, from the start.
    fn solve(&mut self) -> Fallible<Option<Vec<String>>>;

    /// The board that starts at this state, if the game has one.
    fn board_at(&mut self, _state: &Self::State) -> Fallible<Option<Value>> {
        Ok(None)
    }

    /// An error for something that the game did. `what` follows "the game".
    fn blame(&mut self, fault: Fault, what: String) -> EngineError {
        EngineError::new(fault, format!("the game {what}"))
    }

    /// Whether two positions count as one, however their keys are written.
    fn have_one_key(&self, one: &Self::Position, other: &Self::Position) -> bool {
        self.key_or_state(one) == self.key_or_state(other)
    }

    /// The position's key, or else its state's fingerprint.
    fn key_or_state(&self, position: &Self::Position) -> Fingerprint {
        self.key(position).unwrap_or_else(|| Fingerprint::of(Self::state(position)))
    }

    /// The children of one state that is in play. No request may be waiting.
    fn children(&mut self, state: &Self::State) -> Fallible<Vec<Child<Self>>> {
        let mut children = Vec::new();
        self.request([state].into_iter());
        self.receive(&mut children)?;
        Ok(children)
    }

    /// The position after a written move, or the rule that the move breaks.
    fn play(&mut self, position: &Self::Position, written: &str) -> Fallible<Result<Self::Position, String>> {
        for child in self.children(Self::state(position))? {
            if child.mv.to_string() == written {
                return Ok(Ok(child.position));
            }
        }
        Ok(Err("the game does not list it there".to_owned()))
    }

    /// A child chosen at random, if there is one.
    fn any_child(&mut self, position: &Self::Position, rng: &mut Rng) -> Fallible<Option<Child<Self>>> {
        let mut children = self.children(Self::state(position))?;
        if children.is_empty() {
            return Ok(None);
        }
        Ok(Some(children.swap_remove(rng.below(children.len() as u32) as usize)))
    }

    /// What the game's own bot does here.
    fn bot_move(&mut self, _position: &Self::Position, _rng: &mut Rng) -> BotMove<Self> {
        BotMove::NoBot
    }
}
