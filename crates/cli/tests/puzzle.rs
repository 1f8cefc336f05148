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
