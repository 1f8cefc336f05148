//! `check --deep`: searches the kept entries again, and holds them to what it finds.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};

use levelwright_engine::{Answer, EngineError, Proof, StarKind, StarRule, Verdict, counted};

use crate::build::for_each_slot;
use crate::finding::BareFinding;
use crate::formats::compact;
use crate::game::{Slot, slot_at};
use crate::search::{Searches, Subject, is_proved};
use crate::shaping::Gauge;
use crate::{Built, Clock, Depth, Finding, Level, Place, PlannedGame, Rule, StoredProof};

pub(super) fn search_again(game: &PlannedGame, built: &mut Built, depth: Depth, clock: Clock) -> Vec<Finding> {
    let mut slots = match depth {
        Depth::Replay => return Vec::new(),
        Depth::Deep => game.schedule.slots(),
        Depth::DeepShare(shard) => shard.slots_of(game),
    };
    slots.retain(|slot| built.kept.binary_search(&slot.place).is_ok());
    let places: Vec<Place> = slots.iter().map(|slot| slot.place).collect();
    let Some(hardest) = slots.iter().max_by_key(|slot| slot.difficulty) else { return Vec::new() };
    if built.searches.learned.is_none()
        && let Err(finding) = built.searches.learn(game, hardest, clock)
    {
        return vec![*finding];
    }
    let levels: BTreeMap<Place, &Level> = built.content.all().map(|level| (level.place, level)).collect();
    let done = AtomicU32::new(0);
    let search = |place: &Place| {
        let level = levels[place];
        let Some(claimed) = built.searches.result(&Subject::of_level(game, level)) else { return Ok(None) };
        let question = game.question(level.entry.difficulty);
        let answer = built.searches.search(game, &level.entry.board, &question, Some(&claimed.proof.line), 0);
        (clock.progress)("deep", done.fetch_add(1, Ordering::Relaxed) + 1, places.len() as u32);
        match answer {
            Ok(answer) => match compare(game, level, &claimed.proof, answer) {
                None => measure_again(game, &slots, level).map_err(|error| Box::new(game.failure_at(*place, error))),
                finding => Ok(finding),
            },
            Err(error) => Err(Box::new(game.failure_at(*place, error))),
        }
    };
    let results = for_each_slot(places.iter().collect(), search);
    built.kept.retain(|place| places.binary_search(place).is_err());
    match results {
        Ok(findings) => findings.into_iter().flatten().collect(),
        Err(failures) => failures,
    }
}

/// A finding if a kept measure, proof or win rate is not what it is today.
fn measure_again(game: &PlannedGame, slots: &[Slot], level: &Level) -> Result<Option<Finding>, EngineError> {
    let (Some(slot), Some(kept)) = (slot_at(slots, level.place), &level.proof) else { return Ok(None) };
    let (slot, nothing_kept) = (Slot { difficulty: level.entry.difficulty, ..slot }, Searches::default());
    let mut today = StoredProof::new(kept.claims.clone(), kept.line.clone());
    if slot.shape.is_unique && !game.engine.about().has_own_prover {
        today.claims.unique = None;
    }
    Gauge::new(game, &nothing_kept, &slot, &level.entry.board).add_all(&mut today)?;
    if today == *kept {
        return Ok(None);
    }
    let shown = |proof: &StoredProof| format!("{} {}", compact(&proof.claims), compact(&proof.facts));
    let message = format!("it measures otherwise today\nrecorded: {}\ntoday: {}", shown(kept), shown(&today));
    let fix = "run `generate --fresh --no-cache`; and list in `rules_files` every file that the rules depend on";
    Ok(Some(game.in_plan(level.place, BareFinding::new(Rule::ProofFailed, message, fix).of(level.place)).about(level)))
}

fn compare(game: &PlannedGame, level: &Level, claimed: &Proof, answer: Answer) -> Option<Finding> {
    // A fresh search may find the same best-known line again, while a larger budget goes on from it.
    let step = match is_proved(claimed) {
        true => "run `generate --fresh --no-cache`",
        false => "raise `prove_nodes` and run `generate`",
    };
    let fix = if game.is_released(level) {
        format!(
            "{step}, and then `rerate {}`; for this level alone, put `released = \"{}\"` and `rerate = true` in a \
             `[[curate]]` table",
            game.id(),
            level.entry.id
        )
    } else {
        step.to_owned()
    };
    let how = if is_proved(claimed) { "proved" } else { "the best known" };
    let (rule, message, is_error) = match answer.verdict {
        Verdict::Proved(found) => match betterment(game, level, claimed, &found) {
            Some((rule, what)) => {
                (rule, format!("{} is given as {how}, but {what}", claimed.stars), is_proved(claimed))
            }
            None if is_proved(claimed) && !is_proved(&found) => {
                let message = format!("{} was proved, and today's budget does not prove it again", claimed.stars);
                let finding = BareFinding::new(Rule::Unknown, message, "raise `max_nodes` and `prove_nodes`");
                return Some(game.in_plan(level.place, finding.of(level.place)).about(level).warning());
            }
            None => return None,
        },
        Verdict::Unknown => (Rule::Unknown, "today's budget does not prove it again".to_owned(), false),
        _ => (Rule::ProofFailed, "its line wins, but today's search does not take it for a level".to_owned(), true),
    };
    let fix = if is_error { fix + "; and list in `rules_files` every file that the rules depend on" } else { fix };
    let finding = BareFinding::new(rule, message, fix).of(level.place);
    Some(game.in_plan(level.place, finding).about(level).warning_if(!is_error))
}

/// How `found` is better than what is claimed, if it is.
fn betterment(game: &PlannedGame, level: &Level, claimed: &Proof, found: &Proof) -> Option<(Rule, String)> {
    let score = |proof: &Proof| game.engine.replay(&level.entry.board, &proof.line).map(|replay| replay.score).ok();
    let line = found.line.join(" ");
    match claimed.stars {
        StarRule::Par { .. } if found.line.len() < claimed.line.len() => {
            Some((Rule::WrongPar, format!("a line wins in {}\n{line}", counted(found.line.len(), "move"))))
        }
        _ if claimed.stars.kind() == StarKind::Score && score(found) > score(claimed) => {
            Some((Rule::ProofFailed, format!("a line scores {}\n{line}", score(found)?)))
        }
        _ => None,
    }
}
