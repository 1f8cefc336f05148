//! Draws a family's marks on a full grid, so that all of them are true.

use levelwright_engine::Rng;

use super::{Density, Family};
use crate::Cell;
use crate::rules::{Arrow, BlackDot, Clue, Inequality, Killer, Palindrome, Renban, Rule, Thermometer, WhiteDot, Xv};

/// The cells that a line takes up, and its rule.
type Line = (Vec<Cell>, Rule);

pub(super) struct Marker<'a> {
    size: u8,
    digits: &'a [u8],
    density: Density,
    rng: &'a mut Rng,
    /// The lines so far. No two share a cell or cross.
    lines: Vec<Vec<Cell>>,
    marked_edges: Vec<[Cell; 2]>,
}

impl<'a> Marker<'a> {
    pub(super) fn new(size: u8, digits: &'a [u8], density: Density, rng: &'a mut Rng) -> Self {
        Self { size, digits, density, rng, lines: Vec::new(), marked_edges: Vec::new() }
    }

    /// The marks of these families, unless one of them finds no place on this grid.
    pub(super) fn draw(&mut self, families: &[Family]) -> Option<Vec<Clue>> {
        let is_line = |it: &&Family| matches!(it, Family::Thermo | Family::Arrow | Family::Renban | Family::Palindrome);
        let sharing = families.iter().filter(is_line).count().max(1);
        let lines = (usize::from(self.size).pow(2) * self.by_density([4, 7, 10]) / (81 * sharing)).max(2);
        let mut clues = Vec::new();
        for family in families {
            let rules = match family {
                Family::Killer => self.cages(),
                Family::Thermo => self.draw_lines(lines, Self::thermometer),
                Family::Arrow => self.draw_lines(lines, Self::arrow),
                Family::Renban => self.draw_lines(lines, Self::renban),
                Family::Palindrome => self.draw_lines(lines, Self::palindrome),
                Family::Kropki => self.mark_edges([35, 60, 100], dot),
                Family::Xv => self.mark_edges([45, 70, 100], x_or_v),
                Family::Inequality => self.mark_edges([15, 28, 45], sign),
                _ => continue,
            };
            rules.first()?;
            clues.extend(rules.into_iter().map(Clue::from));
        }
        Some(clues)
    }

    fn by_density<T: Copy>(&self, sparse_to_dense: [T; 3]) -> T {
        sparse_to_dense[self.density as usize]
    }

    fn digit(&self, cell: Cell) -> u8 {
        self.digits[cell.index(self.size)]
    }

    fn shuffled_cells(&mut self) -> Vec<Cell> {
        let mut cells: Vec<Cell> = Cell::all(self.size).collect();
        self.rng.shuffle(&mut cells);
        cells
    }

    fn cages(&mut self) -> Vec<Rule> {
        let (size, sizes) = (self.size, self.by_density([[3, 4, 4, 5], [2, 3, 3, 4], [2, 2, 2, 3]]));
        let (mut cages, mut caged) = (Vec::<Vec<Cell>>::new(), vec![false; self.digits.len()]);
        for start in self.shuffled_cells() {
            if std::mem::replace(&mut caged[start.index(size)], true) {
                continue;
            }
            let mut cage = vec![start];
            for _ in 1..sizes[self.rng.below(4) as usize] {
                let around = cage.iter().flat_map(|cell| cell.neighbours(size));
                let free: Vec<Cell> = around.filter(|&it| !caged[it.index(size)] && self.is_new(it, &cage)).collect();
                let Some(&next) = self.rng.pick(&free) else { break };
                caged[next.index(size)] = true;
                cage.push(next);
            }
            // A cage of one cell is a given by another name, so it joins a neighbour where it can.
            let takes_it = |it: &&mut Vec<Cell>| it.iter().any(|cell| cell.borders(start)) && self.is_new(start, it);
            match cages.iter_mut().filter(|_| cage.len() == 1).filter(takes_it).min_by_key(|it| it.len()) {
                Some(host) => host.push(start),
                None => cages.push(cage),
            }
        }
        cages.iter_mut().for_each(|cage| cage.sort());
        cages.sort();
        cages.into_iter().map(|cells| Killer { sum: Some(self.sum(&cells)), cells }.into()).collect()
    }

    fn is_new(&self, cell: Cell, cells: &[Cell]) -> bool {
        cells.iter().all(|&other| self.digit(other) != self.digit(cell))
    }

    fn sum(&self, cells: &[Cell]) -> u16 {
        cells.iter().map(|&cell| u16::from(self.digit(cell))).sum()
    }

    /// Marks so many in a hundred of the edges that can take a mark.
    fn mark_edges(&mut self, shares: [usize; 3], mark: fn([Cell; 2], [u8; 2]) -> Option<Rule>) -> Vec<Rule> {
        let size = self.size;
        let edges = Cell::all(size).flat_map(|a| a.neighbours(size).filter(move |&b| b > a).map(move |b| [a, b]));
        let marked = |edge: [Cell; 2]| Some((edge, mark(edge, edge.map(|cell| self.digit(cell)))?));
        let mut marks: Vec<_> = edges.filter(|edge| !self.marked_edges.contains(edge)).filter_map(marked).collect();
        self.rng.shuffle(&mut marks);
        marks.truncate((marks.len() * self.by_density(shares)).div_ceil(100));
        marks.sort_by_key(|it| it.0);
        self.marked_edges.extend(marks.iter().map(|it| it.0));
        marks.into_iter().map(|it| it.1).collect()
    }

