//! The standard drawing of every rule.

use std::collections::BTreeMap;

use super::outline;
use super::pen::{DARK_GREY, GREY, INK, Pen, WHITE, centre, heading, mean, moved, rgb};
use crate::rules::*;
use crate::{Cell, Colour, Drawing, Layer, Point, Puzzle, Regions, Shape, digit_char};

const TINTS: [u32; 6] = [0x7fb2e5, 0xf2b96b, 0x8fd19e, 0xe58fb8, 0xb49fe0, 0xd6d36a];
const HAIRLINE: (Colour, f32) = (INK, 0.02);

/// The drawings of each of a puzzle's rules, in their order. Clues that would coincide are moved apart, and a false
/// clue carries a red cross. A rule of the whole grid, such as anti-knight, has none. A cage's lines are meant to be
/// dashed.
pub fn figures(puzzle: &Puzzle) -> Vec<Vec<Drawing>> {
    let mut sheet = Sheet { puzzle, taken: BTreeMap::new(), cages: Vec::new(), clones: 0, regions: 0 };
    // A little killer must stay on its diagonal, so the other outside clues make way for it.
    for clue in &puzzle.rules {
        if let Rule::LittleKiller(it) = &clue.rule {
            sheet.taken.insert(key(little_killer_place(it).0), 1);
        }
    }
    let figures = puzzle.rules.iter().map(|clue| {
        let mut pen = Pen { drawings: Vec::new(), layer: Layer::Under };
        let badge = sheet.draw(&clue.rule, &mut pen);
        if clue.negated {
            cross(badge.unwrap_or_else(|| beside(&clue.rule.cells(puzzle), &clue.rule)), pen.over());
        }
        pen.drawings
    });
    figures.collect()
}

/// What has been drawn so far, as far as later clues must avoid it.
struct Sheet<'a> {
    puzzle: &'a Puzzle,
    taken: BTreeMap<[i16; 2], u8>,
    cages: Vec<(&'a [Cell], u8)>,
    clones: usize,
    regions: usize,
}

fn key(point: Point) -> [i16; 2] {
    point.map(|coordinate| (coordinate * 16.0).round() as i16)
}

impl<'a> Sheet<'a> {
    /// How many clues were already at this point, up to a few.
    fn claim(&mut self, point: Point) -> f32 {
        let count = self.taken.entry(key(point)).or_default();
        *count = count.saturating_add(1);
        f32::from((*count - 1).min(4))
    }

