//! The formats of other games and solvers, answers under puzzles, and refusals that give the true reason.
//!
//! `PROPTEST_CASES` runs more cases of damage than the usual few hundred.

mod support;

use levelwright_formats::{Format, MAX_PUZZLE_BYTES, read, write};
use levelwright_grid::exact::{Options, solve};
use levelwright_grid::{Cell, Regions};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

use self::support::{lines_of, read_file};

const LINE: &str = "1.3..6.8..5.7.91.3..........3.5..8.1..7.9.2..8.1.3..6.3..6.8..2.7.9.2..59.2.4..7.";
const SMALL: &str = "1..4.4.2..4.4..1";
const SOLVED: &str = "1234341221434321";
const SAVE: &str = "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nVERSION :1:1\nGAME    :4:Solo\n\
    PARAMS  :3:3x3\nCPARAMS :3:2x2\nDESC    :17:1b4a4a2b4a4b1\nNSTATES :1:5\nSTATEPOS:1:4\n\
    MOVE    :6:R1,0,2\nMOVE    :6:P2,0,3\nMOVE    :6:R0,1,3\nMOVE    :6:R0,2,2\n";

fn rows(cells: &str) -> Vec<&str> {
    let size = cells.len().isqrt();
    (0..size).map(|row| &cells[row * size..][..size]).collect()
}

fn apart(cells: &str, separator: &str) -> String {
    cells.chars().map(String::from).collect::<Vec<_>>().join(separator)
}

fn opensudoku(games: &[&str]) -> String {
    let games: String = games.iter().map(|data| format!("<game state='1'\n data='{data}'/>\n")).collect();
    format!(
        "<?xml version=\"1.0\"?>\n<opensudoku><!-- <game data='1'/> -->\n<folder name='A &amp; B'>\n{games}</folder></opensudoku>"
    )
}

/// Forms of `LINE`. Its third row is empty.
fn forms() -> Vec<String> {
    let numbers: Vec<Vec<u32>> =
        rows(LINE).iter().map(|row| row.chars().map(|it| it.to_digit(10).unwrap_or(0)).collect()).collect();
    let cell = |it: char| if it == '.' { "0|-|1|".to_owned() } else { format!("{it}|-|0|") };
    let boxed = |spell: &dyn Fn(&str) -> String, between: &str| {
        let rows: Vec<String> = rows(LINE).iter().map(|row| spell(&row.replace('.', " "))).collect();
        format!("╔═══╤═══╗\n{}\n╚═══╧═══╝", rows.join(between))
    };
    vec![
        json!({ "id": 1, "Board": numbers }).to_string(),
        json!({ "grid": numbers.concat() }).to_string().replace('0', "null"),
        json!({ "puzzle": rows(LINE) }).to_string(),
        json!({ "size": 9, "regions": "boxes", "givens": numbers }).to_string(),
        opensudoku(&[&LINE.replace('.', "0")]),
        opensudoku(&[&format!("version: 1&#10;{}", LINE.chars().map(cell).collect::<String>())]),
        format!("https://puzz.link/p?sudoku/9/9/{}", LINE.replace('.', "g")),
        format!("https://example.com/sudoku.htm?bd={LINE}"),
        format!("3x3:{}", apart(LINE, "_").replace('.', "a")),
        format!("9x9:{LINE}"),
        format!("12:{LINE} rated 3/5"),
        format!(":0000:x:1+2{}:::", &LINE[2..]),
        format!("{} 0.41234567890123456", apart(&LINE.replace('.', "0"), " ")),
        format!("{}\t3", apart(LINE, " ")),
        format!("{}\nRating: 7.2", rows(LINE).join("\n")),
        format!("{},hard", apart(LINE, ",").replace('.', "")),
        boxed(&|row| format!("║ {} ║", apart(row, " │ ")), "\n╟───┼───╢\n"),
        boxed(
            &|row| format!("│ {} │ {} │ {} │", apart(&row[..3], " "), apart(&row[3..6], " "), apart(&row[6..], " ")),
            "\n",
        ),
    ]
}

#[test]
fn every_form_reads_alone_and_twice_in_a_file() {
    for form in forms() {
        assert_eq!(read(&form).and_then(|it| write(&it.puzzle, Format::Text)).as_deref(), Ok(LINE), "{form}");
        assert_eq!(lines_of(&format!("{form}\n{form}\n")), [LINE, LINE], "{form}");
    }
    assert_eq!(lines_of(&format!("{}\n7.2\n", rows(LINE).join("\n")).repeat(2)), [LINE, LINE]);
    assert!(lines_of(&format!("{} 3", apart(LINE, " ")))[0].contains("82 cells"), "one more digit may be a slip");
}

#[test]
fn under_a_header_a_row_that_has_lost_its_puzzle_is_no_title() {
    let lines = lines_of(&format!("Set,,\n,,\nname,puzzle,rating\nOne,#N/A,1\nTwo,{LINE},2\nThree,,3\nTotal,,6"));
    assert!(lines.len() == 3 && lines[0].starts_with("line 4: ") && lines[2].starts_with("line 6: "), "{lines:?}");
    assert_eq!(lines[1], LINE);
}