    fn draw_lines(&mut self, count: usize, draw: fn(&mut Self, Cell) -> Option<Line>) -> Vec<Rule> {
        let mut rules = Vec::new();
        for start in self.shuffled_cells() {
            if rules.len() < count
                && !self.lines.iter().any(|line| line.contains(&start))
                && let Some((line, rule)) = draw(self, start)
            {
                self.lines.push(line);
                rules.push(rule);
            }
        }
        rules
    }

    /// The cells that a line can go on to, by a king's move, in random order.
    fn onward(&mut self, line: &[Cell]) -> Vec<Cell> {
        let from = line[line.len() - 1];
        let mut cells: Vec<Cell> = (0..9).filter_map(|it| from.offset(it / 3 - 1, it % 3 - 1, self.size)).collect();
        cells.retain(|&to| {
            let across = [Cell::new(from.row, to.col), Cell::new(to.row, from.col)];
            let blocks = |other: &[Cell]| {
                other.contains(&to) || other.windows(2).any(|step| step == across || step == [across[1], across[0]])
            };
            !blocks(line) && !self.lines.iter().any(|other| blocks(other))
        });
        self.rng.shuffle(&mut cells);
        cells
    }

    /// Grows the line to a random length. `fits` judges it at each step, and is told when it has its full length.
    fn walk(
        &mut self,
        start: Cell,
        lengths: &[usize],
        fits: impl Fn(&Self, &[Cell], usize) -> bool,
    ) -> Option<Vec<Cell>> {
        let length = (*self.rng.pick(lengths)?).min(usize::from(self.size) / 2 + 2).min(usize::from(self.size) - 1);
        let mut line = vec![start];
        self.extend(&mut line, length, &fits).then_some(line)
    }

    fn extend(&mut self, line: &mut Vec<Cell>, length: usize, fits: &impl Fn(&Self, &[Cell], usize) -> bool) -> bool {
        line.len() == length
            || self.onward(line).into_iter().any(|next| {
                line.push(next);
                let done = fits(self, line, length) && self.extend(line, length, fits);
                line.truncate(line.len() - usize::from(!done));
                done
            })
    }

    fn thermometer(&mut self, start: Cell) -> Option<Line> {
        let cells =
            self.walk(start, &[3, 4, 4, 5, 6], |it, line, _| line.is_sorted_by(|&a, &b| it.digit(a) < it.digit(b)))?;
        Some((cells.clone(), Thermometer { cells }.into()))
    }

    fn arrow(&mut self, start: Cell) -> Option<Line> {
        let line = self.walk(start, &[3, 3, 4, 4], |it, line, length| {
            let (bulb, shaft) = (it.sum(&line[..1]), it.sum(&line[1..]));
            if line.len() == length { shaft == bulb } else { shaft < bulb }
        })?;
        Some((line.clone(), Arrow { bulb: vec![start], cells: line[1..].to_vec() }.into()))
    }

    fn renban(&mut self, start: Cell) -> Option<Line> {
        let cells = self.walk(start, &[3, 4, 4, 5], |it, line, length| {
            let (last, earlier) = (it.digit(line[line.len() - 1]), &line[..line.len() - 1]);
            earlier.iter().all(|&cell| (1..length).contains(&it.digit(cell).abs_diff(last).into()))
        })?;
        Some((cells.clone(), Renban { cells }.into()))
    }

    fn palindrome(&mut self, middle: Cell) -> Option<Line> {
        let mut cells = vec![middle];
        for _ in 0..3 {
            let grown = self.onward(&cells).into_iter().find_map(|end| {
                let mut line: Vec<Cell> = cells.iter().copied().chain([end]).rev().collect();
                let twin = self.onward(&line).into_iter().find(|&other| self.digit(other) == self.digit(end))?;
                line.push(twin);
                Some(line)
            });
            let Some(grown) = grown else { break };
            cells = grown;
        }
        (cells.len() >= if self.size < 6 { 3 } else { 5 }).then(|| (cells.clone(), Palindrome { cells }.into()))
    }
}

fn dot(cells: [Cell; 2], [a, b]: [u8; 2]) -> Option<Rule> {
    if a.max(b) == 2 * a.min(b) {
        Some(BlackDot { cells, ratio: 2 }.into())
    } else {
        (a.abs_diff(b) == 1).then(|| WhiteDot { cells, difference: 1 }.into())
    }
}

fn x_or_v(cells: [Cell; 2], [a, b]: [u8; 2]) -> Option<Rule> {
    [5, 10].contains(&(a + b)).then(|| Xv { cells, sum: a + b }.into())
}

fn sign([first, second]: [Cell; 2], [a, b]: [u8; 2]) -> Option<Rule> {
    Some(Inequality { cells: if a < b { [first, second] } else { [second, first] } }.into())
}

impl Family {
    /// Whether this family brings the rule.
    pub(super) fn brings(self, rule: &Rule) -> bool {
        self == match rule {
            Rule::Skyscraper(_) => Self::Skyscrapers,
            Rule::Diagonal(_) => Self::Diagonal,
            Rule::AntiKnight(_) => Self::AntiKnight,
            Rule::AntiKing(_) => Self::AntiKing,
            Rule::NonConsecutive(_) => Self::NonConsecutive,
            Rule::Killer(_) => Self::Killer,
            Rule::Thermometer(_) => Self::Thermo,
            Rule::Arrow(_) => Self::Arrow,
            Rule::WhiteDot(_) | Rule::BlackDot(_) => Self::Kropki,
            Rule::Xv(_) => Self::Xv,
            Rule::Inequality(_) => Self::Inequality,
            Rule::Renban(_) => Self::Renban,
            Rule::Palindrome(_) => Self::Palindrome,
            _ => return false,
        }
    }
}
