//! How often candidates are turned down for each reason.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use super::{GENERAL_ADVICE, Rejection, Seen, Unfit};
use crate::finding::BareFinding;

/// How many candidates were turned down, and why.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    counts: BTreeMap<Rejection, u32>,
    /// What the first search that ran out of budget tried.
    pub(crate) first_unknown: Option<Box<BareFinding>>,
    seen: Vec<Seen>,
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
        let Unfit { reason, unknown, seen } = unfit.into();
        if let Some(seen) = seen {
            self.note(*seen);
        }
        self.first_unknown = self.first_unknown.take().or(unknown);
        *self.counts.entry(reason).or_default() += 1;
    }

    fn note(&mut self, seen: Seen) {
        match self.seen.iter_mut().find(|known| (&known.key, known.what) == (&seen.key, seen.what)) {
            Some(known) => {
                known.count += seen.count;
                (known.least, known.most) = (known.least.min(seen.least), known.most.max(seen.most));
            }
            None => self.seen.push(seen),
        }
    }

    /// A sentence for each band that turned candidates down, with the values that it saw.
    pub fn bands(&self) -> Vec<String> {
        self.seen.iter().map(|seen| format!("`{}` turned down {}: {seen}.", seen.key, seen.count)).collect()
    }

    pub(crate) fn merge(&mut self, other: Self) {
        for seen in other.seen {
            self.note(seen);
        }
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
