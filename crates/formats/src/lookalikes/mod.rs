//! Drawings that look like clues. SudokuPad and Penpa+ cannot state most rules, so their setters only draw them.

mod figures;
mod lines;

use levelwright_grid::rules::{BlackDot, Clue, Even, Odd, Quadruple, Rule, Sandwich, Skyscraper, WhiteDot, XSum, Xv};
use levelwright_grid::{Colour, Document, Puzzle};
use serde::Serialize;

use self::figures::{Figures, Fill};
use crate::unenforced::outside_number;

/// A picture with more drawings than this is art, and searching it would be slow.
const MOST_DRAWINGS: usize = 1_000;

/// Drawings of one look, and the clues that they would be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Lookalike {
    /// What one of them looks like, such as `thermometer`.
    pub name: &'static str,
    /// How many are drawn.
    pub count: usize,
    /// Their places among the puzzle's drawings.
    pub drawings: Vec<usize>,
    /// The clues, if the stored solution obeys them all. Otherwise none.
    pub clues: Vec<Clue>,
}

/// Drawings of one look mean one thing.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Look {
    Thermometer(Colour),
    Arrow(Colour),
    Barbell(Colour),
    Line(Colour),
    WhiteDot,
    BlackDot,
    Numeral,
    Disc,
    Square,
    Quadruple,
    OutsideNumber,
}

/// One drawn clue, with each rule that it could stand for. Those of one look list their readings in one order.
struct Sighting {
    look: Look,
    drawings: Vec<usize>,
    readings: Vec<Rule>,
}

impl Look {
    fn name(self) -> &'static str {
        match self {
            Self::Thermometer(_) => "thermometer",
            Self::Arrow(_) => "arrow",
            Self::Barbell(_) | Self::Line(_) => "line",
            Self::WhiteDot => "white dot",
            Self::BlackDot => "black dot",
            Self::Numeral => "X or V",
            Self::Disc => "circle",
            Self::Square => "square",
            Self::Quadruple => "quadruple",
            Self::OutsideNumber => "outside number",
        }
    }
}

/// The drawings that look like clues and are not rules already, by their look.
pub fn lookalikes(puzzle: &Puzzle) -> Vec<Lookalike> {
    if puzzle.drawings.len() > MOST_DRAWINGS {
        return Vec::new();
    }
    let figures = Figures::of(puzzle);
    let mut sightings = lines::sightings(&figures, puzzle.size);
    sightings.extend(marks(&figures, &sightings));
    sightings.extend(outside_numbers(puzzle));
    let mut found = Vec::new();
    while let Some(look) = sightings.first().map(|it| it.look) {
        let mut alike: Vec<Sighting> = sightings.extract_if(.., |it| it.look == look).collect();
        let mut drawings: Vec<usize> = alike.iter().flat_map(|it| it.drawings.clone()).collect();
        drawings.sort_unstable();
        drawings.dedup();
        let is_a_rule = |rule: &Rule| puzzle.rules.iter().any(|clue| clue.rule == *rule);
        alike.retain(|it| !it.readings.is_empty() && !it.readings.iter().any(is_a_rule));
        if alike.is_empty() {
            continue;
        }
        let clues = meaning(puzzle, look, &alike);
        let name = clues.first().map_or(look.name(), |clue| clue.rule.kind().name);
        found.push(Lookalike { name, count: alike.len(), drawings, clues });
    }
    found
}

/// The reading that the stored solution obeys. A line can obey one by chance, so it needs more to speak for it.
fn meaning(puzzle: &Puzzle, look: Look, alike: &[Sighting]) -> Vec<Clue> {
    let reading = |at: usize| alike.iter().map(|it| Clue::from(it.readings[at].clone())).collect::<Vec<Clue>>();
    let mut obeyed: Vec<Vec<Clue>> = (0..alike[0].readings.len()).map(reading).collect();
    obeyed.retain(|clues| is_obeyed(puzzle, clues));
    let words = puzzle.metadata.rules.to_lowercase();
    let support = |clues: &Vec<Clue>| {
        let rule = &clues[0].rule;
        let is_named = telling_words(rule).iter().any(|word| words.contains(word));
        let looks_so = match look {
            Look::Line(colour) => lines::is_usual_colour(rule, colour),
            _ => true,
        };
        2 * u8::from(is_named) + u8::from(looks_so)
    };
    let is_beyond_chance =
        obeyed.len() == 1 && obeyed[0].iter().map(|it| it.rule.cells(puzzle).len()).sum::<usize>() > 7;
    let best = obeyed.into_iter().rev().max_by_key(support);
    best.filter(|clues| is_beyond_chance || support(clues) > 0).unwrap_or_default()
}

