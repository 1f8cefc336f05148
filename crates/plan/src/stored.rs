//! Reads a game's generated files back.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::content::{PROOFS_FILE, calendar_file, pack_file};
use crate::formats::searches::SearchRecord;
use crate::formats::shipped::{CalendarFile, Dated, Numbered, PackFile, ProofsFile, check_numbers};
use crate::input::{
    GENERATE_AGAIN, LineCounter, MAX_GENERATED_BYTES, MAX_VALUES, check_count, check_format, conflict, json_cause,
    read_text,
};
use crate::{Content, Entry, Files, Finding, Level, PackContent, Place, PlannedGame, Project, Rule, StoredProof};

pub(crate) const REGENERATE: &str = "run `generate`; to change a level, edit the plan";

/// The text of a generated file whose format this release knows.
pub(crate) struct GeneratedFile {
    path: String,
    pub(crate) text: String,
    rule: Rule,
}

pub(crate) fn read_generated(files: &dyn Files, path: &str, rule: Rule) -> Result<Option<GeneratedFile>, Box<Finding>> {
    let Some(text) = read_text(files, path, MAX_GENERATED_BYTES, rule)? else { return Ok(None) };
    GeneratedFile::new(path, text, rule).map(Some)
}

pub(crate) fn stated_format(text: &str) -> Option<Value> {
    #[derive(Deserialize)]
    struct Head {
        format: Option<Value>,
    }
    if text.starts_with(r#"{"format":1,"#) { None } else { serde_json::from_str::<Head>(text).ok()?.format }
}

impl GeneratedFile {
    pub(crate) fn new(path: &str, text: String, rule: Rule) -> Result<Self, Box<Finding>> {
        check_format(stated_format(&text).as_ref(), rule).map_err(|finding| finding.in_file(path).on_line(Some(1)))?;
        Ok(Self { path: path.to_owned(), text, rule })
    }

    pub(crate) fn parse<'a, T: Deserialize<'a>>(&'a self) -> Result<T, Box<Finding>> {
        serde_json::from_str(&self.text).map_err(|error| {
            let conflict = conflict(&self.text, &self.path, self.rule, GENERATE_AGAIN);
            conflict.unwrap_or_else(|| self.invalid(json_cause(&error), error.line() as u32)).into()
        })
    }

    fn invalid(&self, cause: impl std::fmt::Display, line: u32) -> Finding {
        Finding::new(self.rule, &self.path, format!("the file is invalid: {cause}"), REGENERATE)
            .on_line(Some(line.max(1)))
    }

    fn item<'a, T: Deserialize<'a>>(&self, item: &'a RawValue, line: u32) -> Result<T, Box<Finding>> {
        check_count(item.get(), MAX_VALUES, self.rule).map_err(|finding| self.invalid(finding.message, line))?;
        serde_json::from_str(item.get()).map_err(|error| self.invalid(json_cause(&error), line).into())
    }

    /// Parses each item of a list by itself, to know its line.
    fn levels<'a, T: Deserialize<'a>>(
        &self,
        items: &[&'a RawValue],
        split: impl Fn(T) -> (Place, Entry),
    ) -> Result<Vec<Level>, Box<Finding>> {
        let mut lines = LineCounter::new(&self.text);
        let mut levels = Vec::new();
        for item in items {
            let line = lines.line_of(item.get());
            let (place, entry) = split(self.item(item, line)?);
            let invalid = |cause: String| self.invalid(format!("{place}: {cause}"), line).at(place);
            entry.stars.validate().map_err(|cause| invalid(cause.to_owned()))?;
            check_numbers(&entry.board).map_err(invalid)?;
            if entry.difficulty >= levelwright_engine::ENDLESS {
                return Err(invalid(format!("difficulty {} is over 99", entry.difficulty)).into());
            }
            levels.push(Level { place, entry, proof: None, line: Some(line) });
        }
        Ok(levels)
    }
}

/// What could be read, and what could not.
#[derive(Default)]
pub(crate) struct Stored {
    pub(crate) content: Content,
    /// Files that are missing or invalid.
    pub(crate) unreadable: Vec<Finding>,
    /// Headers that are not as the contract and plan have them.
    pub(crate) mislabelled: Vec<Finding>,
    /// The line of each proof, by id; `None` when the proofs could not be read.
    pub(crate) proof_lines: Option<BTreeMap<String, u32>>,
    /// Under `[search]`: the fingerprint of the rules, and the search behind each entry, by id.
    pub(crate) rules: Option<String>,
    pub(crate) searches: BTreeMap<String, SearchRecord>,
}

impl Project {
    /// A game's committed packs, calendars and proofs.
    pub fn committed(&self, game: &PlannedGame) -> Result<Content, Vec<Finding>> {
        let stored = Stored::read(&*self.files, game);
        if stored.unreadable.is_empty() { Ok(stored.content) } else { Err(game.sift(stored.unreadable)) }
    }
}

impl Stored {
    pub(crate) fn read(files: &dyn Files, game: &PlannedGame) -> Self {
        let mut stored = Self::default();
        let mut years: Vec<i16> = game.schedule.dates().map(|date| date.year()).collect();
        years.dedup();
        for number in 1..=game.schedule.packs.len() {
            stored.with_file(files, game, &pack_file(number), |stored, file| stored.add_pack(game, number, file));
        }
        for &year in &years {
            stored.with_file(files, game, &calendar_file(year), |stored, file| stored.add_calendar(game, file));
        }
        if !game.schedule.packs.is_empty() || !years.is_empty() {
            stored.with_file(files, game, PROOFS_FILE, Self::add_proofs);
        }
        stored
    }

    fn with_file(
        &mut self,
        files: &dyn Files,
        game: &PlannedGame,
        name: &str,
        add: impl FnOnce(&mut Self, &GeneratedFile) -> Result<(), Box<Finding>>,
    ) {
        let path = game.paths.file(name);
        let missing =
            || Finding::new(Rule::LevelsFileMissing, &path, format!("{path} is missing"), "run `generate`").into();
        let added = match read_generated(files, &path, Rule::PackJson) {
            Ok(Some(file)) => add(self, &file),
            Ok(None) => Err(missing()),
            Err(finding) => Err(finding),
        };
        if let Err(finding) = added {
            self.unreadable.push(*finding);
        }
    }

    fn expect(&mut self, file: &GeneratedFile, key: &str, found: &str, wanted: &str) {
        if found != wanted {
            let message = format!("`{key}` is `{found}`, and should be `{wanted}`");
            self.mislabelled.push(Finding::new(Rule::PackConfig, &file.path, message, REGENERATE).on_line(Some(1)));
        }
    }

    fn add_pack(&mut self, game: &PlannedGame, number: usize, file: &GeneratedFile) -> Result<(), Box<Finding>> {
        let pack: PackFile<&RawValue> = file.parse()?;
        let levels = file.levels(&pack.levels, |item: Numbered| (Place::Level(item.level), item.entry))?;
        self.expect(file, "game", &pack.game, game.id());
        self.expect(file, "pack", &pack.pack, &game.schedule.packs[number - 1].id);
        self.expect(file, "nameKey", &pack.name_key, &game.name_key(number));
        self.expect(
            file,
            "starsToUnlock",
            &pack.stars_to_unlock.to_string(),
            &game.schedule.packs[number - 1].gate.to_string(),
        );
        self.content.packs.push(PackContent { number, id: pack.pack, gate: pack.stars_to_unlock, levels });
        Ok(())
    }

    fn add_calendar(&mut self, game: &PlannedGame, file: &GeneratedFile) -> Result<(), Box<Finding>> {
        let calendar: CalendarFile<&RawValue> = file.parse()?;
        self.content.days.extend(file.levels(&calendar.days, |item: Dated| (Place::Date(item.date), item.entry))?);
        self.expect(file, "game", &calendar.game, game.id());
        Ok(())
    }

    fn add_proofs(&mut self, file: &GeneratedFile) -> Result<(), Box<Finding>> {
        let proofs: ProofsFile<BTreeMap<String, &RawValue>> = file.parse()?;
        let mut in_file_order: Vec<_> = proofs.proofs.into_iter().collect();
        in_file_order.sort_by_key(|(_, raw)| raw.get().as_ptr());
        let mut counter = LineCounter::new(&file.text);
        let (mut lines, mut by_id) = (BTreeMap::new(), BTreeMap::new());
        for (id, raw) in in_file_order {
            let line = counter.line_of(raw.get());
            by_id.insert(id.clone(), file.item::<StoredProof>(raw, line)?);
            lines.insert(id, line);
        }
        let Content { packs, days } = &mut self.content;
        for level in packs.iter_mut().flat_map(|pack| &mut pack.levels).chain(days) {
            level.proof = by_id.get(&level.entry.id).cloned();
        }
        (self.proof_lines, self.rules, self.searches) = (Some(lines), proofs.rules, proofs.searches);
        Ok(())
    }
}
