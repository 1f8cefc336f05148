//! Real f-puzzles, SudokuPad and Penpa+ links: what each imports as, and that exports bring it back.

use anyhow::{Context, Result, ensure};
use levelwright_formats::{Format, Import, read, write};
use levelwright_grid::digit_char;
use levelwright_render::{Options, Scene};
use serde_json::Value;

use super::grid::expect;

/// Keys in the corpus that name a rule which is not modelled.
const NOT_MODELLED: [&str; 4] = ["slowthermometer", "nabner", "givenPencilMarks", "triggereffect"];

pub(super) fn check(line: &str) -> Result<()> {
    let row: Value = serde_json::from_str(line)?;
    let import = match read(row["input"].as_str().context("no input")?) {
        Err(_) if row["in_scope"] == false => return Ok(()),
        import => import?,
    };
    let constraints = row["constraints"].as_array().context("no constraints")?;
    let unmodelled: Vec<&str> = NOT_MODELLED.into_iter().filter(|&key| constraints.contains(&key.into())).collect();
    let warns_of = |words: &str| import.warnings.iter().any(|warning| warning.contains(words));
    for key in &unmodelled {
        ensure!(warns_of(key), "no warning names {key}");
    }
    match row["solutions"].as_str() {
        None => ensure!(!import.warnings.is_empty(), "it was neither refused nor warned about"),
        Some(verdict) if unmodelled.iter().all(|&key| key == "triggereffect") => {
            expect(&import.puzzle, verdict, row.get("solution"))?;
        }
        Some(_) => {}
    }
    if row["format"] != "fpuzzles" && row.get("not_machine_readable").is_some() {
        ensure!(warns_of("only drawn") || warns_of("only in the rules text"), "no warning of unenforced rules");
    }
    if row["stated_solution_fits"] == true {
        let stored: Option<String> =
            import.puzzle.solution.as_ref().map(|it| it.iter().copied().map(digit_char).collect());
        ensure!(
            stored.is_none_or(|it| row["stated_solution"] == it) && !warns_of("solution was left out"),
            "wrong stored solution"
        );
    }
    counts(&row, &import)?;
    round_trips(&import)
}

fn counts(row: &Value, import: &Import) -> Result<()> {
    for (key, digits) in [("givens", &import.puzzle.givens), ("progress_digits", &import.puzzle.progress.values)] {
        let found = digits.iter().filter(|&&digit| digit != 0).count();
        ensure!(row.get(key).is_none_or(|stated| *stated == found), "expected {} {key}, found {found}", row[key]);
    }
    for name in ["lines", "arrows", "underlays", "overlays"].into_iter().filter(|_| row.get("drawings").is_some()) {
        let tally = import.drawn.iter().find(|tally| tally.name == name);
        let (kept, left_out) = tally.map_or((0, 0), |tally| (tally.kept as u64, tally.left_out as u64));
        let stated = row["drawings"][name].as_u64().unwrap_or(0);
        ensure!(kept + left_out == stated, "expected {stated} {name}, kept {kept} and left out {left_out}");
        let has_paths = row["note"].as_str().is_some_and(|note| note.contains("SVG path"));
        let is_named = import.warnings.iter().any(|warning| warning.contains("SVG path"));
        ensure!(left_out == 0 || has_paths && is_named, "{left_out} {name} were left out");
    }
    Ok(())
}

fn round_trips(Import { puzzle, format: source, .. }: &Import) -> Result<()> {
    ensure!(!Scene::new(puzzle, &Options::default()).to_svg().contains("NaN"), "its picture is malformed");
    for format in [Format::Json, Format::Share, Format::Scl, Format::SclJson] {
        ensure!(read(&write(puzzle, format)?)?.puzzle == *puzzle, "a trip through {format} changes the puzzle");
    }
    let again = match write(puzzle, Format::Fpuzzles) {
        Err(refusal) if *source != Format::Fpuzzles && refusal.message.contains("among the drawings") => return Ok(()),
        link => read(&link?)?.puzzle,
    };
    ensure!(again.identity() == puzzle.identity(), "a trip through fpuzzles changes the puzzle");
    ensure!(again.drawings.len() == puzzle.drawings.len(), "a trip through fpuzzles changes the drawings");
    Ok(())
}
