//! Share fragments: `#puzzle=1.` and then our JSON, as zlib in URL-safe base64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use levelwright_grid::Puzzle;
use miniz_oxide::inflate::{self, TINFLStatus};

use crate::{Error, MAX_PUZZLE_BYTES, json};

pub(crate) const KEY: &str = "puzzle=";
const VERSION: &str = "1";

pub(crate) fn pack(puzzle: &Puzzle) -> String {
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(puzzle.to_json().as_bytes(), 9);
    format!("{VERSION}.{}", URL_SAFE_NO_PAD.encode(packed))
}

/// Whether a payload begins as ours do. Other sites also have links with `puzzle=`.
pub(crate) fn has_version(payload: &str) -> bool {
    payload.split_once('.').is_some_and(|(version, _)| version.parse::<u8>().is_ok())
        && payload.contains(char::is_alphabetic)
}

pub(crate) fn unpack(payload: &str) -> Result<Puzzle, Error> {
    match payload.split_once('.') {
        Some((VERSION, payload)) => Ok(Puzzle::from_json(&inflated(payload.trim_end_matches('.'), true)?)?),
        Some((version, _)) if version.parse::<u32>().is_ok_and(|version| version > 1) => {
            Err(Error::new(format!("the link has version {version}, which is newer; upgrade Levelwright")))
        }
        _ => Err(Error::damaged()),
    }
}

/// The text in a payload of base64, in either alphabet, that holds zlib or raw deflate.
pub(crate) fn inflated(payload: &str, zlib: bool) -> Result<String, Error> {
    let payload = payload.trim_end_matches('=').replace(['+', ' '], "-").replace('/', "_");
    let packed = URL_SAFE_NO_PAD.decode(payload).map_err(|_| Error::damaged())?;
    let inflate = if zlib { inflate::decompress_to_vec_zlib_with_limit } else { inflate::decompress_to_vec_with_limit };
    let bytes = inflate(&packed, MAX_PUZZLE_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => Error::too_large(),
        _ => Error::damaged(),
    })?;
    let text = String::from_utf8(bytes).map_err(|_| Error::damaged())?;
    json::check_count(&text).map(|()| text)
}
