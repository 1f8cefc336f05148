//! The example puzzles, and the pictures and books made of them.

use std::path::{Path, PathBuf};

use levelwright_grid::Puzzle;
use levelwright_grid::exact::{Options, solve};
use levelwright_grid::rules::KINDS;

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn examples() -> Vec<(PathBuf, Puzzle)> {
    let files = std::fs::read_dir(repository().join("examples/puzzles")).unwrap().map(|file| file.unwrap().path());
    let mut files: Vec<PathBuf> = files.filter(|path| path.extension().is_some_and(|it| it == "json")).collect();
    files.sort();
    files
        .into_iter()
        .map(|path| (path.clone(), Puzzle::from_json(&std::fs::read_to_string(path).unwrap()).unwrap()))
        .collect()
}

#[test]
fn the_examples_are_unique_and_use_every_rule() {
    let examples = examples();
    for (path, puzzle) in &examples {
        let outcome = solve(puzzle, &Options::default());
        assert!(outcome.unique().is_some() && outcome.unique() == puzzle.solution.as_deref(), "{}", path.display());
    }
    let clues = || examples.iter().flat_map(|(_, puzzle)| &puzzle.rules);
    for kind in KINDS {
        assert!(clues().any(|clue| clue.rule.kind() == *kind), "no example uses {}", kind.id);
    }
    assert!(
        examples.len() >= 14 && clues().any(|clue| clue.negated) && examples.iter().any(|(_, it)| it.fog.is_some())
    );
}

#[cfg(feature = "print")]
mod print {
    use std::fs;
    use std::process::{Command, Output};

    use super::*;

    fn run(folder: &Path, line: &str) -> Output {
        Command::new(env!("CARGO_BIN_EXE_levelwright")).args(line.split(' ')).current_dir(folder).output().unwrap()
    }

    fn pages(pdf: &Path) -> usize {
        let text = String::from_utf8_lossy(&fs::read(pdf).unwrap()).replace(' ', "");
        assert!(text.contains("/FontFile"), "the font is embedded");
        text.matches("/Type/Page").count() - text.matches("/Type/Pages").count()
    }

    fn folder_with(count: usize, last_line: &str) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        let lines: Vec<String> = examples().iter().take(count).map(|(_, puzzle)| puzzle.to_json() + "\n").collect();
        fs::write(folder.path().join("some.jsonl"), lines.concat() + last_line).unwrap();
        folder
    }

    #[test]
    fn the_gallery_is_current() {
        for (path, _) in examples() {
            let name = path.file_stem().unwrap().to_string_lossy();
            let line = format!("puzzle render examples/puzzles/{name}.json");
            let stored = fs::read(repository().join(format!("docs/gallery/{name}.svg"))).unwrap_or_default();
            assert!(
                run(&repository(), &line).stdout == stored,
                "run `cargo xtask {line} --out docs/gallery/{name}.svg`"
            );
        }
    }

    #[test]
    fn pictures_are_numbered_and_a_bad_puzzle_stops_no_other() {
        let folder = folder_with(2, "{\"size\":99}");
        for (kind, magic) in [("png", &b"\x89PNG"[..]), ("pdf", b"%PDF"), ("svg", b"<svg")] {
            let output =
                run(folder.path(), &format!("puzzle render some.jsonl --solution --pixels 200 --out new/p.{kind}"));
            assert_eq!(output.status.code(), Some(2));
            assert!(String::from_utf8_lossy(&output.stderr).contains("some.jsonl, line 3"));
            assert!(fs::read(folder.path().join(format!("new/p-2.{kind}"))).unwrap().starts_with(magic));
        }
        assert_eq!(run(folder.path(), "book some.jsonl").status.code(), Some(2));
        assert!(!folder.path().join("book.pdf").exists());
    }

    #[test]
    fn a_book_has_its_pages_and_its_answers() {
        let folder = folder_with(7, "");
        for (flags, expected) in
            [("--paper a4", 3), ("--paper Letter --per-page 2", 5), ("--per-page 1 --no-answers", 7)]
        {
            assert!(run(folder.path(), &format!("book some.jsonl {flags}")).status.success());
            assert_eq!(pages(&folder.path().join("book.pdf")), expected, "{flags}");
        }
    }

    #[test]
    fn only_games_of_grid_puzzles_make_books() {
        let printed = run(&repository(), "book skyline --pack 1 --out -");
        assert!(printed.status.success() && printed.stdout.starts_with(b"%PDF"));
        let refused = run(&repository(), "book pig --out -");
        assert!(
            refused.stdout.is_empty()
                && String::from_utf8_lossy(&refused.stderr).contains("not a game of grid puzzles")
        );
    }
}
