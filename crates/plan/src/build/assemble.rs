//! Gathers the filled slots into packs and a calendar.

use std::collections::HashMap;

use levelwright_engine::{Ending, Outcome, StarRule, counted};
use rayon::prelude::*;

use super::candidate::Candidate;
use super::{Builder, Built};
use crate::check::is_past_the_tutorial;
use crate::finding::BareFinding;
use crate::game::{Curation, Slot, Table};
use crate::{Content, Finding, Level, PackContent, PlannedGame, Rule};

impl Builder<'_> {
    /// Keeps a committed line that proves as much as the fresh one, so that a change of solver changes no file.
    pub(super) fn keep_stored_proofs(&mut self, stored: &Content) {
        let stored: HashMap<_, _> =
            stored.all().filter_map(|level| Some((&level.entry.id, level.proof.as_ref()?))).collect();
        let engine = self.game.engine();
        self.filled.par_iter_mut().for_each(|(_, Candidate { level, .. })| {
            let (Some(fresh), Some(&old)) = (&mut level.proof, stored.get(&level.entry.id)) else { return };
            let holds =
                || engine.replay(&level.entry.board, &old.line).is_ok_and(|it| it.stars(&level.entry.stars) == 3);
            // Measures are of one line, and under `moves` a longer line earns three stars too.
            let is_tied_to_its_line = !fresh.facts.measures.is_empty()
                || (matches!(level.entry.stars, StarRule::Moves { .. }) && old.line.len() != fresh.line.len());
            if !is_tied_to_its_line && old.line != fresh.line && old.claims == fresh.claims && holds() {
                fresh.line.clone_from(&old.line);
            }
        });
    }

    pub(super) fn assemble(self) -> Built {
        let Self { game, layout, slots, filled, mut built, searches, .. } = self;
        built.searches = searches;
        for (number, pack) in (1..).zip(&game.schedule.packs) {
            built.content.packs.push(PackContent { number, id: pack.id.clone(), gate: pack.gate, levels: Vec::new() });
        }
        for (slot, Candidate { level, key, overlooked_win }) in slots.iter().zip(filled.into_values()) {
            let (place, id) = (level.place, &level.entry.id);
            let is_repeat = built.keys.insert(id.clone(), key).is_some();
            if !is_repeat && let Some(condition) = built.conditions.get(id) {
                for finding in &condition.findings {
                    let is_warning = condition.only_warns(finding.rule);
                    built
                        .findings
                        .push(game.in_plan(place, finding.clone().of(place)).about(&level).warning_if(is_warning));
                }
            }
            for curation in layout.about(place, id).chain(layout.pending.get(&place).copied()) {
                built.findings.extend(shortcuts(game, &level, curation));
            }
            built.findings.extend(overlooked_win.and_then(|moves| too_quick(game, slot, &level, moves)));
            match slot.table {
                Table::Pack(index) => built.content.packs[index].levels.push(level),
                Table::Daily => built.content.days.push(level),
            }
        }
        built
    }
}

/// A warning if a win of so many moves is shorter than the slot allows. The released score search holds only its best
/// line to `min_moves`, and holding it to more would move boards.
fn too_quick(game: &PlannedGame, slot: &Slot, level: &Level, moves: u32) -> Option<Finding> {
    let least = slot.bands.min_moves.unwrap_or(if is_past_the_tutorial(level.place) { 2 } else { 0 });
    if moves >= least {
        return None;
    }
    let message = format!("{} can be won in {}, for a lower score", level.place, counted(moves as usize, "move"));
    let fix = "add a `[search]` table, under which `min_moves` reads every win met; or curate the level";
    Some(game.in_plan(level.place, BareFinding::new(Rule::TrivialLevel, message, fix)).about(level).warning())
}

/// A finding for each of the curation's forbidden lines that wins, whole or by its first moves.
fn shortcuts(game: &PlannedGame, level: &Level, curation: &Curation) -> Vec<Finding> {
    let mut findings = Vec::new();
    for line in &curation.must_not_win {
        let finding = match game.engine.replay(&level.entry.board, line) {
            Ok(replay) if matches!(replay.ending, Ending::Won | Ending::EndedEarly { outcome: Outcome::Won, .. }) => {
                let message = format!("the line `{}` must not win, but it does", line.join(" "));
                BareFinding::new(Rule::MustNotWin, message, "close the shortcut, in the board or the rules")
            }
            Ok(_) => continue,
            Err(error) => error.into(),
        };
        findings.push(game.at_key(curation, "/must_not_win", finding.of(level.place)).about(level));
    }
    findings
}
