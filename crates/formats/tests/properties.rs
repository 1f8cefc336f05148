//! Exports bring a puzzle back, and no damage to an input makes a reader panic.
//!
//! `PROPTEST_CASES` runs more cases than the usual few hundred.

use base64::Engine;
use levelwright_formats::{Format, Splitter, read, write};
use levelwright_grid::exact::{Options, solve};
use levelwright_grid::rules::{Rule, Thermometer};
use levelwright_grid::{Puzzle, Regions};
use proptest::prelude::*;
use proptest::sample::{Index, subsequence};
use proptest::test_runner::{Config, RngSeed};

const EVERY_RULE: &str = include_str!("every-rule.json");
const SOLVED: &[u8; 36] = b"123456456123231564564231312645645312";
const SHORTENED: &str = "{id:'x',ce:[[{v:1},,],[,{pencilMarks:[2]},],[,,]],re:[[[0,0],[1,1],[2,2]]],global:['antixv'],\
    ca:[{v:'solution: 123231312'},{v:'foglight: r1c1'},{ce:[[0,0],[0,1]],v:3},{ce:[[2,0],[2,1]],v:'A',hidden:f}],\
    a:[{wp:[[0.5,0.5],[1.5,2.5]],c:#0,hl:0.3}],o:[{ct:[1,1],w:1,h:2,r:t,c2:abcdef,te:'a\\nb',angle:45}]}";
const PENPA: &str = "sudoku,3,3,38,0,1,1,0,0,0,0,1,0,0,1,Title: a,Author: b,,c\n[0,0,0,0]\n{}\n\
    {zN:{\"16\":[1,1,\"1\"],\"9\":[\"A\",1,\"6\"]},zT:[[17,18]],z3:[[23,24]],z6:[[30,31]],z1:{\"316\":[\"3\",1]},\
    zE:{\"64,65\":2,\"65,66\":2},zS:{\"17\":2},zY:{\"115\":[2,\"circle_SS\",2]},z7:[[16,23]],zC:{\"400,401\":10}}\n\
    {zN:{\"17\":[2,2,\"1\"],\"18\":[[1,0,1],2,\"7\"]},z1:{\"288\":[\"12\",2]}}\n[16,1,1,5,1,1,5,1,1]";
#[rustfmt::skip]
const SPLINTERS: [&str; 30] = [
    "", "0", "1", "3", "9", "17", "255", "-1", "99999999999999999999", "1e38", "0.5", "null", "true", "[]", "{}", "[[]]",
    "\"\"", "\"NaN\"", ",", "'", "\"", "\\", "é😀", "\n", "R0C0", "R127C-128", "r1c1", "z", "%", "-9223372036854775807",
];

fn config() -> Config {
    Config { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() }
}

fn every_rule() -> Puzzle {
    Puzzle::from_json(EVERY_RULE).unwrap()
}

/// A few of the rules, perhaps one of them false, over part of a solved grid.
fn puzzles() -> impl Strategy<Value = Puzzle> {
    let parts = (subsequence(every_rule().rules.clone(), 0..4), subsequence(Vec::from_iter(0..36), 4..14));
    (parts, 0..3, prop::bool::weighted(0.1), "\\PC{0,12}").prop_map(|((rules, givens), regions, lie, title)| {
        let mut document = every_rule().into_document();
        (document.rules, document.metadata.title) = (rules, title);
        document.givens = (0..36).map(|index| if givens.contains(&index) { SOLVED[index] - b'0' } else { 0 }).collect();
        document.progress.values.clear();
        document.rules.iter_mut().take(1).for_each(|clue| clue.negated = lie && clue.rule.kind().negatable);
        let mut other = document.clone();
        other.regions = [Regions::Boxes, Regions::None, document.regions.clone()][regions as usize].clone();
        Puzzle::new(other).or_else(|_| Puzzle::new(document)).unwrap()
    })
}

fn count(puzzle: &Puzzle) -> u64 {
    solve(puzzle, &Options::default().limit(200)).count
}

