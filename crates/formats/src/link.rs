//! Links and their payloads. A link is only ever taken apart, never opened.

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::Value;

use crate::detect::{starts_with_any_case, unwrapped};
use crate::lz::{self, Fault};
use crate::{Error, Import, MAX_PUZZLE_BYTES};

/// How many layers of percent-encoding are undone.
const MAX_ESCAPE_LAYERS: usize = 4;
/// How many characters the search for collapsed slashes may decode in all.
const REPAIR_BUDGET: usize = 8 * MAX_PUZZLE_BYTES;

pub(crate) fn unsupported(tool: &str) -> Error {
    Error::new(format!("this is a {tool} puzzle, which cannot be read; export it as an f-puzzles link"))
}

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
    if ["#p=", "?p=", "&p="].iter().any(|key| link.contains(key)) {
        return Err(unsupported("Penpa+"));
    }
    let id = puzzle_id(&link);
    let id = id.split(['&', '#', '?']).next().unwrap_or(id);
    match ["fpuzzles", "fpuz", ""].iter().filter_map(|prefix| id.strip_prefix(prefix)).find(|it| it.starts_with("N4")) {
        Some(payload) => crate::fpuzzles::read(&unpack(payload)?),
        None if ["scl", "ctc", "scf"].iter().any(|prefix| id.starts_with(prefix)) => Err(unsupported("SudokuPad")),
        None => Err(short_link()),
    }
}

/// The part of a link that names or holds the puzzle.
fn puzzle_id(link: &str) -> &str {
    if let Some((_, id)) = ["?load=", "&load=", "?puzzleid=", "&puzzleid="].iter().find_map(|key| link.split_once(key))
    {
        return id;
    }
    if ["fpuz", "scl", "ctc", "N4"].iter().any(|start| starts_with_any_case(link, start)) {
        return link;
    }
    // The software that collapses `//` in a payload does so after the scheme too.
    let address = link.split_once(":/").map_or(link, |(_, rest)| rest.trim_start_matches('/'));
    let path = address.split_once('/').map_or("", |(_, path)| path);
    ["sudoku/", "webapp/"].iter().find_map(|folder| path.strip_prefix(folder)).unwrap_or(path)
}

/// Decompresses a payload to JSON, undoing the damage that URLs suffer.
fn unpack(payload: &str) -> Result<Value, Error> {
    let mut payload = payload.replace(' ', "+");
    let (mut units, mut budget) = (Vec::new(), REPAIR_BUDGET);
    let mut reached = match attempt(&payload, &mut units) {
        Ok(value) => return Ok(value),
        Err(_) if units.len() > MAX_PUZZLE_BYTES => return Err(Error::too_large()),
        Err(reached) => reached,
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
    Err(Error::new("the link's payload is damaged or cut short; copy the whole link again"))
}

/// The JSON in a payload, or else how many bytes of it were well formed.
fn attempt(payload: &str, units: &mut Vec<u16>) -> Result<Value, usize> {
    if lz::decode(payload, units) == Err(Fault::TooLarge) {
        return Err(0);
    }
    serde_json::from_str(&String::from_utf16_lossy(units)).map_err(|error| error.column())
}

pub(crate) fn fpuzzles(json: &str) -> String {
    let payload = lz_str::compress_to_base64(json);
    format!("https://www.f-puzzles.com/?load={}", utf8_percent_encode(payload.trim_end_matches('='), NON_ALPHANUMERIC))
}
