//! The file that grown levels go to. Each is written before it is announced, so a kill loses none.

use std::fmt;
use std::fs::File;
use std::io::Write;
use std::path::Path;

use levelwright_plan::GrownLevel;
use serde_json::Value;

use crate::commands::audit::read_text;
use crate::failure::Failure;
use crate::terminal::{emit, note, say};
use crate::transaction::{copy_aside, write_file};

pub(super) struct OutFile<'a> {
    path: &'a Path,
    state: State<'a>,
    /// Whether levels from an earlier run stay in the file.
    pub(super) keeps_earlier_levels: bool,
}

enum State<'a> {
    StandardOutput,
    /// The file holds earlier levels, which go to this project's folder of copies once there is a new one.
    ToReplace(&'a Path),
    Open(File),
}

impl<'a> OutFile<'a> {
    pub(super) fn new(path: &'a Path, appends: bool, root: &'a Path) -> Result<Self, Failure> {
        if path == Path::new("-") || path == Path::new("/dev/stdout") {
            return Ok(Self { path, state: State::StandardOutput, keeps_earlier_levels: false });
        }
        let earlier = if path.is_file() { read_text(path)? } else { String::new() };
        let is_a_level = |line: &str| serde_json::from_str::<Value>(line).is_ok_and(|it| it.get("board").is_some());
        if let Some(index) = earlier.lines().position(|line| !line.trim().is_empty() && !is_a_level(line)) {
            let (path, line) = (path.display(), index + 1);
            return Err(Failure::input(format!(
                "{path}:{line}: this is not a level as `grow` writes them, so the file is left alone; name another file"
            )));
        }
        let state = match earlier.trim() {
            "" => State::Open(open_with(path, "")?),
            levels if appends => State::Open(open_with(path, &format!("{levels}\n"))?),
            _ => State::ToReplace(root),
        };
        Ok(Self { path, state, keeps_earlier_levels: appends && !earlier.trim().is_empty() })
    }

    /// Whether the file still holds what an earlier run wrote, and nothing else.
    pub(super) fn awaits_replacing(&self) -> bool {
        matches!(self.state, State::ToReplace(_))
    }

    /// Says whether anyone is still reading.
    pub(super) fn add(&mut self, levels: &[GrownLevel]) -> Result<bool, Failure> {
        let lines: String = levels.iter().map(|level| format!("{}\n", serde_json::json!(level))).collect();
        let path = self.path;
        match &mut self.state {
            _ if lines.is_empty() => {}
            State::StandardOutput => return emit(lines.as_bytes()),
            State::ToReplace(root) => {
                let copy = copy_aside(root, path, &path.file_name().unwrap_or_default().to_string_lossy())?;
                note(format_args!("The levels that were in {} are kept as {copy}", path.display()));
                self.state = State::Open(open_with(path, &lines)?);
            }
            State::Open(file) => file.write_all(lines.as_bytes()).map_err(|error| Failure::writing(path, &error))?,
        }
        Ok(true)
    }

    /// Prints a result, but never among the levels.
    pub(super) fn tell(&self, line: &str) {
        if matches!(self.state, State::StandardOutput) { note(line) } else { say(line) }
    }
}

/// Makes the file hold `text`, and opens it for more.
fn open_with(path: &Path, text: &str) -> Result<File, Failure> {
    write_file(path, text.as_bytes())?;
    File::options().append(true).open(path).map_err(|error| Failure::writing(path, &error))
}

impl fmt::Display for OutFile<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.state {
            State::StandardOutput => f.write_str("standard output"),
            State::ToReplace(_) | State::Open(_) => self.path.display().fmt(f),
        }
    }
}