    /// Draws a rule. Gives the place for its cross, if that is not beside its first cell.
    fn draw(&mut self, rule: &'a Rule, pen: &mut Pen) -> Option<Point> {
        let size = self.puzzle.size;
        match rule {
            Rule::DisjointGroups(_) | Rule::AntiKnight(_) | Rule::AntiKing(_) => {}
            Rule::NonConsecutive(_) | Rule::NegativeRatio(_) | Rule::NegativeXv(_) => {}
            Rule::ExtraRegion(it) => {
                pen.shade(&it.cells, rgb(TINTS[self.regions % TINTS.len()]));
                self.regions += 1;
            }
            Rule::Diagonal(it) => {
                let far = f32::from(size);
                let (start, end) = if it.slope == Slope::Rising { (far, 0.0) } else { (0.0, far) };
                pen.line(vec![[0.0, start], [far, end]], rgb(0x34bbe6), 0.035);
            }
            Rule::Killer(it) => self.cage(it, pen.over()),
            Rule::Clones(it) => self.clone_pair(it, pen),
            Rule::Quadruple(it) => return Some(quadruple(mean(&it.cells), &it.digits, pen.over())),
            Rule::Minimum(it) => self.extreme(it.cell, false, pen),
            Rule::Maximum(it) => self.extreme(it.cell, true, pen),
            Rule::Odd(it) => pen.disc(centre(it.cell), 0.36, GREY, None),
            Rule::Even(it) => pen.block(centre(it.cell), 0.7, 0.7, GREY),
            Rule::Thermometer(it) => {
                pen.path(&it.cells, GREY, 0.3);
                pen.disc(centre(it.cells[0]), 0.4, GREY, None);
            }
            Rule::Arrow(it) => arrow(it, pen),
            Rule::Renban(it) => pen.path(&it.cells, rgb(0xe39df0), 0.2),
            Rule::Palindrome(it) => pen.path(&it.cells, rgb(0xbdbdbd), 0.2),
            Rule::Between(it) => barbell(&it.cells, DARK_GREY, pen),
            Rule::Whispers(it) => {
                pen.path(&it.cells, rgb(0x7fe07f), 0.17);
                if it.gap != size.div_ceil(2) {
                    let at = mean(&it.cells[..2]);
                    pen.over().disc(at, 0.15, WHITE, Some((rgb(0x3fa63f), 0.03)));
                    pen.text(at, it.gap, 0.2, INK);
                }
            }
            Rule::RegionSum(it) => pen.path(&it.cells, rgb(0x6fd3ff), 0.15),
            Rule::Modular(it) => pen.path(&it.cells, rgb(0x4cbfb4), 0.13),
            Rule::Entropic(it) => pen.path(&it.cells, rgb(0xffc49c), 0.15),
            Rule::Zipper(it) => {
                pen.path(&it.cells, rgb(0xb9a6ea), 0.13);
                pen.disc(mean(&it.cells[(it.cells.len() - 1) / 2..=it.cells.len() / 2]), 0.2, rgb(0xb9a6ea), None);
            }
            Rule::DoubleArrow(it) => barbell(&it.cells, rgb(0xc54b8b), pen),
            Rule::WhiteDot(it) => return Some(self.dot(it.cells, (it.difference, 1), [WHITE, INK], pen.over())),
            Rule::BlackDot(it) => return Some(self.dot(it.cells, (it.ratio, 2), [INK, WHITE], pen.over())),
            Rule::Xv(it) => {
                let (at, badge) = self.edge(it.cells);
                pen.over().disc(at, 0.16, WHITE, None);
                pen.text(at, if it.sum == 5 { "V" } else { "X" }, 0.34, INK);
                return Some(badge);
            }
            Rule::Inequality(it) => {
                let (at, badge) = self.edge(it.cells);
                let to_smaller = heading(centre(it.cells[1]), centre(it.cells[0]));
                // A ring tells a sign that points down from a V.
                let has_xv = self.puzzle.rules.iter().any(|clue| matches!(clue.rule, Rule::Xv(_)));
                pen.over().disc(at, 0.18, WHITE, has_xv.then_some(HAIRLINE));
                pen.chevron(moved(at, to_smaller, 0.08), to_smaller, 0.13, 0.1, 0.035);
                return Some(badge);
            }
            Rule::XSum(it) => {
                let at = self.outside(it.side, it.line);
                pen.over().disc(at, 0.36, WHITE, Some(HAIRLINE));
                return Some(outside_number(at, it.sum, 0.38, pen));
            }
            Rule::Skyscraper(it) => {
                let centre = self.outside(it.side, it.line);
                // In Skyscrapers itself the clues are bare. Among Sudoku clues, a bare number is a sandwich.
                let sandwiches = || self.puzzle.rules.iter().any(|clue| matches!(clue.rule, Rule::Sandwich(_)));
                if self.puzzle.regions != Regions::None || sandwiches() {
                    let tower = Shape::Rectangle { centre, width: 0.56, height: 0.72, rounding: 0.0, angle: 0.0 };
                    pen.over().shape(tower, Some(WHITE), Some(HAIRLINE));
                }
                return Some(outside_number(centre, it.count.into(), 0.46, pen.over()));
            }
            Rule::Sandwich(it) => {
                return Some(outside_number(self.outside(it.side, it.line), it.sum, 0.46, pen.over()));
            }
            Rule::LittleKiller(it) => return Some(self.little_killer(it, pen.over())),
            Rule::RowIndexer(it) => indexer(it.cell, "R", 0x7cc77c, -0.34, pen),
            Rule::ColumnIndexer(it) => indexer(it.cell, "C", 0xe08585, 0.0, pen),
            Rule::BoxIndexer(it) => indexer(it.cell, "B", 0x8c8ce0, 0.34, pen),
        }
        None
    }

    fn cage(&mut self, cage: &'a Killer, pen: &mut Pen) {
        let overlaps = |depth: &u8| {
            self.cages.iter().any(|(other, at)| at == depth && other.iter().any(|cell| cage.cells.contains(cell)))
        };
        let depth = (0..3).find(|depth| !overlaps(depth)).unwrap_or(3);
        self.cages.push((&cage.cells, depth));
        let inset = 0.09 + 0.06 * f32::from(depth);
        for points in outline(&cage.cells, inset) {
            pen.line(points, INK, 0.02);
        }
        if let (Some(sum), Some(&first)) = (cage.sum, cage.cells.iter().min()) {
            let corner = moved(centre(first), [-1.0, -1.0], 0.46);
            let width = 0.03 + 0.175 * sum.to_string().len() as f32;
            let at = [corner[0] + width / 2.0 + 0.4 * self.claim(corner), corner[1] + 0.135];
            pen.block(at, width, 0.27, WHITE);
            pen.text(at, sum, 0.31, INK);
        }
    }

