//! Makes a game's content from its plan: released entries first, then kept ones, then every other slot, then the curation.

mod assemble;
mod candidate;
mod carry;
mod choose;
mod curate;
mod fill;
mod keep;
mod layout;
mod settle;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::atomic::{AtomicU32, Ordering};

use self::candidate::Candidate;
pub(crate) use self::carry::Condition;
use self::layout::Layout;
pub(crate) use self::layout::unapproved_changes;
use crate::formats::searches::SearchRecord;
use crate::game::{DuplicateKey, Slot};
use crate::search::Searches;
use crate::stored::Stored;
use crate::{Clock, Content, Finding, Keeping, Place, PlannedGame, Tally};

/// A game's content, freshly made from its plan.
#[derive(Default)]
#[non_exhaustive]
pub struct Built {
    /// The packs and the calendar.
    pub content: Content,
    /// For each pack and then the calendar.
    pub tallies: Vec<TableTally>,
    /// The entries whose committed results were kept with no search, in order.
    pub kept: Vec<Place>,
    /// Findings that do not stop the files from being written.
    pub(crate) findings: Vec<Finding>,
    /// The duplicate key of each id.
    pub(crate) keys: HashMap<String, DuplicateKey>,
    /// How each carried entry fares, by id.
    pub(crate) conditions: BTreeMap<String, Condition>,
    /// The fingerprint of the curation that made each new entry, by id.
    pub(crate) fingerprints: BTreeMap<String, String>,
    /// Under `[search]`: the search behind each entry, by id.
    pub(crate) records: BTreeMap<String, SearchRecord>,
    pub(crate) searches: Searches,
}

impl Built {
    /// What learning did, if there was any.
    pub fn learned(&self) -> Option<levelwright_solver::Summary> {
        self.searches.learned
    }
}

/// What became of the candidates of one pack, or of the calendar.
#[derive(Default)]
#[non_exhaustive]
pub struct TableTally {
    /// How many slots were generated, and not released or curated.
    pub accepted: u32,
    /// Why the other candidates were turned down.
    pub rejected: Tally,
}

/// A build in progress. Each of its steps has a file of its own.
struct Builder<'a> {
    game: &'a PlannedGame,
    layout: Layout<'a>,
    slots: Vec<Slot<'a>>,
    filled: BTreeMap<Place, Candidate>,
    /// Keys that no generated board may have: those of released levels, in play or not, and of kept ones.
    reserved: HashSet<DuplicateKey>,
    /// Curated slots that are filled already.
    kept_rerolls: BTreeSet<Place>,
    searches: Searches,
    built: Built,
    done: AtomicU32,
    clock: Clock<'a>,
}

/// `stored` is what is committed; a proof there that still holds is kept.
pub(crate) fn build(
    game: &PlannedGame,
    stored: &Stored,
    keeping: Keeping,
    clock: Clock,
) -> Result<Built, Vec<Finding>> {
    let layout = Layout::new(game, clock.begun);
    if !layout.findings.is_empty() {
        return Err(layout.findings);
    }
    let mut builder = Builder {
        game,
        layout,
        slots: game.schedule.slots(),
        filled: BTreeMap::new(),
        reserved: HashSet::new(),
        kept_rerolls: BTreeSet::new(),
        searches: Searches::new(game, stored, keeping),
        built: Built::default(),
        done: AtomicU32::new(0),
        clock,
    };
    let alone = |finding: Box<Finding>| vec![*finding];
    let keepable = builder.keepable(stored);
    if let Some(hardest) = builder.hardest_to_search(&keepable, stored) {
        builder.searches.learn(game, &hardest, clock).map_err(alone)?;
    }
    builder.carry_released().map_err(alone)?;
    let usual = builder.keep(keepable).map_err(alone)?;
    let usual = builder.fill_open_slots(usual).map_err(alone)?;
    builder.curate(&usual)?;
    match game.settings.search {
        Some(_) => builder.record_searches(),
        None => builder.keep_stored_proofs(&stored.content),
    }
    Ok(builder.assemble())
}

impl Builder<'_> {
    /// Reports one more slot as done.
    fn step(&self) {
        (self.clock.progress)(self.game.id(), self.done.fetch_add(1, Ordering::Relaxed) + 1, self.slots.len() as u32);
    }
}
