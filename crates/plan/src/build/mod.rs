//! Makes a game's content from its plan: first what a person chose, since that may be refused; then released entries,
//! kept ones, every other slot, and rerolls.

mod assemble;
mod candidate;
mod carry;
mod choose;
mod curate;
mod failures;
mod fill;
mod keep;
mod layout;
mod restar;
mod settle;
mod sort;
mod tuned;
mod vet;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::atomic::{AtomicU32, Ordering};

use self::candidate::Candidate;
pub(crate) use self::carry::Condition;
pub(crate) use self::failures::for_each_slot;
use self::layout::Layout;
pub(crate) use self::layout::{pinned_slots, unapproved_changes};
use crate::formats::searches::SearchRecord;
use crate::game::{DuplicateKey, Slot};
use crate::search::Searches;
use crate::stored::Stored;
use crate::{Clock, Content, Files, Finding, Keeping, Place, PlannedGame, Tally};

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
    let mut builder = Builder::new(game, stored, keeping, clock)?;
    builder.fill(stored, game.schedule.slots())?;
    builder.sort_packs()?;
    builder.take_tuned_order();
    builder.take_curated_stars()?;
    builder.take_tuned_stars()?;
    builder.warn_of_tuned_strangers();
    builder.warn_of_released_stars();
    match game.settings.search {
        Some(_) => builder.record_searches(),
        None => builder.keep_stored_proofs(&stored.content),
    }
    Ok(builder.assemble())
}

/// Makes the searches that [`build`] would make for these slots, with the same guide.
pub(crate) fn search_share<'a>(
    game: &'a PlannedGame,
    stored: &Stored,
    share: Vec<Slot<'a>>,
    keeping: Keeping,
    clock: Clock<'a>,
) -> Result<(), Vec<Finding>> {
    Builder::new(game, stored, keeping, clock)?.fill(stored, share)
}

/// What [`build`] refuses before any long search.
pub(crate) fn plain_mistakes(game: &PlannedGame, files: &dyn Files, clock: Clock) -> Vec<Finding> {
    let fixes_boards = game.curations.iter().any(|curation| curation.fixes_a_board());
    let committed = if fixes_boards { Stored::read(files, game).content } else { Content::default() };
    vet::vet(game, &committed, Layout::new(game, clock.begun)).err().unwrap_or_default()
}

impl<'a> Builder<'a> {
    fn new(game: &'a PlannedGame, stored: &Stored, keeping: Keeping, clock: Clock<'a>) -> Result<Self, Vec<Finding>> {
        Ok(Self {
            game,
            layout: vet::vet(game, &stored.content, Layout::new(game, clock.begun))?,
            slots: game.schedule.slots(),
            filled: BTreeMap::new(),
            reserved: HashSet::new(),
            kept_rerolls: BTreeSet::new(),
            searches: Searches::new(game, stored, keeping),
            built: Built { findings: game.warnings.clone(), ..Built::default() },
            done: AtomicU32::new(0),
            clock,
        })
    }

    /// Learns as the whole plan needs, and then fills the slots in `share`.
    fn fill(&mut self, stored: &Stored, share: Vec<Slot<'a>>) -> Result<(), Vec<Finding>> {
        let alone = |finding: Box<Finding>| vec![*finding];
        let mut keepable = self.keepable(stored).map_err(alone)?;
        if let Some(hardest) = self.hardest_to_search(&keepable, stored) {
            self.searches.learn(self.game, &hardest, self.clock).map_err(alone)?;
        }
        let is_in_share = |place: &Place| share.binary_search_by_key(place, |slot| slot.place).is_ok();
        if share.len() < self.slots.len() {
            keepable.retain(|place, _| is_in_share(place));
            self.layout.pinned.retain(|place, _| is_in_share(place));
            self.slots = share;
        }
        let fixed = self.prove_fixed_boards()?;
        self.carry_released().map_err(alone)?;
        let listed = fixed.iter().filter(|it| self.layout.pending[&it.level.place].listing().is_some());
        self.reserved.extend(listed.map(|candidate| candidate.key.clone()));
        let mut usual = self.keep(keepable)?;
        let mut failures = self.fill_open_slots(&mut usual)?;
        failures.extend(self.curate(fixed, &usual));
        if failures.is_empty() { Ok(()) } else { Err(failures::summarise(failures, 0)) }
    }

    /// Reports one more slot as done.
    fn step(&self) {
        (self.clock.progress)(self.game.id(), self.done.fetch_add(1, Ordering::Relaxed) + 1, self.slots.len() as u32);
    }
}
