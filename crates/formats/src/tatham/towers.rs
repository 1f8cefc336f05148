//! Game IDs of Towers: `N:clues` or `N:clues,givens`.

use levelwright_grid::rules::{Rule, Side, Skyscraper};
use levelwright_grid::{Document, MAX_SIZE, MIN_SIZE, Puzzle, Regions};

use super::OTHER_GAMES;
use crate::error::clue_name;
use crate::{Error, Format, Import};

pub(super) fn read(parameters: &str, description: &str) -> Result<Import, Error> {
    let size = parameters.split('d').next().and_then(|size| size.parse().ok());
    let size = size.filter(|size| (MIN_SIZE..=MAX_SIZE).contains(size)).ok_or_else(|| {
        Error::new(format!("a Towers ID starts with a size from {MIN_SIZE} to {MAX_SIZE}, not {parameters:?}"))
    })?;
    let mut fields = description.split(',');
    let clues: Vec<&str> = fields.next().unwrap_or_default().split('/').collect();
    let wanted = 4 * usize::from(size);
    if clues.len() != wanted {
        let found = clues.len();
        return Err(Error::new(format!(
            "the Towers ID has {found} clue fields; size {size} needs {wanted}, split by /{OTHER_GAMES}"
        )));
    }
    let mut document = Document::new(size, Regions::None);
    for ((side, line), clue) in places(size).zip(clues).filter(|(_, clue)| !clue.is_empty()) {
        let place = format!("the {} clue of {} {line}", side.name(), side.line_name());
        document.add(Skyscraper { side, line, count: height(clue, size, &place)? });
    }
    if let Some(givens) = fields.next().filter(|givens| !givens.is_empty()) {
        document.givens = super::read_givens(givens, size, "Towers")?;
    }
    Import::foreign(document, Format::Tatham, Vec::new())
}

/// Where the clues stand, in the order that most programs list them.
pub(crate) fn places(size: u8) -> impl Iterator<Item = (Side, u8)> {
    Side::ALL.into_iter().flat_map(move |side| (1..=size).map(move |line| (side, line)))
}

fn height(text: &str, size: u8, what: &str) -> Result<u8, Error> {
    let height = text.parse().ok().filter(|height| (1..=size).contains(height));
    height.ok_or_else(|| Error::new(format!("{what} is \"{text:.12}\"; use 1 to {size}")))
}

pub(crate) fn write(puzzle: &Puzzle) -> Result<String, Error> {
    let mut losses = Vec::new();
    losses.extend((puzzle.regions != Regions::None).then(|| "regions".to_owned()));
    losses.extend(puzzle.fog.iter().map(|_| "fog".to_owned()));
    let mut counts = std::collections::BTreeMap::new();
    for clue in &puzzle.rules {
        match &clue.rule {
            Rule::Skyscraper(it) if !clue.negated => {
                if counts.insert((it.side, it.line), it.count).is_some_and(|other| other != it.count) {
                    losses.push("two skyscraper clues in one place".to_owned());
                }
            }
            _ => losses.push(clue_name(clue)),
        }
    }
    Error::refuse(Format::Tatham, losses)?;
    let clues: Vec<String> =
        places(puzzle.size).map(|at| counts.get(&at).map_or(String::new(), u8::to_string)).collect();
    let mut id = format!("{}:{}", puzzle.size, clues.join("/"));
    if puzzle.givens.iter().any(|&given| given != 0) {
        id.push(',');
        for run in puzzle.givens.chunk_by(|a, b| (*a == 0) == (*b == 0)) {
            if run[0] == 0 {
                id.extend(run.chunks(26).map(|blanks| char::from(b'a' + blanks.len() as u8 - 1)));
            } else {
                id += &run.iter().map(u8::to_string).collect::<Vec<_>>().join("_");
            }
        }
    }
    Ok(id)
}
