//! Compiles a game once, before the first of its copies starts.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use levelwright_engine::{EngineError, Fault};

use crate::process::{Deadline, Heard, Process};
use crate::reply::excerpt;

const MOST_MINUTES: u64 = 10;
const MOST_LINES_SHOWN: usize = 20;

/// A plan's `build`. It runs in every run that needs the game, since only the compiler knows all that it reads.
pub struct Build {
    command: Vec<String>,
    lock_folder: PathBuf,
    outcome: OnceLock<Result<(), EngineError>>,
}

impl Build {
    /// Runs that share `lock_folder` build one at a time.
    pub fn new(command: Vec<String>, lock_folder: PathBuf) -> Self {
        Self { command, lock_folder, outcome: OnceLock::new() }
    }

    /// The first caller builds, and the others wait for its outcome.
    pub(crate) fn once(&self, folder: &Path) -> Result<(), EngineError> {
        self.outcome.get_or_init(|| self.run(folder)).clone()
    }

    fn run(&self, folder: &Path) -> Result<(), EngineError> {
        let failed =
            |what: String| EngineError::new(Fault::Crash, format!("the build `{}` {what}", self.command.join(" ")));
        // A project that cannot be written to may still build somewhere else.
        let _turn = self.wait_for_turn().ok();
        let mut process = Process::start(folder, &self.command).map_err(|error| {
            failed(format!("did not start: {error}; install `{}`, and put it on the path", self.command[0]))
        })?;
        let (deadline, mut lines) = (Deadline::after(Duration::from_secs(60 * MOST_MINUTES)), Vec::new());
        let status = loop {
            let ended = process.close_input_and_poll();
            match process.listen(Deadline::after(Duration::from_millis(20))) {
                Heard::Line(line) => keep(&mut lines, &line),
                // A compiler may leave a server behind that holds its output open.
                Heard::Nothing | Heard::Ended if ended.is_some() => break ended,
                Heard::Ended => std::thread::sleep(Duration::from_millis(5)),
                Heard::Nothing | Heard::TooLong => {}
            }
            if deadline.left().is_none() {
                break None;
            }
        };
        let what = match status {
            Some(status) if status.success() => return Ok(()),
            Some(status) => format!("failed ({status})"),
            None => format!("did not end within {MOST_MINUTES} minutes"),
        };
        let (_, stderr) = process.finish();
        Err(failed(format!("{what}\n{}{stderr}", lines.concat()).trim_end().to_owned()))
    }

    fn wait_for_turn(&self) -> io::Result<File> {
        std::fs::create_dir_all(&self.lock_folder)?;
        std::fs::write(self.lock_folder.join(".gitignore"), "*\n")?;
        let file = File::create(self.lock_folder.join("lock"))?;
        file.lock()?;
        Ok(file)
    }
}

/// Keeps the last lines, and each once: compilers list their errors again at the end.
fn keep(lines: &mut Vec<String>, line: &str) {
    let line = excerpt(line.trim_end()) + "\n";
    if line != "\n" && !lines.contains(&line) {
        lines.push(line);
    }
    if lines.len() > MOST_LINES_SHOWN {
        lines.remove(0);
    }
}
