//! Putting a step into words.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use super::layout::{Group, Layout};
use super::{Area, Candidate, Evidence, Explanation, Link, Step, Technique};
use crate::exact::cell_set::CellSet;
use crate::exact::{Spot, mask};
use crate::rules::{BoxIndexer, ColumnIndexer, RowIndexer, Rule, Side, Slope};
use crate::{Cell, Document};

/// `a, b and c`, with any joining word.
pub(crate) fn join(items: impl IntoIterator<Item = impl Display>, word: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {word} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub(crate) fn digits_of(digits: u16) -> impl Iterator<Item = u8> {
    mask::singles(digits).map(|digit| mask::lowest(digit) as u8)
}

/// `1, 2 and 3`.
pub(super) fn all_of(digits: u16) -> String {
    join(digits_of(digits), "and")
}

/// `1, 2 or 3`.
pub(super) fn any_of(digits: u16) -> String {
    if digits == 0 { "nothing".to_owned() } else { join(digits_of(digits), "or") }
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

/// A clue as a player would name it.
pub(crate) fn clue_name(puzzle: &Document, clue: usize) -> String {
    let rule = &puzzle.rules[clue].rule;
    let outside =
        |side: Side, line| format!("the {} at the {} of {} {line}", rule.kind().name, side.name(), side.line_name());
    match rule {
        Rule::Diagonal(it) if it.slope == Slope::Rising => "the rising diagonal".to_owned(),
        Rule::Diagonal(_) => "the falling diagonal".to_owned(),
        Rule::Skyscraper(it) => outside(it.side, it.line),
        Rule::Sandwich(it) => outside(it.side, it.line),
        Rule::XSum(it) => outside(it.side, it.line),
        _ if rule.cells(puzzle).len() == puzzle.givens.len() && !rule.kind().negatable => {
            format!("the {}", rule.kind().name)
        }
        Rule::RowIndexer(RowIndexer { cell })
        | Rule::ColumnIndexer(ColumnIndexer { cell })
        | Rule::BoxIndexer(BoxIndexer { cell }) => format!("the {} at {cell}", rule.kind().name),
        _ => format!("the {} {}", rule.kind().name, whereabouts(puzzle, rule)),
    }
}

/// As few of a clue's cells as tell it from the others of its kind.
fn whereabouts(puzzle: &Document, rule: &Rule) -> String {
    let cells = rule.cells(puzzle);
    let (first, last) = (cells[0], cells[cells.len() - 1]);
    if matches!(rule, Rule::WhiteDot(_) | Rule::BlackDot(_) | Rule::Xv(_) | Rule::Inequality(_)) {
        return format!("between {first} and {last}");
    }
    let others = puzzle.rules.iter().filter(|other| other.rule.kind() == rule.kind() && other.rule != *rule);
    let namesakes: Vec<Vec<Cell>> = others.map(|other| other.rule.cells(puzzle)).filter(|it| it[0] == first).collect();
    if namesakes.is_empty() {
        format!("at {first}")
    } else if namesakes.iter().all(|it| it.last() != Some(&last)) {
        format!("from {first} to {last}")
    } else {
        format!("on {}", join(cells, "and"))
    }
}

impl Layout {
    /// `r1c1, r1c2 and r1c3`, with any joining word.
    pub(super) fn list(&self, cells: impl IntoIterator<Item = Spot>, word: &str) -> String {
        join(cells.into_iter().map(|cell| self.cell(cell)), word)
    }

    pub(crate) fn candidate(&self, cell: Spot, digit: u16) -> Candidate {
        Candidate { cell: self.cell(cell), digit: mask::lowest(digit) as u8 }
    }

    /// The chess move by which two cells see each other, if no group holds them both.
    fn chess_move(&self, a: Cell, b: Cell) -> Option<&'static str> {
        let steps = (a.row.abs_diff(b.row), a.col.abs_diff(b.col));
        let mut rules = self.document.rules.iter().filter(|clue| !clue.negated);
        let name = rules.find_map(|clue| match (&clue.rule, steps) {
            (Rule::AntiKnight(_), (1, 2) | (2, 1)) => Some("a knight's move (anti-knight)"),
            (Rule::AntiKing(_), (1, 1)) => Some("a king's move (anti-king)"),
            _ => None,
        })?;
        let holds_both = |group: &Group| group.set.contains(self.spot(a)) && group.set.contains(self.spot(b));
        (!self.houses.iter().chain(&self.part_houses).any(holds_both)).then_some(name)
    }

    /// A sentence for each chess rule by which a step's cells see each other.
    fn chess_sights(&self, evidence: &Evidence, removed: &[Candidate]) -> String {
        let victims = removed.iter().flat_map(|it| evidence.cells.iter().map(move |&seen| (it.cell, seen)));
        let links = evidence.links.iter().filter(|link| !link.strong).map(|link| (link.from.cell, link.to.cell));
        let mut sights: BTreeMap<&str, BTreeSet<(Cell, Cell)>> = BTreeMap::new();
        for (a, b) in links.chain(victims) {
            if let Some(name) = self.chess_move(a, b) {
                sights.entry(name).or_default().insert((a, b));
            }
        }
        let mut words = String::new();
        for (name, pairs) in sights {
            words += &format!(" By {name}, {}.", join(pairs.iter().map(|(a, b)| format!("{a} sees {b}")), "and"));
        }
        words
    }

    /// Starts the account of a step.
    pub(super) fn because(&self, reasoning: String) -> Why<'_> {
        Why { layout: self, reasoning, evidence: Evidence::default() }
    }
}

