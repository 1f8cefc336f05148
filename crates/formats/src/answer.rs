//! A filled grid that is claimed as the answer to a puzzle.

use serde_json::Value;

use crate::{Alphabet, Error, Format, Import, arrays};

/// The most digits that an answer may have lost or gained, and still be taken for one.
const MAX_MISCOUNT: usize = 4;

/// The digits of what is plainly an answer for so many cells, but has a few too many or too few.
pub(crate) fn miscounted(text: &str, cells: usize) -> Option<Vec<u8>> {
    let is_near = (1..=MAX_MISCOUNT).contains(&text.len().abs_diff(cells));
    if is_near && text.bytes().all(|byte| matches!(byte, b'1'..=b'9')) {
        return Some(text.bytes().map(|byte| byte - b'0').collect());
    }
    None
}

impl Import {
    /// The digits of a grid that is written like this puzzle, as text or as lists. They may break any rule.
    #[doc(hidden)]
    pub fn read_answer(&self, grid: &Value) -> Result<Vec<u8>, Error> {
        if let Some(digits) = grid.as_str().and_then(|text| miscounted(text.trim(), self.puzzle.givens.len())) {
            return Ok(digits);
        }
        let grid = arrays::read(grid).map_err(|error| Error::new(error.message))?;
        let (size, found) = (self.puzzle.size, grid.puzzle.size);
        if found != size {
            return Err(Error::new(format!("it is {found}x{found}, and the puzzle is {size}x{size}")));
        }
        Ok(self.alphabet.digits_of(&grid.puzzle.givens, grid.alphabet))
    }

    /// The digits of what stands under this puzzle, if that is its answer: a full grid that keeps most of its givens.
    pub(crate) fn answer_in(&self, below: &Self) -> Option<Vec<u8>> {
        let givens = &self.puzzle.givens;
        let digits = self.alphabet.digits_of(&below.puzzle.givens, below.alphabet);
        let is_grid = below.format == Format::Text && below.answer.is_none() && digits.len() == givens.len();
        if !is_grid || digits.contains(&0) || !givens.contains(&0) {
            return None;
        }
        let count = givens.iter().filter(|&&given| given != 0).count();
        let kept = givens.iter().zip(&digits).filter(|(given, digit)| given == digit).count();
        // A puzzle with clues may have too few givens to tell by.
        if 2 * kept >= count || !self.puzzle.rules.is_empty() { Some(digits) } else { None }
    }

    pub(crate) fn with_answer(self, digits: Vec<u8>) -> Result<Self, Error> {
        self.edited(|document| document.solution = Some(digits))
    }
}

impl Alphabet {
    /// The digits of a grid in this alphabet that was read, on its own, as one in `read_as`.
    pub(crate) fn digits_of(self, grid: &[u8], read_as: Self) -> Vec<u8> {
        // With no other blank beside them, the zeros of a full grid in 0 to F are taken for blanks.
        let zeros = grid.iter().filter(|&&digit| digit == 0).count();
        let is_shifted = (self, read_as) == (Self::FromZero, Self::FromOne) && zeros * 8 < grid.len();
        grid.iter().map(|digit| digit + u8::from(is_shifted)).collect()
    }
}
