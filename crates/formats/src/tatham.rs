//! Game IDs of Towers: `N:clues` or `N:clues,givens`.

use levelwright_grid::rules::{Rule, Side, Skyscraper};
use levelwright_grid::{Document, MAX_SIZE, MIN_SIZE, Puzzle, Regions};

use crate::error::clue_name;
use crate::{Error, Format, Import};

/// Whether text that starts with a digit is a game ID, or a seed for one such as `6dh#123`.
pub(crate) fn is_id(head: &[u8], text: &str) -> bool {
    head.contains(&b':') && text.contains('/') || head.contains(&b'#') && head.contains(&b'd')
}

pub(crate) fn read(input: &str) -> Result<Import, Error> {
    let id = crate::detect::unwrapped(input).split(['\t', '"', ';', '\r', '\n']).next().unwrap_or_default();
    // A space may follow a separator inside the ID; any other starts a comment.
    let id = id.replace(", ", ",").replace("/ ", "/").replace(": ", ":").to_ascii_lowercase();
    let Some((parameters, description)) = id.split(' ').next().and_then(|id| id.split_once(':')) else {
        return Err(Error::new("this is a Towers random seed, not a game ID; copy the ID from Game > Specific"));
    };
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
            "the Towers ID has {found} clue fields; size {size} needs {wanted}, split by /"
        )));
    }
    let mut document = Document::new(size, Regions::None);
    for ((side, line), clue) in places(size).zip(clues).filter(|(_, clue)| !clue.is_empty()) {
        let place = format!("the {} clue of {} {line}", side.name(), side.line_name());
        document.add(Skyscraper { side, line, count: height(clue, size, &place)? });
    }
    if let Some(givens) = fields.next().filter(|givens| !givens.is_empty()) {
        document.givens = read_givens(givens, size)?;
    }
    Import::foreign(document, Format::Tatham, Vec::new())
}

fn places(size: u8) -> impl Iterator<Item = (Side, u8)> {
    Side::ALL.into_iter().flat_map(move |side| (1..=size).map(move |line| (side, line)))
}

fn height(text: &str, size: u8, what: &str) -> Result<u8, Error> {
    let height = text.parse().ok().filter(|height| (1..=size).contains(height));
    height.ok_or_else(|| Error::new(format!("{what} is \"{text:.12}\"; use 1 to {size}")))
}

fn read_givens(mut text: &str, size: u8) -> Result<Vec<u8>, Error> {
    let (mut givens, cells) = (Vec::new(), usize::from(size).pow(2));
    while let Some(first) = text.chars().next().filter(|_| givens.len() <= cells) {
        let figures = text.bytes().take_while(u8::is_ascii_digit).count();
        match first {
            '0'..='9' => givens.push(height(&text[..figures], size, "a given")?),
            'a'..='z' => givens.resize(givens.len() + usize::from(first as u8 - b'a') + 1, 0),
            '_' => {}
            _ => {
                return Err(Error::new(format!("the givens of a Towers ID hold {first:?}; use numbers, a to z and _")));
            }
        }
        text = &text[figures.max(1)..];
    }
    if givens.len() != cells {
        let found = if givens.len() > cells { "too many".to_owned() } else { givens.len().to_string() };
        return Err(Error::new(format!("the givens of the Towers ID cover {found} cells; size {size} has {cells}")));
    }
    Ok(givens)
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
