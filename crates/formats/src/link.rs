//! Links and their payloads. A link is only ever taken apart, never opened.

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::Value;

use crate::detect::{starts_with_any_case, unwrapped};
use crate::lz::{self, Fault};
use crate::notations::Notation;
use crate::scl::shortened;
use crate::{Error, Format, Import, MAX_PUZZLE_BYTES, fpuzzles, json, penpa, puzzlink, scl, share, tatham, text};

/// What may stand before a payload. The content, not the prefix, tells which format it is.
const PREFIXES: [&str; 5] = ["fpuzzles", "fpuz", "scl", "ctc", ""];
/// How many layers of percent-encoding are undone.
const MAX_ESCAPE_LAYERS: usize = 4;
/// How many characters the search for collapsed slashes may decode in all.
const REPAIR_BUDGET: usize = 8 * MAX_PUZZLE_BYTES;

/// Sites whose links may only name a puzzle that they keep.
const SHORT_LINK_HOSTS: [&str; 6] = ["sudokupad", "crackingthecryptic", "f-puzzles", "tinyurl.com", "bit.ly", "git.io"];
/// Anything longer is taken for a payload, and not for the name of a puzzle or a page.
const LONGEST_NAME: usize = 80;

fn short_link() -> Error {
    Error::new(
        "this link holds no puzzle, only the name of one on a server, and links are never fetched; \
         open it in a browser and export the long link",
    )
}

pub(crate) fn read(input: &str) -> Result<Import, Error> {
    let mut link = unwrapped(input).replace(['\r', '\n', '\t'], "");
    for _ in 0..MAX_ESCAPE_LAYERS {
        link = percent_decode_str(&link).decode_utf8_lossy().into_owned();
    }
    let parameter = |key: &str| link.split(['?', '#', '&']).find_map(|pair| pair.strip_prefix(key));
    if let Some(payload) = parameter(share::KEY)
        && share::has_version(payload)
    {
        return Ok(Import::exact(share::unpack(payload)?, Format::Share));
    }
    match parameter("p=") {
        Some(elsewhere) if elsewhere.starts_with("http") => return Err(short_link()),
        Some(payload) if parameter("m=").is_some() || link.contains("penpa") || payload.len() > LONGEST_NAME => {
            return penpa::read(payload, parameter("a="));
        }
        _ => {}
    }
    let id = puzzle_id(&link);
    let id = id.split(['&', '#', '?']).next().unwrap_or(id);
    match PREFIXES.iter().filter_map(|prefix| id.strip_prefix(prefix)).find(|it| it.starts_with("N4")).map(unpack) {
        Some(Ok(json)) if json.get("grid").is_some() => fpuzzles::read(&json),
        Some(json) => scl::read(&json?, Format::Scl),
        None if id.starts_with("scf") => Err(Error::new(
            "SudokuPad's compact scf form cannot be read; share the puzzle as an scl link, or as its 81 digits",
        )),
        None => read_other(&link, id),
    }
}