/// A technique's account of one instance.
pub(super) struct Why<'a> {
    layout: &'a Layout,
    reasoning: String,
    evidence: Evidence,
}

impl Why<'_> {
    pub(super) fn pattern(&self) -> CellSet {
        CellSet::of(&self.layout.spots(&self.evidence.cells))
    }

    pub(super) fn area(mut self, name: String, cells: &[Spot]) -> Self {
        self.evidence.areas.push(Area { name, cells: cells.iter().map(|&cell| self.layout.cell(cell)).collect() });
        self
    }

    pub(super) fn group(self, group: &Group) -> Self {
        let name = self.layout.name(group);
        self.area(name, &group.cells)
    }

    pub(super) fn cells(mut self, cells: impl IntoIterator<Item = Spot>) -> Self {
        for cell in cells.into_iter().map(|cell| self.layout.cell(cell)) {
            if !self.evidence.cells.contains(&cell) {
                self.evidence.cells.push(cell);
            }
        }
        self
    }

    pub(super) fn accents(mut self, cells: impl IntoIterator<Item = Spot>) -> Self {
        let cells: Vec<Spot> = cells.into_iter().collect();
        self.evidence.accents = cells.iter().map(|&cell| self.layout.cell(cell)).collect();
        self.cells(cells)
    }

    pub(super) fn digits(mut self, digits: u16) -> Self {
        self.evidence.digits = digits_of(digits).collect();
        self
    }

    pub(super) fn clues(mut self, clues: impl IntoIterator<Item = usize>) -> Self {
        self.evidence.clues.extend(clues);
        self
    }

    /// Rests the step on one clue and its cells.
    pub(super) fn clue(self, clue: usize, cells: &[Spot]) -> Self {
        let name = self.layout.clue_name(clue);
        self.area(name, cells).clues([clue]).cells(cells.iter().copied())
    }

    pub(super) fn link(mut self, from: (Spot, u16), to: (Spot, u16), strong: bool) -> Self {
        let [from, to] = [from, to].map(|(cell, digit)| self.layout.candidate(cell, digit));
        self.evidence.links.push(Link { from, to, strong });
        self
    }

    /// Links these candidates in turn: strong, weak, strong and so on.
    pub(super) fn chain(self, nodes: &[(Spot, u16)]) -> Self {
        let why = self.cells(nodes.iter().map(|node| node.0)).digits(nodes.iter().fold(0, |all, node| all | node.1));
        nodes.windows(2).enumerate().fold(why, |why, (index, pair)| why.link(pair[0], pair[1], index % 2 == 0))
    }

    pub(super) fn into_step(self, technique: Technique, placements: Vec<Candidate>, removed: Vec<Candidate>) -> Step {
        let Self { layout, mut reasoning, evidence } = self;
        if reasoning.contains(" sees ") || !evidence.links.is_empty() {
            reasoning += &layout.chess_sights(&evidence, &removed);
        }
        let place = match &evidence.areas[..] {
            [] => join(&evidence.cells, "and"),
            areas => join(areas.iter().map(|area| &area.name), "and"),
        };
        let effect = match placements.first() {
            Some(Candidate { cell, digit }) => format!("Place {digit} in {cell}."),
            None => removals(&removed),
        };
        let look = format!("Look at {place}.");
        let explanation = Explanation { look, technique: technique.name().to_owned(), reasoning, effect };
        Step {
            technique,
            grade: technique.grade(),
            evidence,
            placements,
            eliminations: removed,
            explanation,
            supposition: None,
        }
    }
}

/// Cells that lose the same digits are named together.
fn removals(removed: &[Candidate]) -> String {
    let mut groups: Vec<(u16, Vec<Cell>)> = Vec::new();
    for run in removed.chunk_by(|a, b| a.cell == b.cell) {
        let digits = run.iter().fold(0, |all, it| all | mask::of(it.digit.into()));
        match groups.iter_mut().find(|group| group.0 == digits) {
            Some(group) => group.1.push(run[0].cell),
            None => groups.push((digits, vec![run[0].cell])),
        }
    }
    let parts: Vec<String> =
        groups.iter().map(|(digits, cells)| format!("{} from {}", all_of(*digits), join(cells, "and"))).collect();
    format!("Remove {}.", parts.join("; "))
}
