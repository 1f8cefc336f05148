//! A puzzle from another program, as it is read.

use levelwright_grid::rules::{Clue, Killer, Rule};
use levelwright_grid::{Cell, Document, Drawing, Fog, MAX_SIZE, MIN_SIZE, Puzzle, Regions, digit_of_char};
use serde_json::Value;

use crate::json::{items, number, quoted, text};
use crate::{Error, Format, Import, Tally};

const MAX_RULES: usize = 2_000;
const MAX_DRAWINGS: usize = 10_000;
const MAX_WARNINGS: usize = 100;
/// The most cells in one clue: a line may visit every cell of the largest grid twice.
pub(crate) const MAX_CLUE_CELLS: usize = 512;

pub(crate) struct Reading {
    pub(crate) document: Document,
    warnings: Vec<String>,
    drawn: Vec<Tally>,
    overflow: Option<String>,
    /// How each Killer cage looks, by its place among the rules. A hidden one has no drawings.
    cages: Vec<(usize, Vec<Drawing>)>,
}

pub(crate) fn not_modelled(key: &str) -> String {
    format!("the rule {} is not modelled, so answers here ignore it", quoted(key))
}

pub(crate) fn left_out(key: &str, why: &str) -> String {
    format!("a {} clue was left out, so answers here ignore it: {why}", quoted(key))
}

/// The size of a grid of so many rows and columns.
pub(crate) fn square(rows: usize, columns: usize) -> Result<u8, String> {
    let size = u8::try_from(rows).ok().filter(|size| rows == columns && (MIN_SIZE..=MAX_SIZE).contains(size));
    size.ok_or_else(|| {
        format!("the grid is {rows} by {columns}; only square grids of size {MIN_SIZE} to {MAX_SIZE} can be read")
    })
}

impl Reading {
    pub(crate) fn new(size: u8, regions: Regions) -> Self {
        let mut document = Document::new(size, regions);
        document.progress.values = vec![0; document.givens.len()];
        Self { document, warnings: Vec::new(), drawn: Vec::new(), overflow: None, cages: Vec::new() }
    }

    pub(crate) fn warn(&mut self, warning: String) {
        match self.warnings.len() {
            MAX_WARNINGS => self.warnings.push("there are more warnings than these".to_owned()),
            ..MAX_WARNINGS if !self.warnings.contains(&warning) => self.warnings.push(warning),
            _ => {}
        }
    }

    /// Adds a rule, or says why it is malformed.
    pub(crate) fn try_add(&mut self, rule: impl Into<Rule>) -> Result<(), String> {
        let clue = Clue::from(rule.into());
        if self.document.rules.len() == MAX_RULES {
            self.overflow = Some(format!("{MAX_RULES} rules"));
        } else {
            clue.validate(&self.document)?;
            self.document.add(clue);
        }
        Ok(())
    }

    /// Adds a Killer cage, with the drawings that stand in for it if the setter's solution shows that it is none.
    pub(crate) fn try_add_cage(&mut self, cage: Killer, looks: Vec<Drawing>) -> Result<(), String> {
        let place = self.document.rules.len();
        self.try_add(cage)?;
        if self.document.rules.len() > place {
            self.cages.push((place, looks));
        }
        Ok(())
    }

    /// Setters draw cages for many rules, such as sums with doubled digits. A solution that breaks only cages shows that.
    fn draw_broken_cages(&mut self) {
        let mut bare = self.document.clone();
        bare.fog = None;
        let (Some(solution), Ok(puzzle)) = (bare.solution.take(), Puzzle::new(bare)) else { return };
        let violations = puzzle.check(&solution);
        let is_cage = |clue: Option<usize>| self.cages.iter().any(|(place, _)| Some(*place) == clue);
        if !violations.iter().all(|violation| is_cage(violation.clue)) {
            return;
        }
        for (place, looks) in std::mem::take(&mut self.cages).into_iter().rev() {
            let Some(violation) = violations.iter().find(|violation| violation.clue == Some(place)) else { continue };
            self.document.rules.remove(place);
            self.warn(format!("a cage is only drawn, since the stored solution breaks it: {violation}"));
            self.draw("cages", Ok(looks));
        }
    }

