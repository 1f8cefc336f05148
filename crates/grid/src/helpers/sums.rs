//! The ways to make a sum.

use serde::{Deserialize, Serialize};

use crate::exact::mask;
use crate::logic::words::digits_of;
use crate::logic::{Logic, Position};
use crate::rules::Rule;
use crate::{MAX_SIZE, Puzzle};

/// More than this many combinations are not listed.
const MOST_LISTED: usize = 5_000;
/// More than this many are not tried. Only long sums with repeats come near it.
const MOST_TRIED: u32 = 200_000;
/// The most digits that are tried in cells, where rivals keep repeats apart.
const MOST_SEATED: u32 = 2_000_000;
const TOO_MANY: &str = "there are too many combinations to list; exclude some digits, or use fewer cells";

/// A sum over some cells.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SumQuestion {
    /// The largest digit.
    pub size: u8,
    /// The number of cells, 16 at most.
    pub cells: u8,
    /// What they add up to.
    pub total: u16,
    /// Whether a digit may repeat.
    pub repeats: bool,
    /// Digits that must be there, each at least as often as it is listed.
    pub required: Vec<u8>,
    /// Digits that must not be there.
    pub excluded: Vec<u8>,
    /// The candidates of each cell. A missing mask, or 0, means any digit.
    pub positions: Vec<u16>,
    /// For each cell, the cells that may not hold its digit even where digits may repeat, with bit 0 for the first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[doc(hidden)]
    pub rivals: Vec<u16>,
    /// Combinations that the user has ruled out, with their digits in any order.
    pub eliminated: Vec<Vec<u8>>,
}

impl SumQuestion {
    /// So many different digits from 1 to `size` that add up to `total`.
    pub fn new(size: u8, cells: u8, total: u16) -> Self {
        Self { size, cells, total, ..Self::default() }
    }
}

/// The combinations of a sum, and what they leave for each cell.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SumAnswer {
    /// The combinations that fit the cells, each in rising order.
    pub combinations: Vec<Vec<u8>>,
    /// Those that would fit, but that the user has ruled out.
    pub eliminated: Vec<Vec<u8>>,
    /// The digits that each cell has in some combination.
    pub positions: Vec<u16>,
    /// The digits that every combination has.
    pub certain: Vec<u8>,
}

/// Lists the combinations, or says why the question is out of range.
pub fn sums(question: &SumQuestion) -> Result<SumAnswer, String> {
    let SumQuestion { size, cells, .. } = *question;
    if !(1..=MAX_SIZE).contains(&size) || !(1..=MAX_SIZE).contains(&cells) {
        return Err(format!("there are {cells} cells of digits up to {size}; both must be from 1 to {MAX_SIZE}"));
    }
    if let Some(digit) = question.required.iter().chain(&question.excluded).find(|it| !(1..=size).contains(it)) {
        return Err(format!("{digit} is not a digit here; use 1 to {size}"));
    }
    let allowed = question.excluded.iter().fold(mask::up_to(size.into()), |left, &it| left & !mask::of(it.into()));
    let position = |at| question.positions.get(at).filter(|&&it| it != 0).map_or(allowed, |it| it & allowed);
    let positions: Vec<u16> = (0..cells.into()).map(position).collect();
    let answer = SumAnswer { positions: vec![0; positions.len()], ..SumAnswer::default() };
    let mut search = Search { question, answer, tried: 0, seated: 0, positions };
    search.extend(&mut Vec::new(), search.positions.iter().fold(0, |all, it| all | it), question.total.into())?;
    if search.seated > MOST_SEATED {
        return Err(TOO_MANY.to_owned());
    }
    let mut answer = search.answer;
    let everywhere =
        |digit: &u8| !answer.combinations.is_empty() && answer.combinations.iter().all(|it| it.contains(digit));
    answer.certain = (1..=size).filter(everywhere).collect();
    Ok(answer)
}

/// The question that a Killer cage asks in this position, if the rule at `clue` is a true cage with a total.
pub fn cage(puzzle: &Puzzle, position: &Position, clue: usize) -> Option<SumQuestion> {
    let Rule::Killer(cage) = &puzzle.rules.get(clue).filter(|it| !it.negated)?.rule else { return None };
    let (grid, candidates) = (position.grid(puzzle), Logic::new(puzzle).candidates(position));
    let options = |at: usize| if grid[at] == 0 { candidates[at] } else { mask::of(grid[at].into()) };
    let positions: Vec<u16> = cage.cells.iter().map(|cell| options(cell.index(puzzle.size))).collect();
    // A mask of 0 would mean any digit, but here it means none.
    let excluded = if positions.contains(&0) { (1..=puzzle.size).collect() } else { Vec::new() };
    Some(SumQuestion { positions, excluded, ..SumQuestion::new(puzzle.size, cage.cells.len() as u8, cage.sum?) })
}

