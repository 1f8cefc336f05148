//! Whether each committed entry is what it claims to be.

use std::collections::{BTreeMap, HashMap};

use levelwright_engine::{Certainty, Fault, StarRule};
use rayon::prelude::*;

use crate::content::PROOFS_FILE;
use crate::finding::{BareFinding, some_of};
use crate::game::DuplicateKey;
use crate::stored::{REGENERATE, Stored};
use crate::{Built, Content, Finding, Level, PlannedGame, Rule, StoredProof};

pub(super) fn replay_proofs(game: &PlannedGame, stored: &Stored) -> Vec<Finding> {
    let Some(proof_lines) = &stored.proof_lines else { return Vec::new() };
    let levels: Vec<&Level> = stored.content.all().collect();
    let judge = |level: &&Level| {
        let findings = replay_proof(game, level)?;
        let in_proofs = |finding: BareFinding| {
            let line = proof_lines.get(&level.entry.id).copied();
            finding.of(level.place).in_file(game.paths.file(PROOFS_FILE)).on_line(line).about(level)
        };
        Ok(findings.into_iter().map(in_proofs).collect::<Vec<_>>())
    };
    // An engine that crashes or hangs would do so for every level, so its first failure ends the replays.
    let results: Result<Vec<_>, Box<Finding>> = levels.par_iter().map(judge).collect();
    results.map_or_else(|finding| vec![*finding], |findings| findings.concat())
}

fn replay_proof(game: &PlannedGame, level: &Level) -> Result<Vec<BareFinding>, Box<Finding>> {
    let failed = |message: String| {
        BareFinding::new(
            Rule::ProofFailed,
            message,
            "if the rules changed on purpose, run `generate`; if not, undo the change",
        )
    };
    let Some(proof) = &level.proof else {
        return Ok(vec![failed("no proof is stored".to_owned()).with_fix("run `generate`")]);
    };
    let replay = match game.engine.replay(&level.entry.board, &proof.line) {
        Ok(replay) => replay,
        Err(error) if error.fault == Fault::Input => return Ok(vec![failed(error.message)]),
        Err(error) => return Err(game.on_level(level, BareFinding::from(error).of(level.place)).about(level).into()),
    };
    let told = format!("the stored line {}", replay.explain(&proof.line));
    let stars = level.entry.stars;
    let finding = match (replay.stars(&stars), stars, proof.claims.best_score) {
        (0, ..) => {
            match game.engine.describe(&level.entry.board, &proof.line[..proof.line.len().min(replay.moves as usize)]) {
                Ok(position) => failed(format!("{told}\nthe position there:\n{position}")),
                Err(_) => failed(told),
            }
        }
        (short @ 1..=2, ..) => {
            let message = format!("{told}, which earns {short} of three stars at {stars}");
            return Ok(vec![
                failed(message.clone()),
                BareFinding::new(Rule::StarsUnreachable, message + "; none better is stored", REGENERATE),
            ]);
        }
        (_, StarRule::Par { par }, _) if replay.moves < par => {
            BareFinding::new(Rule::WrongPar, format!("par is {par}, but {told}"), REGENERATE)
        }
        (_, _, Some(best)) if replay.score > best => failed(format!("the best score is given as {best}, but {told}")),
        _ => return Ok(Vec::new()),
    };
    Ok(vec![finding])
}

/// A warning for the first line that refutes the estimate by which a released search proved it shortest. The search core
/// makes that test itself, and stops; here boards must not move.
pub(super) fn refuted_hint(game: &PlannedGame, content: &Content) -> Vec<Finding> {
    let is_proved = |proof: &&StoredProof| proof.claims.par == Some(Certainty::Proved);
    for level in content.all() {
        let Some(proof) = level.proof.as_ref().filter(is_proved) else { continue };
        if let Err(error) = game.engine.test_hints(&level.entry.board, &proof.line)
            && error.fault == Fault::UnsoundHint
        {
            return vec![game.failure_at(level.place, error).warning()];
        }
    }
    Vec::new()
}