    fn clone_pair(&mut self, pair: &Clones, pen: &mut Pen) {
        let shift = |(a, b): (&Cell, &Cell)| (a.row.wrapping_sub(b.row), a.col.wrapping_sub(b.col));
        let shifts: Vec<_> = pair.cells.iter().zip(&pair.copy).map(shift).collect();
        let letter = char::from(b'a' + (self.clones % 26) as u8);
        for cells in [&pair.cells, &pair.copy] {
            pen.shade(cells, rgb(TINTS[TINTS.len() - 1 - self.clones % TINTS.len()]));
            for (number, &cell) in (1..).zip(cells) {
                // A turned or mirrored copy says which cell matches which.
                let slid = shifts.iter().all(|shift| *shift == shifts[0]);
                let label = if slid { letter.to_string() } else { format!("{letter}{number}") };
                let corner = moved(centre(cell), [0.29, -0.33], 1.0);
                pen.text(moved(corner, [0.0, 0.2], self.claim(corner)), label, 0.2, INK);
            }
        }
        self.clones += 1;
    }

    fn extreme(&self, cell: Cell, greatest: bool, pen: &mut Pen) {
        pen.shade(&[cell], rgb(0xa0a0a0));
        let shares_mark = |other: Cell| {
            self.puzzle.rules.iter().any(|clue| match &clue.rule {
                Rule::Maximum(it) => greatest && it.cell == other,
                Rule::Minimum(it) => !greatest && it.cell == other,
                _ => false,
            })
        };
        for other in cell.neighbours(self.puzzle.size).filter(|&other| !shares_mark(other)) {
            let out = heading(centre(cell), centre(other));
            let (reach, way) = if greatest { (0.44, out) } else { (0.35, out.map(|step| -step)) };
            pen.chevron(moved(centre(cell), out, reach), way, 0.09, 0.11, 0.025);
        }
    }

    /// The place of a mark on an edge, and of its cross.
    fn edge(&mut self, cells: [Cell; 2]) -> (Point, Point) {
        let [x, y] = heading(centre(cells[0]), centre(cells[1]));
        let slot = [0.0, 0.3, -0.3][self.claim(mean(&cells)) as usize % 3];
        let at = moved(mean(&cells), [y.abs(), x.abs()], slot);
        (at, moved(at, [1.0, -1.0], 0.18))
    }

    fn dot(&mut self, cells: [Cell; 2], (value, usual): (u8, u8), [fill, ink]: [Colour; 2], pen: &mut Pen) -> Point {
        let (at, badge) = self.edge(cells);
        pen.disc(at, if value == usual { 0.12 } else { 0.15 }, fill, Some(HAIRLINE));
        if value != usual {
            pen.text(at, value, 0.21, ink);
        }
        badge
    }

    fn outside(&mut self, side: Side, line: u8) -> Point {
        let cells = side.cells(line, self.puzzle.size);
        let out = heading(centre(cells[1]), centre(cells[0]));
        let at = moved(centre(cells[0]), out, 1.0);
        moved(at, out, 0.85 * self.claim(at))
    }

    fn little_killer(&self, clue: &LittleKiller, pen: &mut Pen) -> Point {
        let (at, step) = little_killer_place(clue);
        let shared = self.puzzle.rules.iter().any(|other| {
            matches!(&other.rule, Rule::LittleKiller(it) if it.start != clue.start && little_killer_place(it).0 == at)
        });
        let (size, reach) = if shared { (0.3, 0.1) } else { (0.4, -0.04) };
        let along_edge = (0.0..f32::from(self.puzzle.size)).contains(&at[0]);
        let apart = if along_edge { [step[0], 0.0] } else { [0.0, step[1]] };
        let label = moved(moved(at, step, reach), apart, if shared { 0.12 } else { 0.0 });
        let points = vec![moved(at, step, 0.25), moved(at, step, 0.44)];
        pen.shape(Shape::Line { points, head: 0.14 }, None, Some((INK, 0.03)));
        pen.text(label, clue.sum, size, INK);
        moved(at, step, -0.32)
    }
}

