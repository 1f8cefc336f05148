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
