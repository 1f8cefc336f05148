//! What reading a puzzle gives.

use levelwright_grid::{Document, Puzzle};

use crate::{Error, Format, Tally};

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
}

impl Import {
    pub(crate) fn exact(puzzle: Puzzle, format: Format) -> Self {
        Self { puzzle, format, warnings: Vec::new(), drawn: Vec::new() }
    }

    /// Validates a document from elsewhere. A stored solution that does not fit is a warning, since other tools let
    /// the rules text overrule their own constraints.
    pub(crate) fn foreign(mut document: Document, format: Format, mut warnings: Vec<String>) -> Result<Self, Error> {
        let (solution, fog) = (document.solution.take(), document.fog.take());
        let mut puzzle = Puzzle::new(document)?;
        let solution = solution.filter(|solution| {
            let fault = if solution.contains(&0) {
                Some("it has empty cells".to_owned())
            } else {
                puzzle.check(solution).first().map(ToString::to_string)
            };
            warnings.extend(fault.iter().map(|fault| format!("the stored solution was left out: {fault}")));
            fault.is_none()
        });
        if solution.is_some() {
            let mut document = puzzle.into_document();
            (document.solution, document.fog) = (solution, fog);
            puzzle = Puzzle::new(document)?;
        } else if fog.is_some() {
            warnings.push("the fog was left out: it needs a valid stored solution".to_owned());
        }
        Ok(Self { warnings, ..Self::exact(puzzle, format) })
    }
}
