use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::digits::is_blank;
use crate::rules::validate::inside;
use crate::{Cell, Document, FORMAT, MAX_SIZE, MIN_SIZE};

const MAX_RULES: usize = 2_000;
const MAX_DRAWINGS: usize = 10_000;
const MAX_METADATA_BYTES: usize = 100_000;

/// A [`Document`] that has been validated. It reads as one, through `Deref`.
///
/// Valid means well formed, not solvable: clashing givens make a valid puzzle with no solution.
///
/// ```
/// use levelwright_grid::Puzzle;
///
/// let puzzle = Puzzle::from_json(r#"{"size":4,"regions":"boxes","givens":["1..1","....","....","...."]}"#)?;
/// assert_eq!(puzzle.check(&puzzle.givens).len(), 1, "a 1 repeats in the first row");
///
/// let mut document = puzzle.into_document();
/// document.givens[3] = 7;
/// assert_eq!(Puzzle::new(document).unwrap_err().place, "givens");
/// # Ok::<(), levelwright_grid::Invalid>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Document")]
pub struct Puzzle(Document);

/// Why a document is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Invalid {
    /// The part at fault, such as `givens` or `rule 3 (killer)`.
    pub place: String,
    /// What is wrong, and how to mend it.
    pub message: String,
}

impl Invalid {
    fn at(place: impl fmt::Display) -> impl FnOnce(String) -> Self {
        move |message| Self { place: place.to_string(), message }
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.message)
    }
}

impl std::error::Error for Invalid {}

impl Puzzle {
    /// Validates a document. Region numbers and notes are put in order, and missing givens become an empty grid.
    pub fn new(mut document: Document) -> Result<Self, Invalid> {
        check_format(document.format.into())?;
        let size = document.size;
        if !(MIN_SIZE..=MAX_SIZE).contains(&size) {
            return Err(Invalid::at("size")(format!("{size} is not supported; use {MIN_SIZE} to {MAX_SIZE}")));
        }
        document.regions.normalise(size).map_err(Invalid::at("regions"))?;
        if document.givens.is_empty() {
            document.givens = vec![0; usize::from(size).pow(2)];
        }
        check_digits(&document.givens, size).map_err(Invalid::at("givens"))?;
        check_limit(document.rules.len(), MAX_RULES, "rules")?;
        for (number, clue) in (1..).zip(&document.rules) {
            clue.validate(&document).map_err(Invalid::at(format_args!("rule {number} ({})", clue.rule.kind().id)))?;
        }
        check_limit(document.metadata.text_bytes(), MAX_METADATA_BYTES, "bytes of metadata")?;
        check_limit(document.drawings.len(), MAX_DRAWINGS, "drawings")?;
        for (number, drawing) in (1..).zip(&document.drawings) {
            drawing.validate().map_err(Invalid::at(format_args!("drawing {number}")))?;
        }
        normalise_progress(&mut document).map_err(Invalid::at("progress"))?;
        let puzzle = Self(document);
        puzzle.check_solution().map_err(Invalid::at("solution"))?;
        puzzle.check_fog().map_err(Invalid::at("fog"))?;
        Ok(puzzle)
    }

    /// Reads and validates a JSON document. One from a later release is refused as that, whatever else it holds.
    pub fn from_json(text: &str) -> Result<Self, Invalid> {
        #[derive(Deserialize)]
        struct Version {
            format: u64,
        }
        let text = text.trim_start_matches('\u{feff}');
        match serde_json::from_str(text) {
            Ok(document) => Self::new(document),
            Err(error) => {
                serde_json::from_str(text).map_or(Ok(()), |version: Version| check_format(version.format))?;
                Err(Invalid::at("puzzle JSON")(error.to_string()))
            }
        }
    }

    /// The document as compact JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a document has only string keys")
    }

    /// Gives the document back for editing.
    pub fn into_document(self) -> Document {
        self.0
    }

    /// What makes this puzzle the puzzle that it is: size, regions, givens, fog, and the rules in a fixed order.
    /// Metadata, drawings, the solution, progress and the format number are left out.
    pub fn identity(&self) -> Value {
        let mut bare = Document::new(self.size, self.regions.clone());
        bare.givens.clone_from(&self.givens);
        bare.fog.clone_from(&self.fog);
        bare.rules.clone_from(&self.rules);
        bare.rules.sort_by_cached_key(|clue| serde_json::to_string(clue).ok());
        let mut identity = serde_json::to_value(bare).expect("a document has only string keys");
        if let Some(members) = identity.as_object_mut() {
            members.retain(|key, _| key != "format");
        }
        identity
    }

    /// The JSON Schema of the document.
    #[doc(hidden)]
    pub fn schema() -> Value {
        schemars::schema_for!(Document).to_value()
    }

    fn check_solution(&self) -> Result<(), String> {
        let Some(solution) = &self.solution else { return Ok(()) };
        check_digits(solution, self.size)?;
        if is_blank(solution) {
            return Err("every cell is empty; fill it in, or leave the solution out".to_owned());
        }
        self.check(solution).first().map_or(Ok(()), |violation| Err(format!("it breaks a rule: {violation}")))
    }

    fn check_fog(&self) -> Result<(), String> {
        let Some(fog) = &self.fog else { return Ok(()) };
        if fog.radius > 1 {
            return Err(format!("the radius is {}; use 0 or 1", fog.radius));
        }
        if self.solution.is_none() {
            return Err("only correct digits clear fog, so the puzzle needs a stored solution; add one".to_owned());
        }
        inside(&fog.lights, self.size)
    }
}

/// Refuses a `format` that this release does not read.
pub fn check_format(format: u64) -> Result<(), Invalid> {
    match format {
        0 => Err(Invalid::at("format")(format!("there is no format 0; write {FORMAT}"))),
        _ if format > FORMAT.into() => Err(Invalid::at("format")(format!(
            "{format} is newer than this release reads ({FORMAT}); upgrade Levelwright"
        ))),
        _ => Ok(()),
    }
}

fn check_limit(count: usize, limit: usize, what: &str) -> Result<(), Invalid> {
    if count > limit {
        Err(Invalid::at("puzzle")(format!("it has {count} {what}; the limit is {limit}")))
    } else {
        Ok(())
    }
}

fn check_digits(digits: &[u8], size: u8) -> Result<(), String> {
    let cells = usize::from(size).pow(2);
    if digits.len() != cells {
        return Err(format!("has {} cells, but size {size} needs {cells}", digits.len()));
    }
    match digits.iter().position(|&digit| digit > size) {
        Some(index) => Err(format!("{} holds {}; digits run from 1 to {size}", Cell::at(index, size), digits[index])),
        None => Ok(()),
    }
}

fn normalise_progress(document: &mut Document) -> Result<(), String> {
    let Document { progress, givens, size, .. } = document;
    if is_blank(&progress.values) {
        progress.values.clear();
    } else {
        check_digits(&progress.values, *size)?;
    }
    if let Some(index) = progress.values.iter().zip(givens).position(|(&value, given)| value != 0 && *given != 0) {
        return Err(format!("{} is a given, so it cannot hold an entry; clear the entry", Cell::at(index, *size)));
    }
    progress.normalise_notes(*size)
}

impl Deref for Puzzle {
    type Target = Document;

    fn deref(&self) -> &Document {
        &self.0
    }
}

impl TryFrom<Document> for Puzzle {
    type Error = Invalid;

    fn try_from(document: Document) -> Result<Self, Invalid> {
        Self::new(document)
    }
}

impl JsonSchema for Puzzle {
    fn schema_name() -> Cow<'static, str> {
        "Puzzle".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Document::json_schema(generator)
    }
}
