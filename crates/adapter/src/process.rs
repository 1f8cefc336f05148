//! One running copy of a game's command, as lines in and lines out.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::family::Family;
use crate::program;

/// The longest line that is read.
pub(crate) const MAX_LINE_BYTES: u64 = 32 << 20;
const STDERR_TAIL_BYTES: usize = 2000;
const STDERR_TAIL_LINES: usize = 12;
/// How long a process that is ending gets to finish, and to flush its last words.
const GRACE: Duration = Duration::from_millis(300);

pub(crate) enum Heard {
    Line(String),
    TooLong,
    Ended,
    Nothing,
}

pub(crate) struct Process {
    child: Child,
    family: Option<Family>,
    /// Written from a thread, since a game that stops reading would block us past any deadline.
    requests: Option<Sender<String>>,
    output: Receiver<Heard>,
    stderr: Arc<Mutex<VecDeque<u8>>>,
    /// Disconnects when standard error is closed.
    stderr_open: Receiver<()>,
}

/// A point in time after which a reply is late.
#[derive(Clone, Copy)]
pub(crate) struct Deadline(Instant);

impl Deadline {
    #[expect(
        clippy::disallowed_methods,
        reason = "a hang can only be told by the clock, and is an error, not a result"
    )]
    fn now() -> Instant {
        Instant::now()
    }

    pub(crate) fn after(time: Duration) -> Self {
        Self(Self::now() + time)
    }

    pub(crate) fn left(self) -> Option<Duration> {
        self.0.checked_duration_since(Self::now())
    }
}

impl Process {
    pub(crate) fn start(folder: &Path, command: &[String]) -> io::Result<Self> {
        let mut process = Command::new(program::find(folder, &command[0]));
        process
            .args(&command[1..])
            .current_dir(folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        // Python holds piped output back, which would look like a hang.
        process.env("PYTHONUNBUFFERED", "1").env("PYTHONUTF8", "1");
        let (mut child, family) = Family::spawn(&mut process)?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(mut stdin), Some(stdout), Some(errors)) = pipes else { return Err(io::ErrorKind::BrokenPipe.into()) };
        let (requests, queue) = mpsc::channel::<String>();
        thread::spawn(move || queue.iter().try_for_each(|line| stdin.write_all(line.as_bytes())));
        let (heard, output) = mpsc::sync_channel(2);
        thread::spawn(move || read_lines(stdout, &heard));
        let (stderr, (still_open, stderr_open)) = (Arc::new(Mutex::default()), mpsc::channel());
        let tail = stderr.clone();
        thread::spawn(move || {
            keep_tail(errors, &tail);
            drop(still_open);
        });
        Ok(Self { child, family, requests: Some(requests), output, stderr, stderr_open })
    }

    /// A failure to write shows as the end of the output.
    pub(crate) fn send(&self, line: String) {
        if let Some(requests) = &self.requests {
            let _ = requests.send(line);
        }
    }

    pub(crate) fn listen(&self, deadline: Deadline) -> Heard {
        match deadline.left().map(|left| self.output.recv_timeout(left)) {
            Some(Ok(heard)) => heard,
            Some(Err(RecvTimeoutError::Disconnected)) => Heard::Ended,
            None | Some(Err(RecvTimeoutError::Timeout)) => Heard::Nothing,
        }
    }

    /// For a program that is asked nothing: its exit status, once it has one.
    pub(crate) fn close_input_and_poll(&mut self) -> Option<ExitStatus> {
        self.requests = None;
        self.child.try_wait().ok().flatten()
    }

    /// Ends the process. Returns its exit status if it ended by itself, and the end of its standard error.
    pub(crate) fn finish(&mut self) -> (Option<String>, String) {
        self.requests = None;
        let deadline = Deadline::after(GRACE);
        let _ = self.stderr_open.recv_timeout(GRACE);
        while matches!(self.child.try_wait(), Ok(None)) && deadline.left().is_some() {
            thread::sleep(Duration::from_millis(1));
        }
        let status = self.child.try_wait().ok().flatten().map(|status| status.to_string());
        let _ = self.child.kill();
        let _ = self.child.wait();
        self.family = None;
        let mut bytes = self.stderr.lock().unwrap_or_else(PoisonError::into_inner);
        let text = String::from_utf8_lossy(bytes.make_contiguous());
        let lines: Vec<&str> = text.trim_end().lines().collect();
        (status, lines[lines.len().saturating_sub(STDERR_TAIL_LINES)..].join("\n"))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.finish();
    }
}

fn read_lines(stdout: impl Read, heard: &SyncSender<Heard>) {
    let mut stdout = BufReader::with_capacity(1 << 16, stdout);
    loop {
        let mut line = Vec::new();
        let next = match stdout.by_ref().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line) {
            Ok(0) | Err(_) => return,
            Ok(length) if length as u64 > MAX_LINE_BYTES => Heard::TooLong,
            Ok(_) => {
                Heard::Line(String::from_utf8(line).unwrap_or_else(|it| String::from_utf8_lossy(it.as_bytes()).into()))
            }
        };
        if heard.send(next).is_err() {
            return;
        }
    }
}

fn keep_tail(mut errors: impl Read, tail: &Mutex<VecDeque<u8>>) {
    let mut chunk = [0; 4096];
    while let Ok(length @ 1..) = errors.read(&mut chunk) {
        let mut tail = tail.lock().unwrap_or_else(PoisonError::into_inner);
        tail.extend(&chunk[..length]);
        let excess = tail.len().saturating_sub(STDERR_TAIL_BYTES);
        tail.drain(..excess);
    }
}