/// Proves the committed entries that the plan does not make, so that a hand edit is judged and not only called stale.
pub(super) fn prove_edited(game: &PlannedGame, committed: &Content, built: &Built) -> Vec<Finding> {
    let fresh: HashMap<_, _> = built.content.all().map(|level| (&level.entry.id, &level.entry)).collect();
    let is_edited = |level: &&Level| {
        fresh
            .get(&level.entry.id)
            .is_none_or(|entry| (entry.stars, &entry.board) != (level.entry.stars, &level.entry.board))
    };
    let prove = |level: &&Level| {
        let known = level.proof.as_ref().map(|proof| &proof.line[..]);
        let findings = match built.searches.judge(game, level.entry.difficulty).recheck(
            &level.entry.board,
            &level.entry.stars,
            known,
        ) {
            Ok(recheck) => recheck.findings,
            Err(error) if error.fault == Fault::Input => vec![BareFinding::new(Rule::PackJson, error.message, "")],
            Err(error) => return vec![game.on_level(level, BareFinding::from(error).of(level.place)).about(level)],
        };
        let locate = |finding: BareFinding| {
            let is_unknown = finding.rule == Rule::Unknown;
            game.on_level(level, finding.with_fix(REGENERATE).of(level.place)).about(level).warning_if(is_unknown)
        };
        findings.into_iter().map(locate).collect()
    };
    committed.all().filter(is_edited).collect::<Vec<_>>().par_iter().flat_map(prove).collect()
}

pub(super) fn duplicates(game: &PlannedGame, committed: &Content, built: &Built) -> Vec<Finding> {
    let boards: HashMap<_, _> = built.content.all().map(|level| (&level.entry.id, &level.entry.board)).collect();
    let key = |level: &&Level| match boards.get(&level.entry.id) {
        Some(&board) if *board == level.entry.board => built.keys.get(&level.entry.id).cloned(),
        _ => game.key_of(&level.entry.board).ok(),
    };
    let levels: Vec<&Level> = committed.all().collect();
    let keys: Vec<_> = levels.par_iter().map(key).collect();
    let mut groups: BTreeMap<DuplicateKey, Vec<&Level>> = BTreeMap::new();
    for (level, key) in levels.into_iter().zip(keys) {
        let Some(key) = key else { continue };
        let group = groups.entry(key).or_default();
        // A released daily stands again on the dates that old clients served it past their calendar's end.
        let repeats = |twin: &&Level| twin.place.date().is_some() && twin.entry.id == level.entry.id;
        if !(game.is_released(level) && group.iter().any(repeats)) {
            group.push(level);
        }
    }
    let mut groups: Vec<_> = groups.into_values().filter(|group| group.len() > 1).collect();
    groups.sort_by_key(|group| group[0].place);
    let report = |group: Vec<&Level>| {
        let message = format!("these are the same puzzle: {}", some_of(group.iter().map(|level| level.place)));
        let is_history = group.iter().all(|level| game.is_released(level))
            && group.iter().skip(1).all(|level| level.entry.id != group[0].entry.id);
        let fix = if is_history { "`[[retire]]` one of them, or `[[waive]]` this" } else { REGENERATE };
        let finding = game.on_level(group[1], BareFinding::new(Rule::DuplicateLevel, message, fix));
        group.into_iter().fold(finding, Finding::about).warning_if(is_history)
    };
    groups.into_iter().map(report).collect()
}

/// Committed entries that differ from the lock in slots that the plan leaves as they were released.
pub(super) fn changed_since_release(game: &PlannedGame, committed: &Content, built: &Built) -> Vec<Finding> {
    let Some(last) = game.lock.last() else { return Vec::new() };
    let released: BTreeMap<_, _> = last.slots().map(|(place, id)| (place, &game.lock.entries[id].entry)).collect();
    let planned: BTreeMap<_, _> = built.content.all().map(|level| (level.place, &level.entry)).collect();
    let mut findings = Vec::new();
    for level in committed.all() {
        let Some(&entry) = released.get(&level.place) else { continue };
        if planned.get(&level.place) == Some(&entry) && *entry != level.entry {
            let message = format!("{} differs from what release {} gave players", level.place, last.name);
            let fix = "run `generate` to restore it; to change it, `unpin` it first";
            findings.push(game.on_level(level, BareFinding::new(Rule::ReleasedChanged, message, fix)).about(level));
        }
    }
    findings
}
