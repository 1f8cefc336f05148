//! Makes a game's content from its plan: released entries first, then every other slot, then the curation.

mod candidate;
mod carry;
mod curate;
mod layout;
mod settle;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::atomic::{AtomicU32, Ordering};

use jiff::civil::Date;
use levelwright_engine::Fault;
use rayon::prelude::*;

use self::candidate::Candidate;
pub use self::candidate::Tally;
pub(crate) use self::carry::Condition;
pub(crate) use self::layout::unapproved_changes;
use self::layout::{Curated, Layout};
use self::settle::{Attempts, Task, settle};
use crate::finding::Flaw;
use crate::formats::lock::Locked;
use crate::formats::plan::PackPlan;
use crate::game::{Key, Slot};
use crate::judge::{DOES_NOT_REPLAY, OVER_BUDGET};
use crate::{Content, Finding, Game, Level, PackContent, Place, Rule};

/// What the caller knows of the time, and where it wants to hear of progress.
#[derive(Clone, Copy)]
pub struct Clock<'a> {
    /// The user's date.
    pub today: Date,
    /// The latest date that has begun anywhere on Earth.
    pub begun: Date,
    /// Called with a game's id, the slots done and the slots in all.
    pub progress: &'a (dyn Fn(&str, u32, u32) + Sync),
}

/// A game's content, freshly made from its plan.
#[non_exhaustive]
pub struct Built {
    /// The packs and the calendar.
    pub content: Content,
    /// Why candidates were turned down, for each pack and then the calendar.
    pub rejections: Vec<Tally>,
    /// Likewise, how many slots were generated, and not released or curated.
    pub generated: Vec<u32>,
    /// Findings that do not stop the files from being written.
    pub(crate) findings: Vec<Finding>,
    /// The duplicate key of each id.
    pub(crate) keys: HashMap<String, Key>,
    /// How each carried entry fares, by id.
    pub(crate) conditions: BTreeMap<String, Condition>,
    /// The fingerprint of the curation that made each new entry, by id.
    pub(crate) fingerprints: BTreeMap<String, String>,
}

struct Builder<'a> {
    game: &'a Game,
    layout: Layout<'a>,
    slots: Vec<Slot<'a>>,
    filled: BTreeMap<Place, Candidate>,
    /// Keys that no generated board may have: those of released levels, in play or not.
    reserved: HashSet<Key>,
    built: Built,
    done: AtomicU32,
    clock: Clock<'a>,
}

/// `stored` is what is committed; a proof there that still holds is kept.
pub(crate) fn build(game: &Game, stored: &Content, clock: Clock) -> Result<Built, Vec<Finding>> {
    let mut layout = Layout::new(game, clock.begun);
    if !layout.findings.is_empty() {
        return Err(std::mem::take(&mut layout.findings));
    }
    let built = Built {
        content: Content::default(),
        rejections: vec![Tally::default(); game.plan.packs.len() + usize::from(game.plan.daily.is_some())],
        generated: Vec::new(),
        findings: Vec::new(),
        keys: HashMap::new(),
        conditions: BTreeMap::new(),
        fingerprints: BTreeMap::new(),
    };
    let (slots, filled, reserved, done) = (game.slots(), BTreeMap::new(), HashSet::new(), AtomicU32::new(0));
    let mut builder = Builder { game, layout, slots, filled, reserved, built, done, clock };
    builder.carry_released().map_err(|finding| vec![*finding])?;
    let usual = builder.settle_open_slots().map_err(|finding| vec![*finding])?;
    builder.curate(&usual)?;
    builder.keep_stored_proofs(stored);
    Ok(builder.finish())
}

