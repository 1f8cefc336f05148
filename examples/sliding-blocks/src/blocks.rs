//! Blocks slide along their length on a 6x6 board. Block `A` lies across, and must reach the right edge.

use std::fmt;
use std::str::FromStr;

use levelwright::serde::{Deserialize, Serialize};
use levelwright::{Game, Outcome, Recipe, Rng};

const SIDE: usize = 6;
const EMPTY: u8 = b'.';

pub struct Blocks;

/// Six rows of six, with a capital letter for each block.
#[derive(Serialize, Deserialize)]
#[serde(crate = "levelwright::serde", deny_unknown_fields)]
pub struct Board {
    rows: Vec<String>,
}

#[derive(Deserialize)]
#[serde(crate = "levelwright::serde", deny_unknown_fields, default)]
pub struct Tuning {
    blocks: u8,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { blocks: 8 }
    }
}

type Cells = [u8; SIDE * SIDE];

/// Written `B+2`: block B goes two cells right or down.
#[derive(Clone)]
pub struct Slide {
    block: u8,
    by: i8,
}

impl Game for Blocks {
    type Board = Board;
    type State = Cells;
    type Move = Slide;
    type Tuning = Tuning;

    fn create(&self, recipe: &Recipe<Tuning>) -> Result<Board, String> {
        let mut rng = Rng::new(recipe.seed);
        let mut cells = [EMPTY; SIDE * SIDE];
        cells[2 * SIDE..][..2].fill(b'A');
        for block in (b'B'..).take(recipe.tuning.blocks.into()) {
            let spot = (0..50).find_map(|_| free_spot(&cells, &mut rng)).ok_or("with no room for every block")?;
            spot.into_iter().for_each(|cell| cells[cell] = block);
        }
        Ok(Board { rows: rows(&cells) })
    }

    /// Takes a block away, adds one, or does both.
    fn mutate(&self, board: &Board, recipe: &Recipe<Tuning>) -> Option<Board> {
        let (mut rng, mut cells) = (Rng::new(recipe.seed), self.start(board).ok()?);
        let change = rng.below(4);
        if change > 0 {
            let taken = *rng.pick(&cells).filter(|&&block| block != b'A')?;
            cells = cells.map(|block| if block == taken { EMPTY } else { block });
        }
        if change < 3 {
            let block = (b'B'..=b'Z').find(|block| !cells.contains(block))?;
            (0..50).find_map(|_| free_spot(&cells, &mut rng))?.into_iter().for_each(|cell| cells[cell] = block);
        }
        Some(Board { rows: rows(&cells) })
    }

    fn board_at(&self, _: &Board, cells: &Cells) -> Option<Board> {
        Some(Board { rows: rows(cells) })
    }

    fn measure(&self, board: &Board, line: &[Slide]) -> Vec<(&'static str, i64)> {
        let blocks = (b'A'..=b'Z').filter(|&block| board.rows.iter().any(|row| row.contains(block as char)));
        let cells = line.iter().map(|slide| i64::from(slide.by.abs())).sum();
        vec![("blocks", blocks.count() as i64), ("cells", cells)]
    }

    fn check_tuning(&self, tuning: &Tuning) -> Result<(), String> {
        if tuning.blocks <= 15 { Ok(()) } else { Err("`blocks` must be at most 15".to_owned()) }
    }

    fn start(&self, board: &Board) -> Result<Cells, String> {
        let cells = Cells::try_from(board.rows.concat().as_bytes()).ok();
        let cells = cells.filter(|cells| rows(cells) == board.rows).ok_or("it must have 6 rows of 6 cells")?;
        if let Some(&block) = cells.iter().find(|&&block| block != EMPTY && span(&cells, block).is_none()) {
            return Err(format!("`{}` must be a capital letter on a straight run of 2 or more cells", block as char));
        }
        span(&cells, b'A').filter(|span| span.step == 1).map(|_| cells).ok_or("block A must lie across".to_owned())
    }

    fn moves(&self, _: &Board, cells: &Cells) -> Vec<Slide> {
        let slides = |block| {
            span(cells, block).into_iter().flat_map(move |span| span.room(cells).map(move |by| Slide { block, by }))
        };
        (b'A'..=b'Z').filter(|block| cells.contains(block)).flat_map(slides).collect()
    }

