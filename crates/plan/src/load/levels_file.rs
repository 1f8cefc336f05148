//! Reads the levels that each pack and the calendar take from a file.

use levelwright_engine::{Engine, counted, make_whole};
use rayon::prelude::*;
use serde_json::Value;

use super::Engines;
use crate::audit::stored_line;
use crate::finding::BareFinding;
use crate::formats::plan::{Curve, PlanFile};
use crate::formats::shape::{DescribedFile, LevelsFile, Take, TakenRange};
use crate::game::{Listing, Paths, Table};
use crate::input::{Document, MAX_GENERATED_BYTES, MAX_MISTAKES, read_text};
use crate::{FileLevel, Files, Finding, LevelChoices, LevelReader, Rule};

/// A level that a table takes from its file.
pub(super) struct Taken {
    pub(super) listing: Listing,
    pub(super) board: Value,
    /// A line that the file says wins.
    pub(super) line: Option<Vec<String>>,
}

/// All that a plan takes from files.
#[derive(Default)]
pub(super) struct TakenLevels {
    pub(super) by_table: Vec<(Table, Vec<Taken>)>,
    pub(super) paths: Vec<String>,
    pub(super) warnings: Vec<Finding>,
}

pub(super) struct FileReader<'a> {
    pub(super) source: &'a Document,
    pub(super) paths: &'a Paths,
    pub(super) files: &'a dyn Files,
    pub(super) engines: &'a dyn Engines,
    pub(super) engine: &'a dyn Engine,
    /// A registered game takes `5.0` for 5, and whatever loads its pack may not.
    pub(super) makes_numbers_whole: bool,
}

/// What one table asks for.
struct Wish<'a> {
    table: Table,
    file: &'a LevelsFile,
    take: Option<&'a Take>,
    /// How many slots the table has, if the plan says.
    room: Option<u32>,
}

