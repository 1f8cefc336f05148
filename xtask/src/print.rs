//! `book` and `puzzle render` need the `print` feature. This program is built without it, to keep `generate` quick to
//! build, so it hands those commands to the full command line.

use std::ffi::OsString;
use std::process::ExitCode;

use crate::shell::{cargo, root};

pub(crate) fn is_wanted(mut arguments: impl Iterator<Item = OsString>) -> bool {
    let mut words = Vec::new();
    while let Some(argument) = arguments.next() {
        match &*argument.to_string_lossy() {
            "--root" | "--game" | "--jobs" | "-j" | "--today" => drop(arguments.next()),
            flag if flag.starts_with('-') => {}
            word => words.push(word.to_owned()),
        }
    }
    matches!(words.iter().map(String::as_str).collect::<Vec<_>>()[..], ["book", ..] | ["puzzle", "render", ..])
}

pub(crate) fn run() -> ExitCode {
    let mut command = cargo("run --release --package levelwright --manifest-path");
    command.arg(root().join("Cargo.toml")).arg("--").args(std::env::args_os().skip(1)).current_dir(".");
    match command.status() {
        Ok(status) => ExitCode::from(status.code().map_or(1, |code| code as u8)),
        Err(error) => {
            eprintln!("error: cargo did not start: {error}");
            ExitCode::FAILURE
        }
    }
}

#[test]
fn only_printing_is_handed_over() {
    let wanted = |line: &str| is_wanted(line.split(' ').map(OsString::from));
    assert!(wanted("book skyline") && wanted("--root x puzzle -j 2 render a.txt"));
    assert!(!wanted("--game book generate") && !wanted("puzzle solve render"));
}
