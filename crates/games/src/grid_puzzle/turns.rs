//! Turning and mirroring a puzzle with its rules, and reading its digits from the top down.

use levelwright_grid::rules::{Clue, Direction, Maximum, Minimum, Rule, Side, Slope};
use levelwright_grid::rules::{ColumnIndexer, Even, Odd, RowIndexer};
use levelwright_grid::{Cell, Document, Puzzle, Regions};

/// One of the eight symmetries of the square.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    transpose: bool,
    flip_rows: bool,
    flip_columns: bool,
    size: u8,
}

impl Turn {
    pub(super) fn all(size: u8) -> impl Iterator<Item = Self> {
        (0..8).map(move |it| Self { transpose: it & 1 != 0, flip_rows: it & 2 != 0, flip_columns: it & 4 != 0, size })
    }

    fn cell(self, cell: Cell) -> Cell {
        let (row, col) = if self.transpose { (cell.col, cell.row) } else { (cell.row, cell.col) };
        let flipped = |at: u8, flip: bool| if flip { self.size - 1 - at } else { at };
        Cell::new(flipped(row, self.flip_rows), flipped(col, self.flip_columns))
    }

    fn flips(self) -> bool {
        self.flip_rows || self.flip_columns
    }

    fn line(self, cells: &mut [Cell]) {
        cells.iter_mut().for_each(|cell| *cell = self.cell(*cell));
    }

    /// For cells whose order means nothing.
    fn set(self, cells: &mut [Cell]) {
        self.line(cells);
        cells.sort();
    }

    /// For a line that means the same from either end.
    fn two_way(self, cells: &mut [Cell]) {
        self.line(cells);
        if cells.iter().rev().lt(cells.iter()) {
            cells.reverse();
        }
    }

    fn outside(self, side: &mut Side, line: &mut u8) {
        let cells = side.cells(*line, self.size);
        let [first, second] = [cells[0], cells[1]].map(|cell| self.cell(cell));
        (*side, *line) = match (first.row == second.row, first < second) {
            (true, true) => (Side::Left, first.row + 1),
            (true, false) => (Side::Right, first.row + 1),
            (false, true) => (Side::Top, first.col + 1),
            (false, false) => (Side::Bottom, first.col + 1),
        };
    }

    fn direction(self, direction: Direction) -> Option<Direction> {
        let (from, (down, right)) = (Cell::new(1, 1), direction.step());
        let (to, from) = (self.cell(from.offset(down, right, self.size)?), self.cell(from));
        Direction::ALL.into_iter().find(|it| from.offset(it.step().0, it.step().1, self.size) == Some(to))
    }

    /// The turned rule, spelled in one way only. `None` if the rule does not survive the turn.
    fn rule(self, mut rule: Rule, puzzle: &Document) -> Option<Rule> {
        match &mut rule {
            Rule::AntiKnight(_) | Rule::AntiKing(_) => {}
            Rule::NonConsecutive(_) | Rule::NegativeRatio(_) | Rule::NegativeXv(_) => {}
            Rule::DisjointGroups(_) if puzzle.regions == Regions::Boxes || !self.flips() && !self.transpose => {}
            Rule::Diagonal(it) if self.flip_rows != self.flip_columns => {
                it.slope = if it.slope == Slope::Rising { Slope::Falling } else { Slope::Rising };
            }
            Rule::Diagonal(_) => {}
            Rule::ExtraRegion(it) => self.set(&mut it.cells),
            Rule::Killer(it) => self.set(&mut it.cells),
            Rule::Renban(it) => self.set(&mut it.cells),
            Rule::WhiteDot(it) => self.set(&mut it.cells),
            Rule::BlackDot(it) => self.set(&mut it.cells),
            Rule::Xv(it) => self.set(&mut it.cells),
            Rule::Quadruple(it) => {
                self.set(&mut it.cells);
                it.digits.sort_unstable();
            }
            Rule::Clones(it) => {
                let pairs = it.cells.iter().zip(&it.copy).map(|(&a, &b)| (self.cell(a), self.cell(b)));
                let mut pairs: Vec<(Cell, Cell)> = pairs.map(|(a, b)| (a.min(b), a.max(b))).collect();
                pairs.sort();
                (it.cells, it.copy) = pairs.into_iter().unzip();
            }
            Rule::Minimum(Minimum { cell }) | Rule::Maximum(Maximum { cell }) => *cell = self.cell(*cell),
            Rule::Odd(Odd { cell }) | Rule::Even(Even { cell }) => *cell = self.cell(*cell),
            Rule::Thermometer(it) => self.line(&mut it.cells),
            Rule::Inequality(it) => self.line(&mut it.cells),
            Rule::Arrow(it) => {
                it.bulb.sort();
                self.line(&mut it.bulb);
                self.set(&mut it.cells);
                // A pill is read in reading order.
                it.bulb.is_sorted().then_some(())?;
            }
            Rule::Palindrome(it) => self.two_way(&mut it.cells),
            Rule::Between(it) => self.two_way(&mut it.cells),
            Rule::Whispers(it) => self.two_way(&mut it.cells),
            Rule::RegionSum(it) => self.two_way(&mut it.cells),
            Rule::Modular(it) => self.two_way(&mut it.cells),
            Rule::Entropic(it) => self.two_way(&mut it.cells),
            Rule::Zipper(it) => self.two_way(&mut it.cells),
            Rule::DoubleArrow(it) => self.two_way(&mut it.cells),
            Rule::XSum(it) => self.outside(&mut it.side, &mut it.line),
            Rule::Skyscraper(it) => self.outside(&mut it.side, &mut it.line),
            Rule::Sandwich(it) => {
                self.outside(&mut it.side, &mut it.line);
                it.side = if matches!(it.side, Side::Top | Side::Bottom) { Side::Top } else { Side::Left };
            }
            Rule::LittleKiller(it) => (it.start, it.direction) = (self.cell(it.start), self.direction(it.direction)?),
            Rule::RowIndexer(it) if self.transpose && !self.flips() => {
                return Some(ColumnIndexer { cell: self.cell(it.cell) }.into());
            }
            Rule::ColumnIndexer(it) if self.transpose && !self.flips() => {
                return Some(RowIndexer { cell: self.cell(it.cell) }.into());
            }
            _ if !self.flips() && !self.transpose => {}
            _ => return None,
        }
        Some(rule)
    }

