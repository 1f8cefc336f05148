//! Puzzles in and out: other formats, and pictures.

use levelwright_grid::{Progress, Puzzle};
use levelwright_render::{Options, Scene};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::board::strays;
use crate::{Answer, parse, read, text, write};

const PNG_PIXELS: u32 = 2400;

/// A puzzle in any known format, with what became of each part of it. Entries that fill the grid are its answer, and
/// are never shown.
#[wasm_bindgen(js_name = importText)]
pub fn import_text(input: &str) -> Answer {
    let mut import = levelwright_formats::read(input).map_err(text)?;
    let puzzle = &import.puzzle;
    let filled: Vec<u8> =
        puzzle.givens.iter().zip(&puzzle.progress.values).map(|(given, entry)| given | entry).collect();
    let holds_answer = puzzle.is_solved_by(&filled) && !filled.is_empty() && strays(puzzle, &filled).is_empty();
    if holds_answer {
        let mut document = import.puzzle.into_document();
        (document.solution, document.progress) = (Some(filled), Progress::default());
        import.puzzle = Puzzle::new(document).map_err(text)?;
    }
    // By way of text, since `json!` would spell 0.3 as 0.30000001192092896.
    let puzzle: Value = read(&import.puzzle.to_json())?;
    write(&json!({"preview": import.preview(), "puzzle": puzzle}))
}

/// The drawings that look like clues.
#[wasm_bindgen]
pub fn lookalikes(document: &str) -> Answer {
    write(&levelwright_formats::lookalikes(&parse(document)?))
}

/// The puzzle in the named format, or what that format cannot hold.
#[wasm_bindgen(js_name = exportText)]
pub fn export_text(document: &str, format: &str) -> Answer {
    levelwright_formats::write(&parse(document)?, format.parse().map_err(text)?).map_err(text)
}

fn scene(document: &str) -> Result<Scene, String> {
    let mut options = Options::default();
    options.progress = true;
    Ok(Scene::new(&parse(document)?, &options))
}

/// The scene with the title and the rules.
fn sheet(document: &str) -> Result<Scene, String> {
    Ok(scene(document)?.with_words(&parse(document)?))
}

/// Small SVG, with the document's progress.
#[wasm_bindgen]
pub fn thumbnail(document: &str) -> Answer {
    Ok(scene(document)?.to_svg())
}

/// The characters of the picture that PNG and PDF show as empty boxes.
#[wasm_bindgen]
pub fn unprintable(document: &str) -> Answer {
    Ok(sheet(document)?.unprintable())
}

/// An `svg`, `png` or `pdf` file, with the document's progress. The last two carry its title and rules.
#[wasm_bindgen]
pub fn picture(document: &str, kind: &str) -> Result<Vec<u8>, String> {
    match kind {
        "svg" => Ok(scene(document)?.to_standalone_svg().into_bytes()),
        "png" => sheet(document)?.to_png(PNG_PIXELS).map_err(text),
        "pdf" => sheet(document)?.to_pdf().map_err(text),
        _ => Err(format!("there is no picture of the kind {kind:?}; use svg, png or pdf")),
    }
}