/// Words by which setters state a rule whose drawing alone does not tell it.
fn telling_words(rule: &Rule) -> &'static [&'static str] {
    match rule {
        Rule::Whispers(_) => &["whisper", "differ by at least", "difference of at least"],
        Rule::Renban(_) => &["renban", "consecutive digits in any order", "set of consecutive"],
        Rule::Palindrome(_) => &["palindrom", "read the same"],
        Rule::RegionSum(_) => &["region sum", "region-sum", "equal sum", "same sum"],
        Rule::Entropic(_) => &["entrop"],
        Rule::Modular(_) => &["modul"],
        Rule::Zipper(_) => &["zipper"],
        Rule::Between(_) => &["between line", "strictly between"],
        Rule::DoubleArrow(_) => &["double arrow"],
        Rule::Skyscraper(_) => &["skyscraper"],
        Rule::Sandwich(_) => &["sandwich"],
        Rule::XSum(_) => &["x-sum", "x sum"],
        _ => &[],
    }
}

fn is_obeyed(puzzle: &Puzzle, clues: &[Clue]) -> bool {
    let Some(solution) = &puzzle.solution else { return false };
    let mut document = Document::new(puzzle.size, puzzle.regions.clone());
    document.rules = clues.to_vec();
    let Ok(drawn) = Puzzle::new(document) else { return false };
    let is_checked = |clue: &Clue| clue.rule.cells(puzzle).iter().all(|cell| solution[cell.index(puzzle.size)] != 0);
    clues.iter().all(is_checked) && drawn.check(solution).is_empty()
}

/// Dots, X and V, quadruples, and the discs and squares that no line has taken for a bulb.
fn marks(figures: &Figures, lines: &[Sighting]) -> Vec<Sighting> {
    let mut sightings = Vec::new();
    let mut sight = |look, drawings, rule: Rule| sightings.push(Sighting { look, drawings, readings: vec![rule] });
    for word in &figures.words {
        if let (&[a, b], "X" | "x" | "V" | "v") = (&word.cells[..], &word.text[..]) {
            let backing = figures.blobs.iter().filter(|it| !it.is_inside && it.cells == word.cells);
            let sum = if word.text.eq_ignore_ascii_case("x") { 10 } else { 5 };
            sight(
                Look::Numeral,
                backing.map(|it| it.drawing).chain([word.drawing]).collect(),
                Xv { cells: [a, b], sum }.into(),
            );
        }
    }
    for blob in figures.blobs.iter().filter(|blob| !lines.iter().any(|it| it.drawings.contains(&blob.drawing))) {
        let words = || figures.words.iter().filter(|it| it.cells == blob.cells);
        let drawings: Vec<usize> = words().map(|it| it.drawing).chain([blob.drawing]).collect();
        let text: String = words().flat_map(|it| it.text.split([' ', ',', '\n'])).collect();
        let number = |usual: u8| if text.is_empty() { Some(usual) } else { text.parse().ok() };
        match (&blob.cells[..], blob.is_inside, blob.is_round, blob.fill) {
            (&[cell], _, true, Fill::Tinted) if text.is_empty() => sight(Look::Disc, drawings, Odd { cell }.into()),
            (&[cell], _, false, Fill::Tinted) if text.is_empty() => sight(Look::Square, drawings, Even { cell }.into()),
            (&[a, b], false, true, Fill::Hollow) if let Some(difference) = number(1) => {
                sight(Look::WhiteDot, drawings, WhiteDot { cells: [a, b], difference }.into());
            }
            (&[a, b], false, true, Fill::Black) if let Some(ratio) = number(2) => {
                sight(Look::BlackDot, drawings, BlackDot { cells: [a, b], ratio }.into());
            }
            (&[a, b, c, d], false, true, Fill::Hollow) if !text.is_empty() => {
                // A character that is no digit becomes 0, which no solution obeys.
                let digits = text.chars().map(|it| it.to_digit(10).unwrap_or(0) as u8).collect();
                sight(Look::Quadruple, drawings, Quadruple { cells: [a, b, c, d], digits }.into());
            }
            _ => {}
        }
    }
    sightings
}

fn outside_numbers(puzzle: &Puzzle) -> Vec<Sighting> {
    let mut sightings = Vec::new();
    for (at, drawing) in puzzle.drawings.iter().enumerate() {
        if let Some((side, line, sum)) = outside_number(drawing, puzzle.size) {
            let towers = Skyscraper { side, line, count: sum.min(255) as u8 };
            let readings = vec![towers.into(), Sandwich { side, line, sum }.into(), XSum { side, line, sum }.into()];
            sightings.push(Sighting { look: Look::OutsideNumber, drawings: vec![at], readings });
        }
    }
    sightings
}