    /// Adds a rule that the source calls `key`, or warns that it is left out.
    pub(crate) fn add(&mut self, key: &str, rule: impl Into<Rule>) {
        if let Err(why) = self.try_add(rule) {
            self.warn(left_out(key, &why));
        }
    }

    /// Adds a rule of the whole grid, which a source may state in several places.
    pub(crate) fn add_once(&mut self, key: &str, rule: impl Into<Rule>) {
        let rule = rule.into();
        if !self.document.rules.iter().any(|clue| clue.rule == rule) {
            self.add(key, rule);
        }
    }

    /// Keeps one item of the source's list `name` whole, or warns that it is left out.
    pub(crate) fn draw(&mut self, name: &'static str, drawings: Result<Vec<Drawing>, String>) {
        let place = self.drawn.iter().position(|tally| tally.name == name).unwrap_or_else(|| {
            self.drawn.push(Tally { name, kept: 0, left_out: 0 });
            self.drawn.len() - 1
        });
        match drawings.and_then(|drawings| drawings.iter().try_for_each(Drawing::validate).map(|()| drawings)) {
            Ok(drawings) if self.document.drawings.len() + drawings.len() > MAX_DRAWINGS => {
                self.overflow = Some(format!("{MAX_DRAWINGS} drawings"));
            }
            Ok(drawings) => {
                self.drawn[place].kept += 1;
                self.document.drawings.extend(drawings);
            }
            Err(why) => {
                self.drawn[place].left_out += 1;
                self.warn(format!("a drawing in \"{name}\" was left out: {why}"));
            }
        }
    }

    pub(crate) fn add_fog(&mut self, cells: &[Cell], radius: i8) {
        let size = self.document.size;
        let lights = &mut self.document.fog.get_or_insert_with(|| Fog::new(Vec::new(), 1)).lights;
        for (down, right) in (-radius..=radius).flat_map(|down| (-radius..=radius).map(move |right| (down, right))) {
            lights.extend(cells.iter().filter_map(|cell| cell.offset(down, right, size)));
        }
        lights.sort();
        lights.dedup();
    }

    pub(crate) fn describe(&mut self, name: &str, words: String) {
        let metadata = &mut self.document.metadata;
        match name {
            _ if words.trim().is_empty() => {}
            "title" => metadata.title = words,
            "author" => metadata.author = words,
            "source" => metadata.source = words,
            "rules" if metadata.rules.is_empty() || metadata.rules == words => metadata.rules = words,
            "rules" => metadata.rules.extend(["\n", &words]),
            _ => drop(metadata.other.insert(name.to_owned(), words)),
        }
    }

    /// The digits among a cell's pencil marks.
    pub(crate) fn notes(&self, marks: &Value) -> Vec<u8> {
        let digits = items(marks).iter().filter_map(|mark| number(mark).ok()?);
        digits.filter(|digit| (1..=self.document.size).contains(digit)).collect()
    }

    /// Takes a solution as a list, or as one string. One with every cell blank is none, and any other blank, such as `?`,
    /// is a cell that is not checked.
    pub(crate) fn set_solution(&mut self, json: &Value) {
        let (spelled, size) = (text(json), self.document.size);
        let entries: Vec<String> = match json {
            Value::Array(entries) => entries.iter().map(text).collect(),
            _ if spelled.contains(',') => spelled.split(',').map(str::to_owned).collect(),
            _ => spelled.trim().chars().take(MAX_CLUE_CELLS).map(String::from).collect(),
        };
        let letter = |entry: &str| entry.parse().ok().and_then(digit_of_char).filter(|&digit| digit <= size);
        let digits: Vec<u8> =
            entries.iter().map(|it| it.trim().parse().ok().or_else(|| letter(it)).unwrap_or(0)).collect();
        if digits.iter().any(|&digit| digit != 0) {
            self.document.solution = Some(digits);
        }
    }

    pub(crate) fn finish(mut self, format: Format) -> Result<Import, Error> {
        self.draw_broken_cages();
        if let Some(limit) = self.overflow {
            return Err(Error::new(format!("the puzzle is over the limit of {limit}; check that this is a puzzle")));
        }
        let mut import = Import::foreign(self.document, format, self.warnings)?;
        import.drawn = self.drawn;
        Ok(import)
    }
}