#[test]
fn a_row_of_units_and_a_sum_of_puzzles_are_no_puzzles() {
    let sum = "202700050075610704058000600001098704060220387028505300805800130044600020000022406";
    for units in [",-,-", "(text),(81 cells),(stars)"] {
        assert_eq!(lines_of(&format!("name,puzzle,rating\n{units}\nOne,{LINE},1\nTotal,{sum},3")), [LINE]);
    }
    assert_eq!(lines_of(&format!("name,puzzle\nSum,{}", LINE.replace('.', "0"))), [LINE]);
}

#[test]
fn a_bad_game_in_xml_names_its_line_and_spares_the_rest() {
    let lines = lines_of(&opensudoku(&[LINE, &LINE[1..], LINE]));
    assert!(lines[0] == LINE && lines[1].starts_with("line 7: the puzzle has 80") && lines[2] == LINE, "{lines:?}");
    assert!(lines_of(&opensudoku(&vec![LINE; MAX_PUZZLE_BYTES / 81]))[0].contains("over the limit of 2 MiB"));
    assert!(read(&format!("<opensudoku>{}", "<a>".repeat(500_000))).unwrap_err().message.contains("no <game"));
}

#[test]
fn solo_has_oblong_boxes_diagonals_jigsaws_and_cages() {
    assert_eq!(read("2x3:1zi").unwrap().puzzle.regions, Regions::Boxes);
    assert_eq!(read("3x2:1zi").unwrap().puzzle.region_of(Cell::new(2, 1)), Some(0));
    assert_eq!(read("2x2xdb:1o").unwrap().puzzle.rules.len(), 2);
    assert_eq!(read("4j:1o,abbbbbbba").unwrap().puzzle.regions, Regions::Boxes);
    let killer = read("2x2k:p,aa_aa__a___aa_aa_,3a7a7a3a3a7a7a3a");
    assert!(killer.unwrap_err().message.contains("do not cover"));
    // Eight dominoes: every edge along a row is open but the middle one, and every edge down a column is a wall.
    let killer = read("2x2k:p,abbba____________,3a7a7a3a3a7a7a3a").unwrap().puzzle;
    assert_eq!(json!(killer.rules[1]), json!({ "type": "killer", "cells": ["r1c3", "r1c4"], "sum": 7 }));
    assert!(killer.rules.len() == 8 && killer.is_solved_by(&read(SOLVED).unwrap().puzzle.givens));
    let link = "https://example.com/puzzles/js/solo.html#2x2%3A1b4a4a2b4a4b1";
    assert_eq!(lines_of(link), [SMALL]);
}

#[test]
fn a_saved_game_keeps_the_moves_that_were_not_undone() {
    assert_eq!(lines_of(&format!("{SAVE}\n{SAVE}{LINE}")), [SMALL, SMALL, LINE]);
    let puzzle = read(SAVE).unwrap().puzzle;
    assert_eq!(puzzle.progress.values[..9], [0, 2, 0, 0, 3, 0, 0, 0, 0]);
    assert_eq!(puzzle.progress.centre[&Cell::new(0, 2)], [3]);
}

#[test]
fn skyscrapers_read_alike_from_every_source() {
    let expected = read("4:/1/2///////3//3///2/,a4n").unwrap().puzzle;
    let mut grid = [0; 16];
    grid[1] = 4;
    let sides = json!({ "top": [0, 1, 2, 0], "bottom": [0, 0, 0, 0], "left": [0, 3, 0, 3], "right": [0, 0, 2, null] });
    for form in ["pzv.jp/p.html?building/4/4/g12l3g3h2gg4t", &json!({ "clues": sides, "grid": grid }).to_string()] {
        assert_eq!(read(form).unwrap().puzzle, expected, "{form}");
    }
    assert!(solve(&expected, &Options::default()).unique().is_some());
}

#[test]
fn a_full_grid_under_a_puzzle_is_its_answer_right_or_wrong() {
    let solved = read(SOLVED).unwrap().puzzle.givens.clone();
    let grid = |cells: &str| rows(cells).join("\n");
    for layout in [
        format!("{SMALL}\n{SOLVED}"),
        format!("{SMALL}\nSolution\n{SOLVED}"),
        format!("{}\n\n{}", grid(SMALL), grid(SOLVED)),
    ] {
        let solutions: Vec<_> = read_file(&format!("{layout}\n\n{layout}"))
            .into_iter()
            .map(|it| it.unwrap().puzzle.solution.clone())
            .collect();
        assert_eq!(solutions, vec![Some(solved.clone()); 2], "{layout}");
    }
    let wrapped = read(&json!({ "puzzle": read(SMALL).unwrap().puzzle, "solution": solved }).to_string()).unwrap();
    assert_eq!((wrapped.answer, &wrapped.puzzle.solution), (Some(solved), &None));
    let wrong = read_file(&format!("{SMALL}\n1324341221434321")).remove(0).unwrap();
    assert!(wrong.puzzle.solution.is_none() && wrong.answer.unwrap()[1] == 3);
    assert_eq!(lines_of(&format!("{SMALL}\n2143432112343412\n{SOLVED}")).len(), 3, "these answer nothing");
}