/// The outside cell of a little killer, and the step from there into the grid.
fn little_killer_place(clue: &LittleKiller) -> (Point, Point) {
    let (down, right) = clue.direction.step();
    let step = [right.into(), down.into()];
    (moved(centre(clue.start), step, -1.0), step)
}

fn outside_number(at: Point, number: u16, size: f32, pen: &mut Pen) -> Point {
    pen.text(at, number, if number > 99 { size * 0.8 } else { size }, INK);
    moved(at, [1.0, -1.0], 0.33)
}

fn quadruple(at: Point, digits: &[u8], pen: &mut Pen) -> Point {
    pen.disc(at, 0.28, WHITE, Some(HAIRLINE));
    let rows = digits.len().div_ceil(2) as f32;
    for (row, pair) in digits.chunks(2).enumerate() {
        let text: Vec<String> = pair.iter().map(|&digit| digit_char(digit).to_string()).collect();
        pen.text([at[0], at[1] + (row as f32 - (rows - 1.0) / 2.0) * 0.21], text.join(" "), 0.22, INK);
    }
    moved(at, [1.0, -1.0], 0.26)
}

fn arrow(arrow: &Arrow, pen: &mut Pen) {
    let first = arrow.cells[0];
    let distance = |cell: &&Cell| cell.row.abs_diff(first.row) + cell.col.abs_diff(first.col);
    let root = arrow.bulb.iter().min_by_key(distance).copied().unwrap_or(first);
    let mut points: Vec<Point> = [root].iter().chain(&arrow.cells).copied().map(centre).collect();
    let last = points.len() - 1;
    points[last] = moved(points[last], heading(points[last - 1], points[last]), 0.12);
    points[0] = moved(points[0], heading(points[0], points[1]), 0.4);
    pen.shape(Shape::Line { points, head: 0.26 }, None, Some((DARK_GREY, 0.055)));
    let mut bulb = arrow.bulb.clone();
    bulb.sort();
    let (start, end) = (centre(bulb[0]), centre(bulb[bulb.len() - 1]));
    let (width, height) = ((end[0] - start[0]).abs() + 0.8, end[1] - start[1] + 0.8);
    if bulb.len() == 1 {
        pen.disc(start, 0.4, WHITE, Some((DARK_GREY, 0.055)));
    } else if bulb.windows(2).all(|pair| pair[0].borders(pair[1])) && width.min(height) < 1.0 {
        let pill = Shape::Rectangle { centre: mean(&bulb), width, height, rounding: 0.4, angle: 0.0 };
        pen.shape(pill, Some(WHITE), Some((DARK_GREY, 0.055)));
    } else {
        pen.path(&bulb, DARK_GREY, 0.855);
        pen.path(&bulb, WHITE, 0.745);
    }
}

/// A thin line with a circle at each end.
fn barbell(cells: &[Cell], colour: Colour, pen: &mut Pen) {
    pen.path(cells, colour, 0.055);
    for end in [cells[0], cells[cells.len() - 1]] {
        pen.disc(centre(end), 0.39, WHITE, Some((colour, 0.055)));
    }
}

fn indexer(cell: Cell, letter: &str, tint: u32, across: f32, pen: &mut Pen) {
    pen.shade(&[cell], rgb(tint));
    pen.text(moved(centre(cell), [across, 0.36], 1.0), letter, 0.2, INK);
}

/// Where a cross goes: on the last step of a line, or else in a corner of the clue's first cell.
fn beside(cells: &[Cell], rule: &Rule) -> Point {
    match rule {
        Rule::Killer(_) | Rule::Clones(_) => {
            moved(centre(cells.iter().min().copied().unwrap_or(cells[0])), [1.0; 2], 0.3)
        }
        Rule::RowIndexer(RowIndexer { cell })
        | Rule::ColumnIndexer(ColumnIndexer { cell })
        | Rule::BoxIndexer(BoxIndexer { cell })
        | Rule::Minimum(Minimum { cell })
        | Rule::Maximum(Maximum { cell })
        | Rule::Odd(Odd { cell })
        | Rule::Even(Even { cell }) => moved(centre(*cell), [1.0, -1.0], 0.32),
        _ => mean(&cells[cells.len().saturating_sub(2)..]),
    }
}

fn cross(at: Point, pen: &mut Pen) {
    pen.disc(at, 0.11, rgb(0xc62828), None);
    for step in [[1.0, 1.0], [1.0, -1.0]] {
        pen.line(vec![moved(at, step, -0.045), moved(at, step, 0.045)], WHITE, 0.03);
    }
}