struct Search<'a> {
    question: &'a SumQuestion,
    positions: Vec<u16>,
    answer: SumAnswer,
    tried: u32,
    seated: u32,
}

impl Search<'_> {
    fn extend(&mut self, digits: &mut Vec<u8>, available: u16, left: i32) -> Result<(), String> {
        let missing = (self.positions.len() - digits.len()) as i32;
        if !(missing * mask::lowest(available)..=missing * mask::highest(available)).contains(&left) {
            return Ok(());
        }
        if missing == 0 {
            return self.consider(digits);
        }
        for digit in digits_of(available) {
            digits.push(digit);
            let spent = mask::up_to(usize::from(digit) - usize::from(self.question.repeats));
            self.extend(digits, available & !spent, left - i32::from(digit))?;
            digits.pop();
        }
        Ok(())
    }

    fn consider(&mut self, digits: &[u8]) -> Result<(), String> {
        self.tried += 1;
        if self.tried > MOST_TRIED || self.answer.combinations.len() == MOST_LISTED {
            return Err(TOO_MANY.to_owned());
        }
        let count = |digits: &[u8], digit: u8| digits.iter().filter(|&&it| it == digit).count();
        let includes = |part: &[u8]| part.iter().all(|&digit| count(part, digit) <= count(digits, digit));
        if !includes(&self.question.required) || !self.fits(digits, &self.positions.clone()) {
            return Ok(());
        }
        if self.question.eliminated.iter().any(|it| it.len() == digits.len() && includes(it)) {
            self.answer.eliminated.push(digits.to_vec());
            return Ok(());
        }
        let present = digits.iter().fold(0, |all, &digit| all | mask::of(digit.into()));
        for at in 0..self.positions.len() {
            for digit in mask::singles(self.positions[at] & present & !self.answer.positions[at]) {
                let mut fixed = self.positions.clone();
                fixed[at] = digit;
                self.answer.positions[at] |= if self.fits(digits, &fixed) { digit } else { 0 };
            }
        }
        self.answer.combinations.push(digits.to_vec());
        Ok(())
    }

    fn fits(&mut self, digits: &[u8], cells: &[u16]) -> bool {
        let has_rivals = self.question.repeats && self.question.rivals.iter().any(|&it| it != 0);
        can_seat(digits, cells) && (!has_rivals || self.can_seat_apart(digits, cells, mask::up_to(cells.len()), 0))
    }

    /// Whether rising digits can take the `free` cells with no repeat in rivals. `holders` have the first digit already.
    fn can_seat_apart(&mut self, digits: &[u8], cells: &[u16], free: u16, holders: u16) -> bool {
        let Some((&digit, rest)) = digits.split_first() else { return true };
        // Equal digits take their cells in order, so that each seating is tried once.
        for cell in mask::singles(free).filter(|&cell| cell > holders) {
            let at = mask::position(cell);
            self.seated = self.seated.saturating_add(1);
            let rivals = self.question.rivals.get(at).copied().unwrap_or(0);
            if self.seated > MOST_SEATED || cells[at] & mask::of(digit.into()) == 0 || rivals & holders != 0 {
                continue;
            }
            let holders = if rest.first() == Some(&digit) { holders | cell } else { 0 };
            if self.can_seat_apart(rest, cells, free ^ cell, holders) {
                return true;
            }
        }
        false
    }
}

/// Whether each digit can have a cell of its own, by augmenting paths.
fn can_seat(digits: &[u8], cells: &[u16]) -> bool {
    fn seat(digit: u16, cells: &[u16], seated: &mut [u16; 16], asked: &mut u16) -> bool {
        (0..cells.len()).any(|at| {
            if cells[at] & digit == 0 || *asked >> at & 1 != 0 {
                return false;
            }
            *asked |= 1 << at;
            let free = seated[at] == 0 || seat(seated[at], cells, seated, asked);
            seated[at] = if free { digit } else { seated[at] };
            free
        })
    }
    let mut seated = [0; 16];
    digits.iter().all(|&digit| seat(mask::of(digit.into()), cells, &mut seated, &mut 0))
}
