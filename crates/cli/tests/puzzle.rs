//! `levelwright puzzle`, as a user runs it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

const UNIQUE: &str = "1..4.4.2..4.4..1";
const SOLVED: &str = r#"{"solutions":"1","solution":[1,2,3,4,3,4,1,2,2,1,4,3,4,3,2,1],"warnings":[]}"#;

fn start(arguments: &str, input: Vec<u8>) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_levelwright"));
    command
        .arg("puzzle")
        .args(arguments.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    std::thread::spawn(move || stdin.write_all(&input));
    child
}

fn run(arguments: &str, input: impl Into<Vec<u8>>) -> (Option<i32>, String, String) {
    let output = start(arguments, input.into()).wait_with_output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn every_answer_takes_its_line_and_a_bad_puzzle_exits_2() {
    let blank = ".".repeat(81);
    let (status, out, _) = run("solve --json -", format!("{UNIQUE}\n{blank}\n{}\n11{}\n", &blank[1..], &blank[2..]));
    let lines: Vec<&str> = out.lines().collect();
    assert_eq!((status, lines.len()), (Some(2), 4));
    assert_eq!(lines[..2], [SOLVED, r#"{"solutions":"many","warnings":[]}"#]);
    assert!(lines[2].starts_with(r#"{"error":"standard input, line 3: the puzzle has 80 cells"#), "{out}");
    assert_eq!(lines[3], r#"{"solutions":"0","warnings":[]}"#);
    let (status, out, _) = run("solve --json --max-nodes 1", blank);
    assert_eq!((status, out.trim()), (Some(0), r#"{"solutions":"unknown","warnings":[]}"#));
}

#[test]
fn a_long_file_keeps_its_order() {
    let file: String = (0..20_000).map(|number: u32| format!("{number:0>81}\n").replace('0', ".")).collect();
    let (status, json, _) = run("convert --to json", file.clone());
    assert_eq!((status, run("convert --to text", json).1 == file), (Some(0), true));
}

#[test]
fn utf16_and_old_line_endings_read_like_a_clean_file() {
    let utf16: Vec<u8> = format!("\u{feff}{UNIQUE}\r{UNIQUE}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(run("solve --json", utf16).1, format!("{SOLVED}\n{SOLVED}\n"));
}

#[test]
fn failures_say_why() {
    for (arguments, input, code, cause) in [
        ("convert --to tatham", UNIQUE, 1, "line 1: the tatham format cannot hold: regions"),
        ("solve", "", 2, "holds no puzzle"),
        ("solve no-such-file.txt", "", 2, "cannot read no-such-file.txt"),
    ] {
        let (status, out, err) = run(arguments, input);
        assert_eq!((status, out.as_str(), err.contains(cause)), (Some(code), "", true), "{err}");
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = start("solve", format!("{UNIQUE}\n").repeat(100_000).into());
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((first.as_str(), output.status.code()), ("one solution: 1234341221434321", Some(0)));
    assert!(output.stderr.is_empty());
}

#[test]
fn generated_puzzles_rate_as_asked_on_any_number_of_threads() {
    let ask = "generate --family skyscrapers --size 5 --grade hard --count 9 --seed 4 --to tatham";
    let (status, puzzles, _) = run(ask, "");
    assert_eq!((status, &run(&format!("{ask} --jobs 1"), "").1), (Some(0), &puzzles));
    let rated = run("rate --json", puzzles).1;
    assert_eq!(
        rated.lines().filter(|it| it.starts_with(r#"{"rating":"#) && it.contains(r#""grade":"hard""#)).count(),
        9
    );
}

#[test]
fn a_request_that_cannot_be_met_says_why() {
    let (status, out, err) =
        run("generate --family skyscrapers --size 3 --grade master --count 500 --max-tries 20", "");
    assert_eq!((status, out.as_str()), (Some(1), ""));
    assert!(err.contains("20 too easy") && err.contains("the rest were not tried"), "{err}");
    let (status, _, err) = run("generate --size 7", "");
    assert!(status == Some(2) && err.contains("--size is 7"), "{err}");
}

#[test]
fn explain_tells_only_the_stages_asked_for_and_a_wrong_entry_first() {
    let first_line = |arguments| run(arguments, UNIQUE).1.trim().to_owned();
    assert_eq!(first_line("explain --hint --stage 1"), "1. Look at column 4.");
    assert!(first_line("explain").ends_with("grade easy: 1234341221434321"));
    let played = r#"{"size":4,"regions":"boxes","givens":["1..4",".4.2","..4.","4..1"],"progress":{"values":[".3..","....","....","...."]}}"#;
    assert!(run("explain", played).1.starts_with("wrong entry: the puzzle cannot be finished with what is in r1c2"));
}

#[test]
fn quality_shows_where_two_solutions_differ_and_rate_refuses_them() {
    let ambiguous = "..343412..434321";
    assert!(
        run("quality", ambiguous).1.contains("differ in r1c1 (1 or 2), r1c2 (2 or 1), r3c1 (2 or 1), r3c2 (1 or 2)")
    );
    assert!(
        run("quality --json --total-seconds 0", UNIQUE).1.starts_with(r#"{"solutions":"unknown","reason":"cancelled""#)
    );
    let (status, _, err) = run("rate", ambiguous);
    assert!(status == Some(1) && err.contains("many solutions"), "{err}");
}

const FIRST: &str = "146938752872561349359427618531689274467253981928174563695842137714396825283715496";
const SECOND: &str = "162784953593612784478935216734198562981526347625473891857241639246359178319867425";
const TOWERS: &str = "3421134242132134";

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/files/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn files_of_other_programs_are_solved() {
    for (name, solutions) in [
        ("07-puzzle-then-answer.txt", &[FIRST, SECOND][..]),
        ("08-two-games.opensudoku", &[FIRST, SECOND]),
        ("11-sudoku-arrays.json", &[FIRST, SECOND]),
        ("16-solo-id.txt", &[FIRST]),
        ("17-towers.sav", &[TOWERS]),
        ("18-puzzlink.txt", &[TOWERS]),
        ("20-spaced-with-rating.txt", &[FIRST]),
        ("21-hodoku-line.txt", &[FIRST]),
        ("22-candidates-729.txt", &[FIRST]),
        ("23-iss.txt", &[FIRST]),
        ("25-box-drawing-grid.txt", &[FIRST]),
        ("26-title-above-header.csv", &[FIRST, SECOND]),
    ] {
        let expected: String = solutions.iter().map(|solution| format!("one solution: {solution}\n")).collect();
        assert_eq!(run("solve", sample(name)), (Some(0), expected, String::new()), "{name}");
    }
}

#[test]
fn a_16x16_in_0_to_f_is_answered_in_those_digits_except_in_json() {
    assert!(run("solve", sample("06-hex.txt")).1.starts_with("one solution: 31C75206EDBF4A98"));
    let json = run("solve --json", sample("06-hex.txt")).1;
    assert!(json.contains("[4,2,13,8,6,3,1,7,") && json.contains("digits are 0 to F"), "{json}");
}

#[test]
fn numbers_outside_a_penpa_grid_are_clues_once_the_user_says_so() {
    let link = sample("19-penpa-skyscrapers.txt");
    let (_, out, err) = run("solve", link.clone());
    assert!(out.starts_with("many solutions") && err.contains("--outside skyscrapers"), "{err}");
    assert_eq!(run("solve --outside skyscrapers", link), (Some(0), format!("one solution: {TOWERS}\n"), String::new()));
}

#[test]
fn judge_says_whether_an_answer_is_right_or_which_rule_it_breaks() {
    let (status, out, _) = run("judge", sample("24-towers-id-then-grid.txt"));
    assert!(status == Some(1) && out.starts_with("wrong: column 2 sees 3, clue says 1"), "{out}");
    let (status, out, _) = run("judge", sample("07-puzzle-then-answer.txt"));
    assert_eq!((status, out.matches("right").count()), (Some(0), 2));
    let (status, out, _) = run("judge --json", sample("02-wrong-stored-answer.csv"));
    let lines: Vec<serde_json::Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(status == Some(1) && lines[0]["verdict"] == "right" && lines[1]["violations"][0]["rule"] == "row", "{out}");
    for (arguments, code, words) in [
        ("judge --answer 1234341221434321", 0, "right"),
        ("judge --answer 12343412214343..", 1, "2 empty cells, from r4c3"),
        ("judge --answer 2143432112343412", 1, "the given there is 1"),
        ("judge --answer 123231312", 1, "it is 3x3"),
        ("judge", 1, "no answer to judge"),
    ] {
        let (status, out, err) = run(arguments, UNIQUE);
        assert!(status == Some(code) && (out.contains(words) || err.contains(words)), "{arguments}: {out}{err}");
    }
}
