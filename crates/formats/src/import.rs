//! What reading a puzzle gives.

use levelwright_grid::{Document, Puzzle, digit_char};

use crate::{Error, Format, Tally};

/// How the warning about a wrong answer begins.
const ANSWER_LEFT_OUT: &str = "the stored solution was left out";

/// A puzzle that has been read. Its rules are enforced; its drawings and metadata are only kept.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Import {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The format that it came in.
    pub format: Format,
    /// Each thing in the input that the puzzle does not enforce or hold, by name.
    pub warnings: Vec<String>,
    /// What became of the source's own lists of drawings.
    #[doc(hidden)]
    pub drawn: Vec<Tally>,
    /// The answer that the source gives, right or wrong. Only a right one is also the puzzle's solution.
    #[doc(hidden)]
    pub answer: Option<Vec<u8>>,
    /// How the source writes its digits.
    #[doc(hidden)]
    pub alphabet: Alphabet,
}

/// How a source writes its digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alphabet {
    /// 1 to 9, then A to G.
    FromOne,
    /// 0 to F.
    FromZero,
}

impl Alphabet {
    /// The character for a digit that counts from 1.
    pub fn spell(self, digit: u8) -> char {
        match (self, digit) {
            (Self::FromOne, _) | (Self::FromZero, 0) => digit_char(digit),
            (Self::FromZero, 1) => '0',
            (Self::FromZero, _) => digit_char(digit - 1),
        }
    }
}

impl Import {
    pub(crate) fn exact(puzzle: Puzzle, format: Format) -> Self {
        let answer = puzzle.solution.clone();
        Self { puzzle, format, warnings: Vec::new(), drawn: Vec::new(), answer, alphabet: Alphabet::FromOne }
    }

    /// Validates a document from elsewhere. A stored solution that does not fit is a warning, since other tools let
    /// the rules text overrule their own constraints.
    pub(crate) fn foreign(mut document: Document, format: Format, mut warnings: Vec<String>) -> Result<Self, Error> {
        let (answer, fog) = (document.solution.take(), document.fog.take());
        let mut puzzle = Puzzle::new(document)?;
        if let Some(answer) = &answer {
            let empty = answer.iter().filter(|&&digit| digit == 0).count();
            if let Some(violation) = puzzle.check(answer).first() {
                warnings.push(format!("{ANSWER_LEFT_OUT}: {violation}"));
            } else if empty == answer.len() || empty > 0 && format == Format::Text {
                warnings.push(format!("{ANSWER_LEFT_OUT}: it has empty cells"));
            } else {
                if empty > 0 {
                    warnings.push(format!("the stored solution does not check {empty} of the cells"));
                }
                let mut document = puzzle.into_document();
                (document.solution, document.fog) = (Some(answer.clone()), fog.clone());
                puzzle = Puzzle::new(document)?;
            }
        }
        if fog.is_some() && puzzle.fog.is_none() {
            warnings.push("the fog was left out: it needs a valid stored solution".to_owned());
        }
        Ok(Self { warnings, answer, ..Self::exact(puzzle, format) })
    }

    /// The same import after a change to its document, which is validated again.
    pub(crate) fn edited(self, change: impl FnOnce(&mut Document)) -> Result<Self, Error> {
        let mut document = self.puzzle.into_document();
        change(&mut document);
        let mut edited = Self::foreign(document, self.format, self.warnings)?;
        edited.warnings.dedup();
        Ok(Self { drawn: self.drawn, alphabet: self.alphabet, answer: edited.answer.take().or(self.answer), ..edited })
    }

    /// The warnings, for a caller that judges the answer itself.
    #[doc(hidden)]
    pub fn warnings_besides_the_answer(&self) -> Vec<String> {
        self.warnings.iter().filter(|warning| !warning.starts_with(ANSWER_LEFT_OUT)).cloned().collect()
    }
}