    fn apply(&self, _: &Board, cells: &Cells, slide: &Slide) -> Result<Cells, String> {
        let span = span(cells, slide.block).ok_or("there is no such block")?;
        if !span.room(cells).any(|by| by == slide.by) {
            return Err("another block or the edge is in the way".to_owned());
        }
        let mut next = cells.map(|block| if block == slide.block { EMPTY } else { block });
        let first = span.first.wrapping_add_signed(isize::from(slide.by) * span.step as isize);
        (0..span.length).for_each(|offset| next[first + offset * span.step] = slide.block);
        Ok(next)
    }

    fn outcome(&self, _: &Board, cells: &Cells) -> Outcome {
        if way_out(cells).is_empty() { Outcome::Won } else { Outcome::Playing }
    }

    fn describe(&self, _: &Board, cells: &Cells) -> String {
        rows(cells).join("\n")
    }

    /// Each block across the way out must move, and then A must. Giving this is what selects IDA*.
    fn estimate(&self, _: &Board, cells: &Cells) -> Option<u32> {
        let way = way_out(cells);
        Some(way.chunk_by(PartialEq::eq).filter(|run| run[0] != EMPTY).count() as u32 + u32::from(!way.is_empty()))
    }

    /// Boards that differ by their letters, or by being upside down, are one puzzle.
    fn canonical(&self, board: &Board) -> Option<String> {
        let relettered = |text: String| {
            let mut seen = vec!['.', 'A'];
            let letter = |block: char| {
                seen.extend((!seen.contains(&block)).then_some(block));
                (b'@' + seen.iter().take_while(|&&known| known != block).count() as u8) as char
            };
            text.chars().map(letter).collect::<String>()
        };
        Some(relettered(board.rows.concat()).min(relettered(board.rows.iter().rev().cloned().collect())))
    }
}

/// Where a block lies: `length` cells from `first`, `step` apart.
#[derive(Clone, Copy)]
struct Span {
    first: usize,
    step: usize,
    length: usize,
}

fn span(cells: &Cells, block: u8) -> Option<Span> {
    let first = cells.iter().position(|&cell| cell == block).filter(|_| block.is_ascii_uppercase())?;
    let length = cells.iter().filter(|&&cell| cell == block).count();
    let fits = |span: &Span| {
        length >= 2 && span.lane() + length <= SIDE && (0..length).all(|n| cells[first + n * span.step] == block)
    };
    [1, SIDE].into_iter().map(|step| Span { first, step, length }).find(fits)
}

impl Span {
    /// How far along its row or column it starts.
    fn lane(&self) -> usize {
        self.first / self.step % SIDE
    }

    /// Every distance that it can slide.
    fn room(self, cells: &Cells) -> impl Iterator<Item = i8> {
        let Self { first, step, length } = self;
        let back = (1..=self.lane()).take_while(|n| cells[first - n * step] == EMPTY).count() as i8;
        let ahead = (length..SIDE - self.lane()).take_while(|n| cells[first + n * step] == EMPTY).count() as i8;
        (-back..=ahead).filter(|&by| by != 0)
    }
}

/// The cells between A and the right edge.
fn way_out(cells: &Cells) -> &[u8] {
    let nose = cells.iter().rposition(|&cell| cell == b'A').unwrap_or(0);
    &cells[nose + 1..(nose / SIDE + 1) * SIDE]
}

/// A random place for a block, if it is free and does not lie along A's row.
fn free_spot(cells: &Cells, rng: &mut Rng) -> Option<Vec<usize>> {
    let (length, is_across) = (2 + rng.below(4) / 3, rng.below(2) == 0);
    let (line, offset) = (rng.below(6), rng.below(7 - length));
    let cell = |along: u32| if is_across { line * 6 + along } else { along * 6 + line } as usize;
    let spot: Vec<usize> = (offset..offset + length).map(cell).collect();
    (!(is_across && line == 2) && spot.iter().all(|&cell| cells[cell] == EMPTY)).then_some(spot)
}

fn rows(cells: &Cells) -> Vec<String> {
    cells.chunks(SIDE).map(|row| String::from_utf8_lossy(row).into_owned()).collect()
}

impl fmt::Display for Slide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{:+}", self.block as char, self.by)
    }
}

impl FromStr for Slide {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (block, by) = text.split_at_checked(1).ok_or(())?;
        Ok(Self { block: block.as_bytes()[0], by: by.parse().map_err(drop)? })
    }
}
