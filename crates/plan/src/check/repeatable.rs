//! What `generate` makes sure of before it writes: that the next run makes the same boards, and can read the files.

use levelwright_engine::{EngineError, Fault};
use rayon::prelude::*;

use crate::compare::Comparison;
use crate::finding::BareFinding;
use crate::input::MAX_WRITTEN_BYTES;
use crate::stored::Stored;
use crate::{Content, Files, Finding, Level, PlannedGame, Rule};

/// How many boards each new process makes again. Two processes often agree on the order of a small set by chance.
const SAMPLES_OF_A_COMMAND: &[usize] = &[256, 16, 16];
/// A Rust game has no process of its own, and its boards can be slow to make.
const SAMPLES_OF_AN_ENGINE: &[usize] = &[4];

/// Why the files that differ must not be written.
pub(crate) fn unrepeatable(files: &dyn Files, game: &PlannedGame, comparison: &Comparison) -> Vec<Finding> {
    let mut findings = Vec::new();
    for golden in &comparison.goldens {
        // The snapshot's header counts too.
        if golden.text.len() as u64 + 1024 > MAX_WRITTEN_BYTES {
            let cause = format!("it is over the limit of {} MiB", MAX_WRITTEN_BYTES >> 20);
            findings.push(unreadable(game.paths.golden(&golden.name), &cause));
        }
    }
    if !comparison.differences.is_empty() {
        let written = Stored::read(&AsWritten { files, comparison }, game);
        findings.extend(written.unreadable.into_iter().map(|finding| unreadable(finding.file, &finding.message)));
        findings.extend(made_differently(game, &comparison.built.content));
    }
    findings
}

fn unreadable(path: String, cause: &str) -> Finding {
    let fix = "make boards smaller or flatter, or put fewer levels in a pack";
    Finding::new(Rule::EngineOversized, path, format!("the new file could not be read back: {cause}"), fix)
}

fn made_differently(game: &PlannedGame, content: &Content) -> Option<Finding> {
    let unreleased = content.all().filter(|level| !game.is_released(level));
    let seeded: Vec<(&Level, u32)> = unreleased.filter_map(|level| Some((level, level.entry.seed?))).collect();
    let differs = |&(level, seed): &(&Level, u32)| {
        let error = match game.create_again(level, seed) {
            Ok(board) if board == level.entry.board => return None,
            Err(error) if error.fault != Fault::NoBoard => error,
            Ok(_) | Err(_) => {
                let message = format!("seed {seed} gave another board once the game was started again");
                EngineError::new(Fault::Nondeterministic, message)
            }
        };
        Some(game.in_plan(level.place, BareFinding::from(error).of(level.place)).at(level.place))
    };
    for &most in if game.command().is_some() { SAMPLES_OF_A_COMMAND } else { SAMPLES_OF_AN_ENGINE } {
        // Backwards, so that a board which depends on the calls before it meets other ones.
        let sample: Vec<_> = seeded.iter().copied().rev().step_by(seeded.len().div_ceil(most).max(1)).collect();
        game.engine.restart();
        if let Some(finding) = sample.par_iter().find_map_first(differs) {
            return Some(finding);
        }
    }
    None
}

/// The project as it will be once a game's files are written.
struct AsWritten<'a> {
    files: &'a dyn Files,
    comparison: &'a Comparison,
}

impl Files for AsWritten<'_> {
    fn read(&self, path: &str, limit: u64) -> Result<Option<Vec<u8>>, String> {
        match self.comparison.differences.iter().find(|difference| difference.path == path) {
            Some(new) if new.wanted.len() as u64 > limit => Err(format!("it is over the limit of {} MiB", limit >> 20)),
            Some(new) => Ok(Some(new.wanted.clone().into_bytes())),
            None => self.files.read(path, limit),
        }
    }

    fn is_file(&self, path: &str) -> bool {
        self.files.is_file(path)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.files.list(folder)
    }

    fn cannot_list(&self, folder: &str) -> Option<String> {
        self.files.cannot_list(folder)
    }
}