#[test]
fn an_answer_in_0_to_f_is_read_in_its_puzzles_digits() {
    let digit = |index: usize| (index / 16 * 4 + index / 64 + index % 16) % 16;
    let full: String = (0..256).map(|index| format!("{:X}", digit(index))).collect();
    let puzzle = full.replace(['3', 'B'], "-");
    for file in [
        format!("{puzzle}\n{full}"),
        format!("{puzzle},{full}"),
        format!("{}\n\n{}", rows(&puzzle).join("\n"), rows(&full).join("\n")),
    ] {
        let imports = read_file(&file);
        assert_eq!(imports.len(), 1, "{file}");
        assert_eq!(imports[0].as_ref().unwrap().puzzle.solution.as_ref().unwrap()[..4], [1, 2, 3, 4]);
    }
    let numbers: Vec<_> = (0..256).map(|index| if index == 3 { json!(null) } else { json!(digit(index)) }).collect();
    assert_eq!(read(&json!({ "grid": numbers }).to_string()).unwrap().puzzle.givens[9..12], [10, 11, 12]);
}

#[test]
fn what_cannot_be_read_is_refused_by_its_name() {
    for (input, named) in [
        ("https://puzz.link/p?nurikabe/5/5/g5k2o1k3g", "nurikabe"),
        ("https://puzz.link/p?skyscrapers/3/5/12354", "5 by 3"),
        ("https://puzz.link/p?sudoku/9/9/12g", "cut short"),
        (
            "https://sudokumaker.app/?puzzle=N4IgZg9gTgtghgFwGoFMoGcCWEB2IBcIAjAHQDMJADCADQgAOArgF7MA2KBoOcMnhtEHEYIAFtAIgAwqM",
            "Sudoku Maker",
        ),
        ("https://example.com/play/SCv7_32_f2e5aji", "Sudoku Coach"),
        ("https://example.com/?q=.Thermo~R1C1~R1C2", "Thermo"),
        ("https://example.com/blog?p=12", "no form that can be read"),
        ("4:_a_3a__a_aa_a,a7m12s1d2", "Keen"),
        ("3:0,0D,0,0R,0,0,0,0U,0,", "Unequal"),
        ("7x7:bBc1d2aBe", "only Solo and Towers"),
        ("3x3db#12345", "random seed"),
        (&SAVE.replace("4:Solo", "5:Mines"), "Mines"),
        ("<?xml version=\"1.0\"?>\n<ksudoku/>", "ksudoku"),
        ("<!DOCTYPE html>\n<p>", "web page"),
        (r#"{"board": [[1, 2, 3], [1, 2], [1, 2, 3]]}"#, "row 2 has 2 cells"),
        (r#"{"board": [[1, 2, 3], [12, 0, 0], [0, 0, 0]]}"#, "r2c1 is \"12\""),
    ] {
        let lines = lines_of(input);
        assert!(lines.len() == 1 && lines[0].contains(named), "{input}: {lines:?}");
    }
}

fn seeds() -> Vec<String> {
    let mut seeds = forms();
    let others = [
        SAVE,
        "2x2k:p,abbba____________,3a7a7a3a3a7a7a3a",
        "4j:1o,abbbbbbba",
        ".~R1C1_1~R2C2_7",
        "puzz.link/p?building/4/4/g12l3g3h2gg4t",
    ];
    seeds.extend(others.map(String::from));
    seeds.extend([format!("{SMALL}\n{SOLVED}"), "123456789".repeat(81)]);
    seeds.push(
        json!({ "top": [1, 2, 3], "bottom": [0, 0, 0], "left": [0, 0, 0], "right": [0, 0, 0], "answer": "312231123" })
            .to_string(),
    );
    seeds
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn damage_gives_a_sound_puzzle_or_an_error_with_a_line(
        seed in prop::sample::select(seeds()),
        blows in prop::collection::vec((any::<Index>(), 0..3usize, "[0-9a-z_,:/+~|<>'\"\\[\\]é│\n .-]{0,2}|9{20}"), 1..5),
    ) {
        let mut characters: Vec<char> = seed.chars().collect();
        for (place, length, splinter) in blows {
            let start = place.index(characters.len());
            characters.splice(start..(start + length).min(characters.len()), splinter.chars());
        }
        let text = String::from_iter(characters);
        for import in read_file(&text).into_iter().chain(read(&text).map(Ok)) {
            match import {
                Ok(import) => prop_assert_eq!(read(&import.puzzle.to_json()).unwrap().puzzle, import.puzzle),
                Err(error) => prop_assert!(error.line.is_some_and(|line| line <= text.lines().count()), "{error}"),
            }
        }
    }
}