    /// The turned regions, givens and rules. All else is left out.
    pub(super) fn puzzle(self, puzzle: &Document) -> Option<Puzzle> {
        let size = self.size;
        let (mut turned, mut labels) = (Document::new(size, Regions::None), vec![None; puzzle.givens.len()]);
        for cell in Cell::all(size) {
            labels[self.cell(cell).index(size)] = puzzle.region_of(cell);
            turned.givens[self.cell(cell).index(size)] = puzzle.givens[cell.index(size)];
        }
        let same_boxes = puzzle.regions == Regions::Boxes && (!self.transpose || size.isqrt().pow(2) == size);
        turned.regions = if same_boxes { Regions::Boxes } else { Regions::Irregular(labels) };
        for clue in &puzzle.rules {
            turned.rules.push(like(clue, self.rule(clue.rule.clone(), puzzle)?));
        }
        Puzzle::new(turned).ok()
    }
}

fn like(clue: &Clue, rule: Rule) -> Clue {
    if clue.negated { Clue::negated(rule) } else { rule.into() }
}

/// Whether the rule cares only which digits are equal.
pub(super) fn ignores_values(rule: &Rule) -> bool {
    match rule {
        Rule::Killer(cage) => cage.sum.is_none(),
        Rule::ExtraRegion(_) | Rule::Diagonal(_) | Rule::DisjointGroups(_) | Rule::AntiKnight(_) => true,
        Rule::AntiKing(_) | Rule::Clones(_) | Rule::Palindrome(_) => true,
        _ => false,
    }
}

/// The puzzle with each digit d as size + 1 - d, if its rules can say that.
pub(super) fn upside_down(puzzle: &Document) -> Option<Document> {
    let (mut flipped, span) = (Document::new(puzzle.size, puzzle.regions.clone()), puzzle.size + 1);
    flipped.givens = puzzle.givens.iter().map(|&given| (span - given) % span).collect();
    for clue in &puzzle.rules {
        let mut rule = clue.rule.clone();
        match &mut rule {
            it if ignores_values(it) => {}
            Rule::NonConsecutive(_) | Rule::Renban(_) | Rule::Between(_) | Rule::Whispers(_) => {}
            Rule::WhiteDot(_) | Rule::Modular(_) | Rule::Entropic(_) => {}
            Rule::Xv(it) if it.sum == span => {}
            Rule::Odd(_) | Rule::Even(_) if span % 2 == 0 => {}
            Rule::Thermometer(it) => it.cells.reverse(),
            Rule::Inequality(it) => it.cells.reverse(),
            Rule::Killer(it) => it.sum = Some((it.cells.len() as u16 * u16::from(span)).checked_sub(it.sum?)?),
            Rule::Quadruple(it) => it.digits.iter_mut().for_each(|digit| *digit = span - *digit),
            Rule::Minimum(it) => rule = Maximum { cell: it.cell }.into(),
            Rule::Maximum(it) => rule = Minimum { cell: it.cell }.into(),
            _ => return None,
        }
        flipped.rules.push(like(clue, rule));
    }
    Some(flipped)
}
