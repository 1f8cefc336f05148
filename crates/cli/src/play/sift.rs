//! A file of levels to keep or drop. It is never changed: the choices go to two files beside it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use levelwright_engine::{Engine, EngineError, StarRule, level_id};
use levelwright_plan::{FileLevel, LevelChoices, LevelReader, MovesReading, decode};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::lock;
use crate::failure::Failure;
use crate::folder::read_file;
use crate::{level_files, terminal, transaction};

const MAX_BYTES: u64 = 64 << 20;
const MOST_LEVELS: usize = 5_000;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Pile {
    Kept,
    Dropped,
}

pub(super) struct Candidate {
    pub(super) id: String,
    pub(super) board: Value,
    pub(super) level: FileLevel,
}

pub(super) struct Sift {
    pub(super) path: PathBuf,
    pub(super) candidates: Vec<Candidate>,
    /// Held while a pile is rewritten.
    turn: Mutex<()>,
}

impl Candidate {
    pub(super) fn rule(&self) -> Option<StarRule> {
        self.level.par.map(|par| StarRule::Par { par })
    }

    pub(super) fn line(&self, engine: &dyn Engine) -> Result<Vec<String>, EngineError> {
        let Some(written) = &self.level.moves else { return Ok(Vec::new()) };
        let (MovesReading::Line(line) | MovesReading::Ambiguous([line, _])) = written.read(engine, &self.board)?;
        Ok(line)
    }

    fn written(&self, engine: &dyn Engine) -> Result<String, EngineError> {
        let FileLevel { par, name, author, .. } = &self.level;
        let moves = Some(self.line(engine)?).filter(|line| !line.is_empty());
        let mut item = json!({"board": self.board, "par": par, "moves": moves, "title": name, "author": author});
        if let Some(members) = item.as_object_mut() {
            members.retain(|_, value| !value.is_null());
        }
        Ok(item.to_string())
    }
}

impl Sift {
    pub(super) fn open(path: &Path, engine: &dyn Engine) -> Result<Self, Failure> {
        let (name, text) = (path.display().to_string(), read_text(path).map_err(Failure::input)?);
        let reader = LevelReader { path: &name, choices: &LevelChoices::default(), engine, board_synonyms: &[] };
        let file = level_files::read_for_a_plan(reader, &text);
        let file = file.map_err(|it| Failure::rendered(2, terminal::findings(&[*it], |_| None)))?;
        if file.levels.len() > MOST_LEVELS {
            return Err(Failure::input(format!("{name} has more than {MOST_LEVELS} levels; split it up")));
        }
        let mut candidates = Vec::new();
        for level in file.levels {
            match level.board.clone() {
                Ok(board) => candidates.push(Candidate { id: id_of(&board), board, level }),
                Err(cause) => return Err(Failure::input(format!("{name}:{}: {cause}; mend or remove it", level.line))),
            }
        }
        let sift = Self { path: path.to_owned(), candidates, turn: Mutex::default() };
        sift.piles().map_err(Failure::input)?;
        Ok(sift)
    }

    pub(super) fn find(&self, id: &str) -> Option<&Candidate> {
        self.candidates.iter().find(|candidate| candidate.id == id)
    }

    pub(super) fn path_of(&self, pile: Pile) -> PathBuf {
        self.path.with_extension(if pile == Pile::Kept { "kept.jsonl" } else { "dropped.jsonl" })
    }

    /// The pile of each level that has been judged, by id.
    pub(super) fn piles(&self) -> Result<HashMap<String, Pile>, String> {
        let mut piles = HashMap::new();
        for pile in [Pile::Dropped, Pile::Kept] {
            piles.extend(self.lines(pile)?.into_iter().map(|(id, _)| (id, pile)));
        }
        Ok(piles)
    }

    /// Puts a level on one pile and takes it off the other. Other lines stay as they are, edits and all.
    pub(super) fn judge(&self, candidate: &Candidate, pile: Pile, engine: &dyn Engine) -> Result<(), String> {
        let _turn = lock(&self.turn);
        let mut lines = self.lines(pile)?;
        if !lines.iter().any(|(id, _)| *id == candidate.id) {
            lines.push((candidate.id.clone(), candidate.written(engine).map_err(|error| error.message)?));
            self.write(pile, &lines)?;
        }
        let other = if pile == Pile::Kept { Pile::Dropped } else { Pile::Kept };
        let mut lines = self.lines(other)?;
        if lines.extract_if(.., |(id, _)| *id == candidate.id).count() > 0 {
            self.write(other, &lines)?;
        }
        Ok(())
    }

    /// The id and the text of each level on a pile.
    fn lines(&self, pile: Pile) -> Result<Vec<(String, String)>, String> {
        let (path, mut lines) = (self.path_of(pile), Vec::new());
        let text = if path.exists() { read_text(&path)? } else { String::new() };
        for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
            let item: Value = serde_json::from_str(line).unwrap_or_default();
            let Some(board) = item.get("board") else {
                return Err(format!("{}:{number}: the line is not JSON with a `board`; mend it", path.display()));
            };
            lines.push((id_of(board), line.to_owned()));
        }
        Ok(lines)
    }

    fn write(&self, pile: Pile, lines: &[(String, String)]) -> Result<(), String> {
        let text: String = lines.iter().flat_map(|(_, line)| [line.as_str(), "\n"]).collect();
        transaction::write_file(&self.path_of(pile), text.as_bytes()).map_err(|failure| failure.to_string())
    }
}

/// Never that of a level in a pack, even one with the same board.
fn id_of(board: &Value) -> String {
    format!("sift-{}", level_id(board))
}

fn read_text(path: &Path) -> Result<String, String> {
    let bytes = read_file(path, MAX_BYTES).map_err(|cause| format!("cannot read {}: {cause}", path.display()))?;
    decode(&bytes).map_err(|line| format!("{}:{line}: the file is not UTF-8 text; save it as UTF-8", path.display()))
}
