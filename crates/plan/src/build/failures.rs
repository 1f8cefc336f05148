//! Goes on past a slot that fails, for as long as that is worth the wait, and tells the failures briefly.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use levelwright_engine::counted;
use rayon::prelude::*;

use crate::{Finding, Place, Rule};

/// How much a run may waste on slots that fail, in positions expanded.
const PATIENCE: u64 = 50_000_000;
const MOST_CRASHES: u64 = 8;
/// How many failures with one cause are told in full.
const MOST_IN_FULL: usize = 5;
const MOST_RANGES: usize = 50;

/// Decides after which slot a run gives up. It adds up the waste in the order of the slots, and not in that of the
/// threads, so it is the same slot at any `--jobs`.
pub(super) struct Patience {
    waste: Mutex<BTreeMap<usize, u64>>,
    last_index: AtomicUsize,
}

impl Patience {
    pub(super) fn new() -> Self {
        Self { waste: Mutex::default(), last_index: AtomicUsize::new(usize::MAX) }
    }

    pub(super) fn reaches(&self, index: usize) -> bool {
        index <= self.last_index.load(Ordering::Relaxed)
    }

    /// Counts a slot that failed after its searches had expanded so many positions in vain.
    pub(super) fn waste(&self, index: usize, nodes: u64) {
        if nodes == 0 {
            return;
        }
        let mut waste = self.waste.lock().unwrap_or_else(PoisonError::into_inner);
        waste.insert(index, nodes);
        let mut total = 0;
        for (&index, &nodes) in waste.iter() {
            total += nodes;
            if total >= PATIENCE {
                self.last_index.store(index, Ordering::Relaxed);
                return;
            }
        }
    }

    /// Counts a slot that broke `rule`. A hang is slow to wait out, and a game that contradicts itself is not trusted again.
    pub(super) fn fail(&self, index: usize, rule: Rule) {
        if matches!(rule, Rule::EngineTimeout | Rule::Determinism | Rule::EngineKey | Rule::EngineHint | Rule::Unknown)
        {
            self.waste(index, PATIENCE);
        } else if matches!(rule, Rule::EngineCrash | Rule::EngineReply | Rule::EngineOversized) {
            self.waste(index, PATIENCE.div_ceil(MOST_CRASHES));
        }
    }

    pub(super) fn has_run_out(&self) -> bool {
        self.last_index.load(Ordering::Relaxed) != usize::MAX
    }

    /// How many of `count` slots were reached.
    pub(super) fn reached(&self, count: usize) -> usize {
        count.min(self.last_index.load(Ordering::Relaxed).saturating_add(1))
    }
}

/// The result of `job` for each of `items`, which stand for slots; or else the failures.
pub(crate) fn for_each_slot<T: Send, R: Send>(
    items: Vec<T>,
    job: impl Fn(T) -> Result<R, Box<Finding>> + Sync,
) -> Result<Vec<R>, Vec<Finding>> {
    let (patience, count) = (Patience::new(), items.len());
    let run = |(index, item)| {
        if !patience.reaches(index) {
            return None;
        }
        let result = job(item);
        if let Err(finding) = &result {
            patience.fail(index, finding.rule);
        }
        Some((index, result))
    };
    // `par_bridge` hands items out in order, so few are begun past the last one that counts.
    let results: BTreeMap<usize, _> = items.into_iter().enumerate().par_bridge().filter_map(run).collect();
    let reached = patience.reached(count);
    let (mut done, mut failures) = (Vec::new(), Vec::new());
    for result in results.into_values().take(reached) {
        match result {
            Ok(value) => done.push(value),
            Err(finding) => failures.push(*finding),
        }
    }
    if failures.is_empty() { Ok(done) } else { Err(summarise(failures, count - reached)) }
}

/// The first few failures of each cause, and one finding that names the rest. `untried` slots came after the last.
pub(super) fn summarise(failures: Vec<Finding>, untried: usize) -> Vec<Finding> {
    let mut told = Vec::new();
    let mut causes: BTreeMap<(Rule, String), (usize, Vec<Finding>)> = BTreeMap::new();
    for failure in failures {
        let (count, rest) = causes.entry((failure.rule, failure.fix.clone())).or_default();
        *count += 1;
        if *count <= MOST_IN_FULL { told.push(failure) } else { rest.push(failure) }
    }
    told.extend(causes.into_values().filter_map(|(_, rest)| as_one(rest)));
    if untried > 0
        && let Some(last) = told.last_mut()
    {
        last.message += &format!("\nThe run gave up, and did not try {}.", counted(untried, "later slot"));
    }
    told
}

fn as_one(failures: Vec<Finding>) -> Option<Finding> {
    let count = failures.len();
    let mut failures = failures.into_iter();
    let mut all = failures.next()?;
    if count == 1 {
        return Some(all);
    }
    for failure in failures {
        all.levels.extend(failure.levels);
        all.dates.extend(failure.dates);
        all.ids.extend(failure.ids);
    }
    all.levels.sort_unstable();
    all.levels.dedup();
    all.dates.sort_unstable();
    all.dates.dedup();
    let places = all.levels.iter().copied().map(Place::Level).chain(all.dates.iter().copied().map(Place::Date));
    all.message = format!("{count} more slots fail in the same way: {}\nThe first is {}", ranges(places), all.message);
    Some(all)
}

/// Places in order, with each run of neighbours as a range.
fn ranges(places: impl Iterator<Item = Place>) -> String {
    let mut runs: Vec<(Place, Place)> = Vec::new();
    for place in places {
        match runs.last_mut() {
            Some((_, last)) if follows(*last, place) => *last = place,
            _ => runs.push((place, place)),
        }
    }
    let word = |&run: &(Place, Place)| match run {
        (Place::Level(first), Place::Level(last)) if first < last => format!("levels {first} to {last}"),
        (Place::Date(first), Place::Date(last)) if first < last => format!("dailies {first} to {last}"),
        (only, _) => only.to_string(),
    };
    let shown = runs.iter().take(MOST_RANGES).map(word).collect::<Vec<_>>().join(", ");
    if runs.len() > MOST_RANGES { shown + " and others, which `check --json` lists" } else { shown }
}

fn follows(earlier: Place, later: Place) -> bool {
    match (earlier, later) {
        (Place::Level(earlier), Place::Level(later)) => earlier + 1 == later,
        (Place::Date(earlier), Place::Date(later)) => earlier.tomorrow().is_ok_and(|next| next == later),
        (Place::Level(_), Place::Date(_)) | (Place::Date(_), Place::Level(_)) => false,
    }
}
