//! Simon Tatham's collection: the game IDs and saved games of Towers and Solo.

mod save;
mod solo;
mod towers;

pub(crate) use self::save::{is_save_line, read as read_save};
pub(crate) use self::towers::{places, write};
use crate::text::line::size_of;
use crate::{Error, Import};

/// An ID does not name its game, so one that does not fit may be sound.
const OTHER_GAMES: &str = "; of Simon Tatham's games, only Solo and Towers can be read";

/// The games that the shape of an ID tells apart.
#[derive(Clone, Copy)]
enum Shape {
    Towers,
    Solo,
    Keen,
    Unequal,
    /// A random seed, such as `6dh#123`.
    Seed,
}

/// The ID at the start of a text. A space may follow a separator inside it; any other starts a comment.
fn first_id(text: &str) -> String {
    let id = crate::detect::unwrapped(text).split(['\t', '"', ';', '\r', '\n']).next().unwrap_or_default();
    let id = id.replace(", ", ",").replace("/ ", "/").replace(": /", ":/");
    let id = if id.matches('/').count() > 3 { id.replacen(": ", ":", 1) } else { id };
    id.split(' ').next().unwrap_or_default().to_ascii_lowercase()
}

fn shape(id: &str) -> Option<Shape> {
    let (parameters, description) = id.split_once([':', '#'])?;
    if parameters.len() > 16 || !parameters.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return None;
    }
    let is_oblong = parameters.contains(['x', 'j']);
    if id[parameters.len()..].starts_with('#') {
        return if is_oblong || parameters.contains('d') { Some(Shape::Seed) } else { None };
    }
    let (first, rest) = description.split_once(',').unwrap_or((description, ""));
    let has_runs = first.contains(|it: char| it.is_ascii_lowercase() && it != 'x');
    // Such as `9x9:53..7…`, which is a label and a plain puzzle.
    let is_plain = first.is_empty() || size_of(first.len()).is_some() && (!has_runs || first.contains('.'));
    if is_oblong && !is_plain {
        Some(Shape::Solo)
    } else if first.contains('/') {
        Some(Shape::Towers)
    } else if has_runs && first.contains('_') && rest.starts_with(['a', 'm', 's', 'd']) {
        Some(Shape::Keen)
    } else if rest.contains(['u', 'd', 'l', 'r']) && rest.bytes().all(|it| b"0123456789udlr,".contains(&it)) {
        Some(Shape::Unequal)
    } else {
        None
    }
}

/// Whether text that starts with a digit is a game ID, or a seed for one.
pub(crate) fn is_id(text: &str) -> bool {
    text.bytes().take(17).any(|byte| matches!(byte, b':' | b'#')) && shape(&first_id(text)).is_some()
}

pub(crate) fn read(input: &str) -> Result<Import, Error> {
    let id = first_id(input);
    let (parameters, description) = id.split_once(':').unwrap_or_default();
    match shape(&id) {
        Some(Shape::Towers) => towers::read(parameters, description),
        Some(Shape::Solo) => solo::read(parameters, description),
        Some(Shape::Keen) => Err(other_game("Keen")),
        Some(Shape::Unequal) => Err(other_game("Unequal")),
        Some(Shape::Seed) => Err(seed()),
        None => Err(Error::new(format!("this is no game ID{OTHER_GAMES}"))),
    }
}

/// Reads an ID whose game is known, from a saved game or a link.
pub(crate) fn read_game(game: &str, id: &str) -> Result<Import, Error> {
    match (game.to_lowercase().as_str(), id.split_once(':')) {
        ("towers", Some((parameters, description))) => towers::read(parameters, description),
        ("solo", Some((parameters, description))) => solo::read(parameters, description),
        ("towers" | "solo", None) => Err(seed()),
        _ => Err(other_game(game)),
    }
}

fn seed() -> Error {
    Error::new("this is a random seed of one of Simon Tatham's games, not a game ID; copy the ID from Game > Specific")
}

fn other_game(name: &str) -> Error {
    Error::new(format!("this is a game of {}{OTHER_GAMES}", crate::json::quoted(name)))
}

/// A number for each cell, with 0 for none: a letter skips cells, and `_` parts two numbers.
fn read_numbers(mut text: &str, size: u8, what: &str) -> Result<Vec<u16>, Error> {
    let (mut numbers, cells) = (Vec::new(), usize::from(size).pow(2));
    while let Some(first) = text.chars().next()
        && numbers.len() <= cells
    {
        let figures = text.bytes().take_while(u8::is_ascii_digit).count();
        match first {
            '1'..='9' => numbers.push(text[..figures].parse().unwrap_or(u16::MAX)),
            'a'..='z' => numbers.resize(numbers.len() + usize::from(first as u8 - b'a') + 1, 0),
            '_' => {}
            _ => {
                return Err(Error::new(format!(
                    "{what} hold {first:?}; use numbers from 1, a to z and _{OTHER_GAMES}"
                )));
            }
        }
        text = &text[figures.max(1)..];
    }
    if numbers.len() != cells {
        let found = if numbers.len() > cells { "too many".to_owned() } else { numbers.len().to_string() };
        return Err(Error::new(format!("{what} cover {found} cells; size {size} has {cells}{OTHER_GAMES}")));
    }
    Ok(numbers)
}

fn read_givens(text: &str, size: u8, game: &str) -> Result<Vec<u8>, Error> {
    let numbers = read_numbers(text, size, &format!("the givens of the {game} ID"))?;
    match numbers.iter().find(|&&number| number > size.into()) {
        Some(number) => Err(Error::new(format!("a given is {number}; use 1 to {size}"))),
        None => Ok(numbers.into_iter().map(|number| number as u8).collect()),
    }
}