impl FileReader<'_> {
    /// Reads every `levels_file`, and gives each pack of `plan` the size and difficulty that it left out.
    pub(super) fn read(&self, plan: &mut PlanFile) -> Result<TakenLevels, Vec<Finding>> {
        let (mut taken, mut mistakes) = (TakenLevels::default(), Vec::new());
        let wishes = self.wishes(plan, &mut mistakes);
        for (index, first) in wishes.iter().enumerate() {
            if wishes[..index].iter().all(|earlier| earlier.file != first.file) {
                let sharing: Vec<&Wish> = wishes.iter().filter(|wish| wish.file == first.file).collect();
                mistakes.extend(self.share_out(&sharing, &mut taken).err().unwrap_or_default());
            }
        }
        if !mistakes.is_empty() {
            mistakes.truncate(MAX_MISTAKES);
            return Err(mistakes);
        }
        taken.by_table.sort_by_key(|(table, _)| *table);
        for (table, levels) in &taken.by_table {
            if let Table::Pack(index) = *table {
                let before = plan.packs[..index].last().map_or(0, |pack| pack.curve().highest());
                plan.packs[index].levels.get_or_insert(levels.len() as u32);
                plan.packs[index].difficulty.get_or_insert(Curve::Flat(before));
            }
        }
        Ok(taken)
    }

    fn mistake(&self, table: Table, key: &str, message: impl Into<String>, fix: impl Into<String>) -> Finding {
        self.source.at(&(table.pointer() + key), BareFinding::new(Rule::LevelsConfig, message, fix))
    }

    fn wishes<'p>(&self, plan: &'p PlanFile, mistakes: &mut Vec<Finding>) -> Vec<Wish<'p>> {
        let mut tables = Vec::new();
        for (index, pack) in plan.packs.iter().enumerate() {
            tables.push((Table::Pack(index), &pack.levels_file, &pack.take, pack.levels));
            for (key, is_given) in [("levels", pack.levels.is_some()), ("difficulty", pack.difficulty.is_some())] {
                if !is_given && pack.levels_file.is_none() {
                    let (message, fix) = (format!("the key `{key}` is missing"), format!("add `{key}`"));
                    mistakes.push(self.mistake(Table::Pack(index), "", message, fix));
                }
            }
        }
        if let Some(daily) = &plan.daily {
            let days = (daily.until - daily.from).get_days().unsigned_abs() + 1;
            tables.push((Table::Daily, &daily.levels_file, &daily.take, Some(days)));
        }
        let mut wishes = Vec::new();
        for (table, file, take, room) in tables {
            match (file, take) {
                (Some(file), take) => wishes.push(Wish { table, file, take: take.as_ref(), room }),
                (None, Some(_)) => {
                    mistakes.push(self.mistake(table, "/take", "there is no file to take from", "add `levels_file`"));
                }
                (None, None) => {}
            }
        }
        wishes
    }

    /// Reads one file, for all the tables that name it.
    fn share_out(&self, wishes: &[&Wish], taken: &mut TakenLevels) -> Result<(), Vec<Finding>> {
        let (path, levels) = self.open(wishes[0]).map_err(|finding| vec![*finding])?;
        let mut mistakes = Vec::new();
        for wish in wishes {
            let numbers = self.numbers(wish, levels.len() as u32).map_err(|finding| vec![*finding])?;
            if wishes.len() == 1 && wish.take.is_none() && numbers.len() < levels.len() {
                let message = format!("{path} has {} levels, and only the first {} fit", levels.len(), numbers.len());
                let fix = format!("make room for the rest, or write `take = {{ to = {} }}`", numbers.len());
                taken.warnings.push(self.mistake(wish.table, "/levels_file", message, fix).warning());
            }
            let Self { engine, makes_numbers_whole, .. } = *self;
            let take = |&number: &u32| take(engine, makes_numbers_whole, &path, number, &levels[number as usize - 1]);
            let mut of_table = Vec::new();
            for result in numbers.par_iter().map(take).collect::<Vec<_>>() {
                match result {
                    Ok(level) => of_table.push(level),
                    Err(finding) => mistakes.push(*finding),
                }
            }
            taken.by_table.push((wish.table, of_table));
        }
        taken.paths.push(path);
        if mistakes.is_empty() { Ok(()) } else { Err(mistakes) }
    }

    fn open(&self, wish: &Wish) -> Result<(String, Vec<FileLevel>), Box<Finding>> {
        let (name, choices) = match wish.file.clone() {
            LevelsFile::Path(name) => (name, LevelChoices::default()),
            LevelsFile::Described(DescribedFile { path, levels_at, board, par, moves, name }) => {
                (path, LevelChoices { levels_at, board, par, moves, name })
            }
        };
        let is_absolute = std::path::Path::new(&name).is_absolute();
        let path = if is_absolute { name.clone() } else { self.paths.file(&name.replace('\\', "/")) };
        let Some(text) = read_text(self.files, &path, MAX_GENERATED_BYTES, Rule::LevelsConfig)? else {
            let fix = "give a path from the plan's folder, with `/` between its parts; \
                if `grow` is to write the file, name it here after that";
            return Err(self.mistake(wish.table, "/levels_file", format!("{path} is missing"), fix).into());
        };
        let reader = LevelReader { path: &path, choices: &choices, engine: self.engine, board_synonyms: &[] };
        match self.engines.read_levels(reader, &text) {
            Ok(file) => Ok((path, file.levels)),
            Err(mut finding) => {
                if finding.fix.contains("`--") {
                    finding.fix += "; in a plan these flags are keys, as in \
                        `levels_file = { path = \"levels.json\", levels_at = \"/all\", board = \"grid\" }`";
                }
                Err(finding)
            }
        }
    }

    /// The positions, from 1, of the levels that are taken from a file that has `count`.
    fn numbers(&self, wish: &Wish, count: u32) -> Result<Vec<u32>, Box<Finding>> {
        let refuse = |message: String, fix: &str| Err(Box::new(self.mistake(wish.table, "/take", message, fix)));
        let take = wish.take.cloned().unwrap_or(Take::Range(TakenRange::default()));
        let named: Vec<u32> = match &take {
            Take::Range(range) => range.from.iter().chain(&range.to).chain(&range.skip).copied().collect(),
            Take::Each(numbers) => numbers.clone(),
        };
        if let Some(number) = named.iter().find(|number| !(1..=count).contains(number)) {
            let message = format!("`take` names level {number}, and the file has {}", counted(count as usize, "level"));
            return refuse(message, "count from 1, in the order of the file");
        }
        let numbers = match take {
            Take::Range(TakenRange { from, to, skip }) => {
                let room = if to.is_none() { wish.room.unwrap_or(count) } else { count };
                let all = from.unwrap_or(1)..=to.unwrap_or(count);
                all.filter(|number| !skip.contains(number)).take(room.max(1) as usize).collect()
            }
            Take::Each(numbers) => numbers,
        };
        match wish.room {
            _ if numbers.is_empty() => refuse("`take` leaves no level".to_owned(), "swap or correct its ends"),
            Some(room) if room > 0 && numbers.len() > room as usize => refuse(
                format!("`take` gives {} levels, and there is room for {room}", numbers.len()),
                "take fewer, or make room",
            ),
            Some(_) | None => Ok(numbers),
        }
    }
}

fn take(
    engine: &dyn Engine,
    makes_numbers_whole: bool,
    path: &str,
    number: u32,
    level: &FileLevel,
) -> Result<Taken, Box<Finding>> {
    let (title, author) = (level.name.clone(), level.author.clone());
    let listing = Listing { path: path.to_owned(), line: level.line, number, title, author, par: level.par };
    let refusal = |finding: BareFinding| Box::new(listing.locate(finding.of(&listing)));
    let mut board = level.board.clone().map_err(|cause| {
        let fix = format!("correct it, or leave it out with `skip = [{number}]` in `take`");
        refusal(BareFinding::new(Rule::BadBoard, cause, fix))
    })?;
    if makes_numbers_whole {
        make_whole(&mut board);
    }
    let line = stored_line(engine, level, &board).map_err(refusal)?;
    Ok(Taken { listing, board, line })
}