/// Reads a link to any other site, or says what is known of it.
fn read_other(link: &str, id: &str) -> Result<Import, Error> {
    if let Some(query) = puzzlink::Query::of(link) {
        return query.read();
    }
    if let Some((page, game_id)) = link.split_once(".html#")
        && page.contains("puzzles/")
        && game_id.starts_with(|it: char| it.is_ascii_digit())
    {
        return tatham::read_game(page.rsplit('/').next().unwrap_or(page), game_id);
    }
    let address = link.split_once(":/").map_or(link, |(_, rest)| rest.trim_start_matches('/'));
    let host = address.split(['/', '?', '#']).next().unwrap_or_default().to_lowercase();
    for part in address.split(['/', '?', '#', '&', '=']) {
        if let Some(notation) = Notation::of(part) {
            return notation.read(part);
        }
        if part.len() == 81 && part.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.')) {
            let warning = "the link's 81 digits were read as classic Sudoku, and the rest of it was left out";
            return Import::foreign(text::read_packed(part)?, Format::Text, vec![warning.to_owned()]);
        }
    }
    if host.contains("sudokumaker") {
        return Err(Error::new(
            "Sudoku Maker's links cannot be read; export the puzzle from there as a SudokuPad link",
        ));
    }
    if link.contains("?load=") || link.contains("#puzzle=") || link.starts_with(share::KEY) {
        return Err(Error::damaged());
    }
    if SHORT_LINK_HOSTS.iter().any(|known| host.contains(known)) && id.len() <= LONGEST_NAME {
        return Err(short_link());
    }
    Err(Error::new(format!(
        "this link to {} is in no form that can be read, and links are never fetched; give the puzzle as its digits, \
         or as a long link of SudokuPad, f-puzzles, Penpa+ or puzz.link",
        json::quoted(&host)
    )))
}

/// The part of a link that names or holds the puzzle.
fn puzzle_id(link: &str) -> &str {
    if let Some((_, id)) = ["?load=", "&load=", "?puzzleid=", "&puzzleid="].iter().find_map(|key| link.split_once(key))
    {
        return id;
    }
    if ["fpuz", "scl", "ctc", "scf", "N4"].iter().any(|start| starts_with_any_case(link, start)) {
        return link;
    }
    // The software that collapses `//` in a payload does so after the scheme too.
    let address = link.split_once(":/").map_or(link, |(_, rest)| rest.trim_start_matches('/'));
    let path = address.split_once('/').map_or("", |(_, path)| path);
    ["sudoku/", "webapp/", "puzzle/"].iter().find_map(|folder| path.strip_prefix(folder)).unwrap_or(path)
}

/// Decompresses a payload to JSON, undoing the damage that URLs suffer.
fn unpack(payload: &str) -> Result<Value, Error> {
    let mut payload = payload.replace(' ', "+");
    let (mut units, mut budget) = (Vec::new(), REPAIR_BUDGET);
    let mut reached = match attempt(&payload, &mut units) {
        Ok(value) => return Ok(value),
        Err(_) if units.len() > MAX_PUZZLE_BYTES => return Err(Error::too_large()),
        Err(reached) => json::check_count(&String::from_utf16_lossy(&units)).map(|()| reached)?,
    };
    // Some software collapses `//`. Double whichever slash carries the JSON furthest, for as long as one does.
    'repair: loop {
        let mut best = None;
        for (slash, _) in payload.match_indices('/') {
            let mended = format!("{}/{}", &payload[..slash], &payload[slash..]);
            match attempt(&mended, &mut units) {
                Ok(value) => return Ok(value),
                Err(further) if further > reached => (reached, best) = (further, Some(mended)),
                Err(_) => {}
            }
            let Some(left) = budget.checked_sub(payload.len() * 8 + units.len()) else { break 'repair };
            budget = left;
        }
        let Some(mended) = best else { break };
        payload = mended;
    }
    Err(Error::damaged())
}

/// The JSON in a payload, or else how many bytes of it were well formed.
fn attempt(payload: &str, units: &mut Vec<u16>) -> Result<Value, usize> {
    if lz::decode(payload, units) == Err(Fault::TooLarge) {
        return Err(0);
    }
    let text = String::from_utf16_lossy(units);
    json::check_count(&text).map_err(|_| 0usize)?;
    if shortened::begins(&text) {
        shortened::parse(&text).map_err(|(reached, _)| reached)
    } else {
        serde_json::from_str(&text).map_err(|error| error.column())
    }
}

/// A link that holds this JSON, escaped so that no software damages it.
pub(crate) fn write(start: &str, json: &str) -> String {
    let payload = lz_str::compress_to_base64(json);
    format!("{start}{}", utf8_percent_encode(payload.trim_end_matches('='), NON_ALPHANUMERIC))
}