/// Replaces a word, a number or a sign at each place.
fn damaged(text: &str, blows: &[(Index, Index)]) -> String {
    let characters: Vec<char> = text.chars().collect();
    let words = characters.chunk_by(|a, b| [a, b].iter().all(|it| it.is_alphanumeric() || **it == '.'));
    let mut words: Vec<String> = words.map(String::from_iter).collect();
    for (place, splinter) in blows {
        let place = place.index(words.len());
        // Most blows fall on the next number, since a broken bracket stops a reader at its first step.
        let number =
            (place..words.len()).find(|&at| place % 4 != 0 && words[at].starts_with(|it: char| it.is_ascii_digit()));
        words[number.unwrap_or(place)] = (*splinter.get(&SPLINTERS)).to_owned();
    }
    words.concat()
}

fn survives(input: &str) {
    let (mut splitter, mut records) = (Splitter::default(), Vec::new());
    input.lines().for_each(|line| splitter.push(line, &mut records));
    splitter.finish(&mut records);
    for import in records.iter().map(|record| record.read()).chain([read(input)]).flatten().take(1) {
        assert!(import.preview().to_string().contains("Warnings:"));
        assert_eq!(
            read(&write(&import.puzzle, Format::SclJson).unwrap_or(import.puzzle.to_json())).unwrap().puzzle,
            import.puzzle
        );
        if let Ok(link) = write(&import.puzzle, Format::Fpuzzles) {
            assert_eq!(read(&link).unwrap().puzzle.givens, import.puzzle.givens);
        }
    }
}

fn seeds() -> Vec<String> {
    let link = write(&every_rule(), Format::Fpuzzles).unwrap();
    let payload = link.split_once('=').unwrap().1.replace("%2B", "+").replace("%2F", "/");
    let fpuzzles = String::from_utf16(&lz_str::decompress_from_base64(&payload).unwrap()).unwrap();
    let grid = "#Aname\n1 . | . .\n. . | 2 .\n----+----\n. 3 | . .\n. . | . 4\n3:3///////////,h2\n";
    let scl = write(&every_rule(), Format::SclJson).unwrap();
    [EVERY_RULE, SHORTENED, &fpuzzles, &scl, grid, &write(&every_rule(), Format::Share).unwrap()]
        .map(String::from)
        .into()
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn export_then_import_keeps_the_puzzle_and_its_solution_count(puzzle in puzzles()) {
        for &format in Format::ALL {
            let is_liar = puzzle.rules.iter().any(|clue| clue.negated);
            let again = match write(&puzzle, format) {
                Ok(text) => read(&text).unwrap().puzzle,
                Err(refusal) => {
                    let is_narrow = matches!(format, Format::Text | Format::Tatham);
                    prop_assert!(is_narrow || is_liar && refusal.message.contains("false "), "{}", refusal);
                    continue;
                }
            };
            prop_assert_eq!(count(&again), count(&puzzle), "{}", format);
            let mut expected = puzzle.clone().into_document();
            for clue in expected.rules.iter_mut().filter(|_| format == Format::Fpuzzles) {
                if let Rule::Inequality(it) = &clue.rule {
                    clue.rule = Thermometer { cells: it.cells.into() }.into();
                }
            }
            prop_assert_eq!(again.identity(), Puzzle::new(expected).unwrap().identity(), "{}", format);
            prop_assert!(matches!(format, Format::Text | Format::Tatham | Format::Fpuzzles) || again == puzzle);
        }
    }

    #[test]
    fn damage_is_read_or_refused(seed in prop::sample::select(seeds()), blows in prop::collection::vec(any::<(Index, Index)>(), 1..4)) {
        survives(&damaged(&seed, &blows));
        survives(&damaged(&format!("scl{}", lz_str::compress_to_base64(SHORTENED)), &blows));
        let packed = miniz_oxide::deflate::compress_to_vec(damaged(PENPA, &blows).as_bytes(), 1);
        survives(&format!("m=edit&p={}", base64::engine::general_purpose::STANDARD.encode(packed)));
    }
}
