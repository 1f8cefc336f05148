//! What a plan decides by hand: its curations, retirements, waivers and allowances, checked.

use std::fmt;

use levelwright_engine::{StarRule, level_id};
use serde_json::{Value, json};

use crate::finding::BareFinding;
use crate::formats::plan::{Retirement, Waiver};
use crate::{Entry, Finding, Place, Rule};

/// One `[[curate]]` table, or one level of a `levels_file`.
pub(crate) struct Curation {
    pub(crate) origin: Origin,
    pub(crate) place: Place,
    pub(crate) source: Source,
    /// Whether the released levels from this slot on move down by one.
    pub(crate) insert: bool,
    /// Replaces the slot's difficulty.
    pub(crate) difficulty: Option<u8>,
    /// Replaces the star rule of a level that is not hand-made.
    pub(crate) stars: Option<StarRule>,
    pub(crate) must_not_win: Vec<Vec<String>>,
}

/// Where a curation is written.
pub(crate) enum Origin {
    /// By its position among the plan's curations.
    Plan(usize),
    File(Listing),
}

/// A level's entry in a `levels_file`.
pub(crate) struct Listing {
    pub(crate) path: String,
    pub(crate) line: u32,
    /// Its position in the file, from 1.
    pub(crate) number: u32,
    pub(crate) title: Option<String>,
    pub(crate) author: Option<String>,
    /// The par that the file claims.
    pub(crate) par: Option<u32>,
}

impl Listing {
    pub(crate) fn locate(&self, finding: BareFinding) -> Finding {
        finding.in_file(&self.path).on_line(Some(self.line))
    }

    /// Gives an entry its title and author.
    pub(crate) fn credit(&self, entry: &mut Entry) {
        entry.title.clone_from(&self.title);
        entry.author.clone_from(&self.author);
    }
}

impl fmt::Display for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "level {} of the file", self.number)?;
        match &self.title {
            Some(title) if *title != self.number.to_string() => write!(f, " ({title:.60})"),
            Some(_) | None => Ok(()),
        }
    }
}

/// Where a curated slot gets its board. `line` is a person's winning line.
pub(crate) enum Source {
    /// The first fit candidate, as in any other slot.
    Usual,
    /// So many fit candidates after the usual one.
    Reroll(u32),
    Seed {
        seed: u32,
        line: Option<Vec<String>>,
    },
    HandMade {
        board: Value,
        same_as: Option<String>,
        stars: Option<StarRule>,
        line: Option<Vec<String>>,
    },
    Released {
        id: String,
        rerate: bool,
        line: Option<Vec<String>>,
    },
}

impl Curation {
    /// Its entry in a `levels_file`, if that is where it comes from.
    pub(crate) fn listing(&self) -> Option<&Listing> {
        match &self.origin {
            Origin::Plan(_) => None,
            Origin::File(listing) => Some(listing),
        }
    }

    pub(crate) fn line(&self) -> Option<&[String]> {
        match &self.source {
            Source::Usual | Source::Reroll(_) => None,
            Source::Seed { line, .. } | Source::HandMade { line, .. } | Source::Released { line, .. } => {
                line.as_deref()
            }
        }
    }

    /// The released level that it places.
    pub(crate) fn released_id(&self) -> Option<&str> {
        if let Source::Released { id, .. } = &self.source { Some(id) } else { None }
    }

    pub(crate) fn sets_stars(&self) -> bool {
        self.stars.is_some() || matches!(self.source, Source::HandMade { stars: Some(_), .. })
    }

    pub(crate) fn rerates(&self) -> bool {
        matches!(self.source, Source::Released { rerate: true, .. })
    }

    /// Whether it puts an entry of its own in the slot.
    pub(crate) fn makes_an_entry(&self) -> bool {
        match self.source {
            Source::Usual => self.insert || self.difficulty.is_some(),
            Source::Reroll(_) | Source::Seed { .. } | Source::HandMade { .. } => true,
            Source::Released { .. } => false,
        }
    }

    /// Whether it names the very board, and leaves no choice of candidates.
    pub(crate) fn fixes_a_board(&self) -> bool {
        matches!(self.source, Source::Seed { .. } | Source::HandMade { .. })
    }

    /// Tells, after a release, that an entry was made by this very curation. `None` if it makes no entry, and for
    /// a level of a file, which is known by its board.
    /// Locks store it, so what is hashed never changes.
    pub(crate) fn fingerprint(&self) -> Option<String> {
        if !self.makes_an_entry() || self.listing().is_some() {
            return None;
        }
        let (place, difficulty) = (self.place, self.difficulty);
        Some(level_id(&match &self.source {
            Source::Usual | Source::Released { .. } => json!([place, null, null, null, null, difficulty, null]),
            Source::Reroll(count) => json!([place, count, null, null, null, difficulty, null]),
            Source::Seed { seed, .. } => json!([place, null, seed, null, null, difficulty, null]),
            Source::HandMade { board, same_as, stars, .. } => {
                json!([place, null, null, board, same_as, difficulty, stars])
            }
        }))
    }
}

/// Where the plan departs from what was released, or from a check rule.
pub(crate) struct Exceptions {
    pub(crate) retired: Vec<Retirement>,
    pub(crate) waivers: Vec<Waiver>,
    /// Rules that are switched off.
    pub(crate) allowed: Vec<Rule>,
}

impl Exceptions {
    pub(crate) fn retirement(&self, id: &str) -> Option<&Retirement> {
        self.retired.iter().find(|retired| retired.id == id)
    }

    /// Whether a finding of `rule` on the levels `ids` is switched off or waived.
    pub(crate) fn excuses(&self, rule: Rule, ids: &[String]) -> bool {
        let covers = |waived: Rule| {
            let follows_from_it = matches!(rule, Rule::ProofFailed | Rule::StarsUnreachable)
                && matches!(waived, Rule::Unsolvable | Rule::WrongPar | Rule::StarsUnreachable | Rule::ScoreChanged);
            // Version 1 saw a change of score only by these effects, so a waiver of one was a waiver of the change.
            let is_its_cause =
                rule == Rule::ScoreChanged && matches!(waived, Rule::StarsUnreachable | Rule::ProofFailed);
            waived == rule || follows_from_it || is_its_cause
        };
        self.allowed.contains(&rule) || self.waivers.iter().any(|it| covers(it.rule) && ids.contains(&it.id))
    }
}
