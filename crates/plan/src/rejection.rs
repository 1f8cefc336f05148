//! Why candidates are turned down, and how often.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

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

    fn words(&self) -> &str {
        match self {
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
            Self::Other(words) => words,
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
            Self::Unsolvable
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
        f.write_str(self.words())
    }
}

/// Why one candidate was turned down.
pub(crate) struct Unfit {
    pub(crate) reason: Rejection,
    /// For one that is over budget: what its search tried.
    pub(crate) unknown: Option<BareFinding>,
}

impl From<Rejection> for Unfit {
    fn from(reason: Rejection) -> Self {
        Self { reason, unknown: None }
    }
}

/// How many candidates were turned down, and why.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    counts: BTreeMap<Rejection, u32>,
    /// What the first search that ran out of budget tried.
    pub(crate) first_unknown: Option<BareFinding>,
}

impl Tally {
    /// Each reason and its count, the commonest first, and then in the order of their words.
    pub fn reasons(&self) -> Vec<(&Rejection, u32)> {
        let mut reasons: Vec<_> = self.counts.iter().map(|(reason, &count)| (reason, count)).collect();
        reasons.sort_by_key(|&(reason, count)| (Reverse(count), reason.words()));
        reasons
    }

    /// How many in all.
    pub fn total(&self) -> u32 {
        self.counts.values().sum()
    }

    pub(crate) fn of(&self, reason: &Rejection) -> u32 {
        self.counts.get(reason).copied().unwrap_or(0)
    }

    pub(crate) fn count(&mut self, unfit: impl Into<Unfit>) {
        let Unfit { reason, unknown } = unfit.into();
        self.first_unknown = self.first_unknown.take().or(unknown);
        *self.counts.entry(reason).or_default() += 1;
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.first_unknown = self.first_unknown.take().or(other.first_unknown);
        for (reason, count) in other.counts {
            *self.counts.entry(reason).or_default() += count;
        }
    }

    /// What to change, going by the commonest reason.
    pub(crate) fn advice(&self) -> &str {
        match (self.reasons().first(), &self.first_unknown) {
            (Some((Rejection::OverBudget, _)), Some(unknown)) => &unknown.fix,
            (Some((reason, _)), _) => reason.advice(),
            (None, _) => GENERAL_ADVICE,
        }
    }
}

impl fmt::Display for Tally {
    /// The five usual reasons always appear, so that a zero rules a cause out.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Rejection::{Duplicate, OverBudget, TooEasy, TooHard, Unsolvable};
        let usual = [Duplicate, TooEasy, TooHard, OverBudget, Unsolvable];
        let others = self.reasons().into_iter().filter(|(reason, _)| !usual.contains(reason)).take(5);
        let counts = usual.iter().map(|reason| (reason, self.of(reason))).chain(others);
        f.write_str(&counts.map(|(reason, count)| format!("{count} {reason}")).collect::<Vec<_>>().join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_games_reason_in_our_words_counts_with_ours_and_ties_go_by_their_words() {
        let mut tally = Tally::default();
        tally.count(Rejection::TooHard);
        tally.count(Rejection::WonAtStart);
        for words in ["too hard", "blocked"] {
            tally.count(Rejection::from_game(words.to_owned()));
        }
        let told = "0 duplicate, 0 too easy, 2 too hard, 0 over budget, 0 unsolvable, 1 blocked, 1 won at the start";
        assert_eq!((&*tally.to_string(), tally.advice()), (told, Rejection::TooHard.advice()));
    }
}
