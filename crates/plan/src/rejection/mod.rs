//! Why candidates are turned down.

mod tally;

use std::borrow::Cow;
use std::fmt;

use levelwright_engine::EngineError;

pub use self::tally::Tally;
use crate::Rule;
use crate::finding::BareFinding;

/// Why a candidate is no level for its slot.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs)]
pub enum Rejection {
    Duplicate,
    TooEasy,
    TooHard,
    OverBudget,
    NotProved,
    Unsolvable,
    NotUnique,
    NeedsGuess,
    WonAtStart,
    DoesNotReplay,
    NoPar,
    NoRating,
    NotMinimal,
    OutsideMeasures,
    WinRate,
    BeyondTheDial,
    DialTooCoarse,
    BotNeverWins,
    LeftOut,
    /// The budget ran out on the plan's key of this name.
    Undecided(String),
    /// The plan asks for something that the game does not have, in words that follow "a board".
    Lacks(String),
    /// A reason of the game's own, in its words.
    Other(String),
}

impl Rejection {
    /// A reason that a game gave. One that is worded like ours is counted with ours.
    pub(crate) fn from_game(words: String) -> Self {
        use Rejection::*;
        let ours = [
            Duplicate,
            TooEasy,
            TooHard,
            OverBudget,
            Unsolvable,
            NotUnique,
            NeedsGuess,
            WonAtStart,
            DoesNotReplay,
            NoPar,
            NoRating,
        ];
        ours.into_iter().find(|reason| reason.words() == words).unwrap_or(Other(words))
    }

    fn words(&self) -> Cow<'_, str> {
        Cow::Borrowed(match self {
            Self::Duplicate => "duplicate",
            Self::TooEasy => "too easy",
            Self::TooHard => "too hard",
            Self::OverBudget => "over budget",
            Self::NotProved => "won but not proved best",
            Self::Unsolvable => "unsolvable",
            Self::NotUnique => "not unique",
            Self::NeedsGuess => "needs a guess",
            Self::WonAtStart => "won at the start",
            Self::DoesNotReplay => "the prover's line does not replay",
            Self::NoPar => "with no par for the band to read",
            Self::NoRating => "with no rating for the band to read",
            Self::NotMinimal => "not minimal",
            Self::OutsideMeasures => "outside a band of `measures`",
            Self::WinRate => "at another win rate",
            Self::BeyondTheDial => "whose dial cannot reach the win rate",
            Self::DialTooCoarse => "whose dial jumps over the win rate",
            Self::BotNeverWins => "that the bot never wins",
            Self::LeftOut => "listed in `without`",
            Self::Undecided(key) => return format!("for which `{key}` is unknown").into(),
            Self::Lacks(words) | Self::Other(words) => words,
        })
    }

    /// In words that follow "a board".
    fn as_a_clause(&self) -> String {
        use Rejection::*;
        match self {
            NoPar | NoRating | BeyondTheDial | DialTooCoarse | BotNeverWins | Undecided(_) | Lacks(_) => {
                self.to_string()
            }
            _ => format!("that is {self}"),
        }
    }

    /// After how many candidates that fail in this way a slot gives up, since the rest would too.
    pub(crate) fn most_tries(&self, max_tries: u32) -> Option<u32> {
        match self {
            Self::Lacks(_) => Some(3),
            Self::BeyondTheDial => Some((max_tries / 5).max(10)),
            _ => None,
        }
    }

    pub(crate) fn advice(&self) -> &'static str {
        match self {
            Self::Duplicate => "this tuning has run out of boards: make them larger, or ask for fewer levels",
            Self::TooEasy => "raise the tuning or the difficulty, widen the band, or raise `max_tries`",
            Self::TooHard => "lower the tuning or the difficulty, widen the band, or raise `max_tries`",
            Self::OverBudget => "raise `max_nodes` and `max_states`, or make boards smaller",
            Self::NotProved => "raise `prove_nodes`, give the game hints, or take `require = \"proved\"` out",
            Self::DoesNotReplay => MEND_THE_PROVER,
            Self::OutsideMeasures => "widen the band to the values seen, change the tuning, or raise `max_tries`",
            Self::WinRate => "ask for a rate among those seen, add a `dial`, or change the tuning or the bot's `skill`",
            Self::BeyondTheDial => {
                "ask for a rate among those seen, widen the dial, change the bot's `skill`, or raise `max_tries`"
            }
            Self::DialTooCoarse => {
                "turn a finer dial, ask for a band such as `{ min = 40, max = 70 }`, or raise `max_tries`"
            }
            Self::BotNeverWins => "raise `skill`, `runs` or `max_moves` under `[bot]`, or set the stars in another way",
            Self::Undecided(_) => "raise `max_nodes`, or make boards smaller",
            Self::Lacks(_) => "correct the plan, or add it to the game",
            Self::NotMinimal
            | Self::LeftOut
            | Self::Unsolvable
            | Self::NotUnique
            | Self::NeedsGuess
            | Self::WonAtStart
            | Self::NoPar
            | Self::NoRating
            | Self::Other(_) => GENERAL_ADVICE,
        }
    }
}