impl Builder<'_> {
    fn step(&self) {
        (self.clock.progress)(self.game.id(), self.done.fetch_add(1, Ordering::Relaxed) + 1, self.slots.len() as u32);
    }

    fn carry_released(&mut self) -> Result<(), Box<Finding>> {
        let game = self.game;
        let carry = |(&place, locked): (&Place, &&Locked)| {
            let curation = self.layout.attached.get(&*locked.entry.id).map(|curated| curated.curation);
            let carried = carry::carry(game, place, locked, curation, self.clock.begun);
            self.step();
            carried.map_err(|error| Box::new(game.in_plan(place, Flaw::from(error).of(place)).at(place)))
        };
        let carried: Vec<_> = self.layout.pinned.par_iter().map(carry).collect();
        let kept = game.lock.entries.par_iter().filter(|(id, _)| !self.layout.freed.contains(id.as_str()));
        // A board that today's rules refuse has no key, and has been reported if it is still in play.
        let keys: HashMap<_, _> =
            kept.map(|(id, locked)| (id, game.key_of(&locked.entry.board).unwrap_or_else(|_| id.clone()))).collect();
        for result in carried {
            let (level, condition) = result?;
            let key = keys.get(&level.entry.id).unwrap_or(&level.entry.id).clone();
            self.built.conditions.insert(level.entry.id.clone(), condition);
            self.filled.insert(level.place, Candidate { level, key });
        }
        self.reserved = keys.into_values().collect();
        Ok(())
    }

    /// Fills the open slots as if nothing were curated. Returns the attempts of those that are curated after all.
    fn settle_open_slots(&mut self) -> Result<BTreeMap<Place, Attempts>, Box<Finding>> {
        let game = self.game;
        let is_needed =
            |slot: &Slot| self.layout.pending.get(&slot.place).is_none_or(|it| it.curation.fingerprint().is_none());
        let open = self.slots.iter().filter(|slot| !self.filled.contains_key(&slot.place));
        let mut tasks: Vec<Task> = open.map(|&slot| Task { slot, is_needed: is_needed(&slot) }).collect();
        let is_hand_made =
            |task: &Task| self.layout.pending.get(&task.slot.place).is_some_and(|it| it.curation.board.is_some());
        // A usual candidate matters only to the slots after it, and a game that is all hand-made may have no generator.
        if tasks.iter().all(is_hand_made) {
            tasks.clear();
        }
        let settled = settle(game, &tasks, &self.reserved, &|| self.step());
        let mut curated = BTreeMap::new();
        let mut accepted = vec![0; self.built.rejections.len()];
        for (Task { slot, is_needed }, mut attempts) in tasks.into_iter().zip(settled) {
            let failure = |flaw: Flaw| game.in_plan(slot.place, flaw).at(slot.place);
            if let Some((seed, error)) = attempts.error.take() {
                let fix = (error.fault == Fault::Input).then_some("mend the game's `create`, or the tuning");
                let flaw = Flaw::from(error).of(format_args!("{} (seed {seed})", slot.place));
                return Err(failure(fix.map_or(flaw.clone(), |fix| flaw.with_fix(fix))).into());
            }
            if !is_needed {
                curated.insert(slot.place, attempts);
                continue;
            }
            let no_candidate = || failure(curate::no_candidate(&slot, &attempts.tally).of(slot.place));
            self.filled.insert(slot.place, attempts.chosen.ok_or_else(no_candidate)?);
            let table = slot.pack.unwrap_or(game.plan.packs.len());
            self.built.rejections[table].merge(&attempts.tally);
            accepted[table] += 1;
        }
        self.warn_of_skipped_candidates(&accepted);
        self.built.generated = accepted;
        Ok(curated)
    }

    fn warn_of_skipped_candidates(&mut self, accepted: &[u32]) {
        for (table, (tally, accepted)) in self.built.rejections.iter().zip(accepted).enumerate() {
            let (pointer, name) = match self.game.plan.packs.get(table) {
                Some(pack) => (format!("/pack/{table}"), format!("the pack `{}`", pack.id)),
                None => ("/daily".to_owned(), "the calendar".to_owned()),
            };
            let (skipped, drifted) = (tally.of(OVER_BUDGET), tally.of(DOES_NOT_REPLAY));
            let searched = accepted + tally.total() - tally.of(candidate::DUPLICATE);
            if skipped > 0 && skipped * 10 >= searched {
                let message =
                    format!("{skipped} of {searched} searches for {name} ran out of budget, which favours easy boards");
                let flaw = Flaw::new(Rule::Unknown, message, "raise `max_nodes` and `max_states`");
                self.built.findings.push(self.game.source.at(&pointer, flaw).warning());
            }
            if drifted > 0 {
                let message = format!("{drifted} candidates for {name} were skipped because {DOES_NOT_REPLAY}");
                let flaw =
                    Flaw::new(Rule::ProofFailed, message, "mend the game's prover, which disagrees with its rules");
                self.built.findings.push(self.game.source.at(&pointer, flaw).warning());
            }
        }
    }

    fn curate(&mut self, usual: &BTreeMap<Place, Attempts>) -> Result<(), Vec<Finding>> {
        let game = self.game;
        let mut pending: Vec<(Slot, Curated)> = Vec::new();
        for slot in &self.slots {
            if let Some(&curated) =
                self.layout.pending.get(&slot.place).filter(|it| it.curation.fingerprint().is_some())
            {
                pending.push((
                    Slot { difficulty: curated.curation.difficulty.unwrap_or(slot.difficulty), ..*slot },
                    curated,
                ));
            }
        }
        // Boards and seeds have no choice, so they go first and rerolls steer round them.
        let (chosen, rerolls): (Vec<_>, Vec<_>) =
            pending.into_iter().partition(|(_, it)| it.curation.board.is_some() || it.curation.seed.is_some());
        let made: Vec<_> = chosen.par_iter().map(|(slot, it)| curate::chosen(game, slot, it.curation)).collect();
        let mut failures = Vec::new();
        for ((slot, curated), made) in chosen.iter().zip(made) {
            failures.extend(self.place(slot, *curated, made).err().map(|finding| *finding));
        }
        for (slot, curated) in &rerolls {
            let own = usual.get(&slot.place).filter(|own| own.chosen.is_some());
            let (first, count) = match (curated.curation.reroll, own) {
                (Some(count), Some(own)) => (own.next, count),
                (Some(count), None) => (0, count),
                (None, _) => (0, 1),
            };
            let others = usual.iter().filter(|(place, _)| **place != slot.place || first > 0);
            let taken: HashSet<&Key> =
                others.filter_map(|(_, it)| it.chosen.as_ref()).chain(self.filled.values()).map(|it| &it.key).collect();
            let made =
                curate::rerolled(game, slot, first, count, |key| taken.contains(key) || self.reserved.contains(key));
            failures.extend(self.place(slot, *curated, made).err().map(|finding| *finding));
        }
        failures.extend(self.collisions());
        if failures.is_empty() { Ok(()) } else { Err(failures) }
    }

    fn place(&mut self, slot: &Slot, curated: Curated, made: Result<Candidate, Flaw>) -> Result<(), Box<Finding>> {
        let (game, place) = (self.game, slot.place);
        let mut made =
            made.map_err(|flaw| game.source.at(&format!("/curate/{}", curated.index), flaw.of(place)).at(place))?;
        let entry = &mut made.level.entry;
        if let Some(holder) = self.layout.pinned.get(&place) {
            let has_begun = place.date().is_some_and(|date| date <= self.clock.begun);
            let is_the_same_puzzle = game.id_of(&entry.board).ok() == game.id_of(&holder.entry.board).ok();
            if entry.id != holder.entry.id || (has_begun && !(is_the_same_puzzle && entry.stars == holder.entry.stars))
            {
                return Err(layout::occupied(game, curated.index, place, holder).into());
            }
            self.built.conditions.remove(&entry.id);
        }
        self.built.fingerprints.extend(curated.curation.fingerprint().map(|print| (entry.id.clone(), print)));
        self.filled.insert(place, made);
        Ok(())
    }

    /// A finding for each newly curated board that another slot has too, or that has its id.
    fn collisions(&self) -> Vec<Finding> {
        let mut holders: HashMap<&str, Vec<&Level>> = HashMap::new();
        for Candidate { level, key } in self.filled.values() {
            [key, &level.entry.id].into_iter().for_each(|key| holders.entry(key).or_default().push(level));
        }
        let collision = |(place, curated): (&Place, &Curated)| {
            let Candidate { level, key } =
                self.filled.get(place).filter(|_| curated.curation.fingerprint().is_some())?;
            let twins = || [key, &level.entry.id].into_iter().flat_map(|key| &holders[key.as_str()]);
            let is_told_elsewhere = |twin: &Level| {
                twin.place > *place
                    && self.built.fingerprints.contains_key(&twin.entry.id)
                    && self.layout.pending.contains_key(&twin.place)
            };
            let twin = twins().find(|twin| twin.place != *place && !is_told_elsewhere(twin))?;
            let message = format!("{place} is the same puzzle as {}, or has its id", twin.place);
            let flaw = Flaw::new(Rule::DuplicateLevel, message, "choose another board, or curate the other slot too");
            Some(self.game.source.at(&format!("/curate/{}", curated.index), flaw).about(twin).about(level))
        };
        self.layout.pending.iter().filter_map(collision).collect()
    }

    fn keep_stored_proofs(&mut self, stored: &Content) {
        let stored: HashMap<_, _> =
            stored.all().filter_map(|level| Some((&level.entry.id, level.witness.as_ref()?))).collect();
        let engine = self.game.engine();
        self.filled.par_iter_mut().for_each(|(_, Candidate { level, .. })| {
            let (Some(fresh), Some(&old)) = (&mut level.witness, stored.get(&level.entry.id)) else { return };
            let holds =
                || engine.replay(&level.entry.board, &old.line).is_ok_and(|it| it.stars(&level.entry.stars) == 3);
            if old.line != fresh.line && old.claims == fresh.claims && holds() {
                fresh.line.clone_from(&old.line);
            }
        });
    }

    fn finish(mut self) -> Built {
        let game = self.game;
        let empty_pack = |(index, (plan, gate)): (usize, (&PackPlan, u32))| PackContent {
            number: index + 1,
            id: plan.id.clone(),
            gate,
            levels: Vec::new(),
        };
        self.built.content.packs = game.plan.packs.iter().zip(game.gates()).enumerate().map(empty_pack).collect();
        for (slot, Candidate { level, key }) in self.slots.iter().zip(self.filled.into_values()) {
            let Level { place, entry, .. } = &level;
            let is_repeat = self.built.keys.insert(entry.id.clone(), key).is_some();
            for flaw in self.built.conditions.get(&entry.id).iter().filter(|_| !is_repeat).flat_map(|it| &it.flaws) {
                self.built.findings.push(game.in_plan(*place, flaw.clone().of(place)).about(&level));
            }
            for curated in self.layout.attached.get(&*entry.id).into_iter().chain(self.layout.pending.get(place)) {
                let pointer = format!("/curate/{}/must_not_win", curated.index);
                let shortcuts = curate::shortcuts(game, *place, entry, curated.curation).into_iter();
                self.built.findings.extend(shortcuts.map(|flaw| game.source.at(&pointer, flaw).about(&level)));
            }
            match slot.pack {
                Some(pack) => self.built.content.packs[pack].levels.push(level),
                None => self.built.content.days.push(level),
            }
        }
        self.built
    }
}