pub(crate) const MEND_THE_PROVER: &str = "mend the game's prover, which disagrees with its rules";
const GENERAL_ADVICE: &str = "change the tuning, or raise `max_tries`";

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words())
    }
}

/// Why one candidate was turned down.
pub(crate) struct Unfit {
    pub(crate) reason: Rejection,
    /// For one that is over budget: what its search tried.
    pub(crate) unknown: Option<Box<BareFinding>>,
    /// For one that is outside a band: its value.
    pub(crate) seen: Option<Box<Seen>>,
}

impl Unfit {
    pub(crate) fn seen(reason: Rejection, seen: Seen) -> Self {
        Self { reason, unknown: None, seen: Some(Box::new(seen)) }
    }

    /// As a finding on the one board that a person chose.
    pub(crate) fn refusal(&self) -> BareFinding {
        let message = match &self.seen {
            Some(seen) => format!("`{}` turns it down: {seen}", seen.key),
            None => format!("the plan takes no board {}", self.reason.as_a_clause()),
        };
        let fix = match self.reason {
            Rejection::TooEasy | Rejection::TooHard | Rejection::OutsideMeasures => "change the board or the band",
            Rejection::NotUnique => "change the board; `audit --unique` shows the second solution",
            Rejection::NotMinimal => "change the board; `audit --minimal` shows the needless piece",
            _ => self.reason.advice(),
        };
        BareFinding::new(Rule::PlanFailure, message, fix)
    }
}

impl From<Rejection> for Unfit {
    fn from(reason: Rejection) -> Self {
        Self { reason, unknown: None, seen: None }
    }
}

/// The values that one band turned down.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Seen {
    key: String,
    /// Words that come before the values.
    what: &'static str,
    count: u32,
    least: i64,
    most: i64,
}

impl Seen {
    pub(crate) fn of(key: &str, what: &'static str, least: i64, most: i64) -> Self {
        Self { key: key.to_owned(), what, count: 1, least, most }
    }
}

impl fmt::Display for Seen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { what, least, most, .. }, unit) = (self, if self.key == "win_rate" { "%" } else { "" });
        write!(f, "{what} {least}{unit}")?;
        if least < most { write!(f, " to {most}{unit}") } else { Ok(()) }
    }
}

/// Why a board did not become a level.
pub(crate) enum Stop {
    Unfit(Box<Unfit>),
    /// The game failed.
    Failed(EngineError),
}

impl From<Unfit> for Stop {
    fn from(unfit: Unfit) -> Self {
        Self::Unfit(Box::new(unfit))
    }
}

impl From<Rejection> for Stop {
    fn from(reason: Rejection) -> Self {
        Unfit::from(reason).into()
    }
}

impl From<EngineError> for Stop {
    fn from(error: EngineError) -> Self {
        Self::Failed(error)
    }
}

impl From<Stop> for BareFinding {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Unfit(unfit) => unfit.refusal(),
            Stop::Failed(error) => error.into(),
        }
    }
}
