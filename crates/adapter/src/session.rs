//! JSON-RPC with one running copy of a game.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use levelwright_engine::{EngineError, Fault, make_whole};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::process::{Deadline, Heard, MAX_LINE_BYTES, Process};
use crate::program;
use crate::protocol::{Fields, Hello, HelloParams, Method, VERSION};
use crate::reply::{self, Line, excerpt};

/// Each method's first calls, and then one in so many, are made twice to see that the answers agree.
const FIRST_CALLS_REPEATED: u32 = 2;
const REPEAT_EVERY: u32 = 64;

pub(crate) struct Session {
    process: Process,
    timeout: Duration,
    /// The longest request that the game can read, with its line feed.
    pub(crate) max_request_bytes: usize,
    methods: Vec<String>,
    /// The hints that the game has announced.
    pub(crate) fields: Fields,
    next_id: u64,
    calls: HashMap<Method, u32>,
    /// The calls that have been sent and not received, oldest first.
    waiting: VecDeque<Call>,
    /// The call that was last received, to quote in errors.
    request: String,
    is_alive: bool,
}

struct Call {
    method: Method,
    id: u64,
    is_repeated: bool,
    shown: String,
    /// The length of a request that was too long to send.
    unsent_bytes: Option<usize>,
}

/// The result of a call, within the line that it came in.
pub(crate) struct Reply {
    line: String,
    result: Range<usize>,
}

impl Reply {
    pub(crate) fn text(&self) -> &str {
        if self.result.is_empty() { "null" } else { &self.line[self.result.clone()] }
    }
}

impl Session {
    pub(crate) fn start(
        folder: &Path,
        command: &[String],
        timeout: Duration,
        max_request_bytes: usize,
    ) -> Result<Self, EngineError> {
        let process = Process::start(folder, command).map_err(|error| {
            let advice = program::advice(&command[0], &error);
            EngineError::new(
                Fault::Crash,
                format!("the command `{}` did not start: {error}{advice}", command.join(" ")),
            )
        })?;
        let (methods, fields, calls, waiting, request) = Default::default();
        let mut session = Self {
            process,
            timeout,
            max_request_bytes,
            methods,
            fields,
            next_id: 1,
            calls,
            waiting,
            request,
            is_alive: true,
        };
        let hello: Hello = session.call(Method::Hello, &HelloParams { protocol: VERSION })?;
        (session.methods, session.fields) = (hello.methods, Fields::named_in(&hello.fields));
        if hello.protocol.0 != VERSION {
            let fix = format!("upgrade Levelwright, or answer in protocol {VERSION}");
            let what = format!("speaks protocol {}, and only {VERSION} is known; {fix}", hello.protocol.0);
            return Err(session.fail(Fault::Malformed, what));
        }
        if !session.can_search() && !session.has(Method::Replay) {
            return Err(
                session.fail(Fault::Malformed, "lists neither `start` and `expand` nor `replay` among its methods")
            );
        }
        Ok(session)
    }

    pub(crate) fn has(&self, method: Method) -> bool {
        self.methods.iter().any(|known| known == method.name())
    }

    pub(crate) fn can_search(&self) -> bool {
        self.has(Method::Start) && self.has(Method::Expand)
    }

    /// Whether another job can use it. One that ended in an error may have left replies unread.
    pub(crate) fn is_ready(&self) -> bool {
        self.is_alive && self.waiting.is_empty()
    }

    pub(crate) fn call<T: DeserializeOwned>(
        &mut self,
        method: Method,
        params: &impl Serialize,
    ) -> Result<T, EngineError> {
        self.send(method, params);
        let reply = self.receive()?;
        self.parse(reply.text())
    }

    /// Makes a call without waiting for its reply.
    pub(crate) fn send(&mut self, method: Method, params: &impl Serialize) {
        self.send_text(method, &serde_json::to_string(params).expect("params have string keys"));
    }

    /// The same, with params that are JSON already.
    pub(crate) fn send_text(&mut self, method: Method, params: &str) {
        let count = self.calls.entry(method).or_default();
        *count += 1;
        let is_sampled = *count <= FIRST_CALLS_REPEATED || count.is_multiple_of(REPEAT_EVERY);
        let (is_repeated, name) = (is_sampled && method.is_deterministic(), method.name());
        let shown = format!("{name} {}", excerpt(params));
        let (id, mut unsent_bytes) = (self.next_id, None);
        for _ in 0..=u8::from(is_repeated) {
            let id = self.next_id;
            self.next_id += 1;
            let line = format!("{{\"jsonrpc\":\"2.0\",\"id\":{id},\"method\":\"{name}\",\"params\":{params}}}\n");
            if line.len() > self.max_request_bytes {
                unsent_bytes = Some(line.len());
            } else {
                self.process.send(line);
            }
        }
        self.waiting.push_back(Call { method, id, is_repeated, shown, unsent_bytes });
    }

    /// The reply to the oldest call that has had none.
    pub(crate) fn receive(&mut self) -> Result<Reply, EngineError> {
        let Call { method, id, is_repeated, shown, unsent_bytes } = self.waiting.pop_front().expect("a call was sent");
        self.request = shown;
        if let Some(bytes) = unsent_bytes {
            let most = self.max_request_bytes;
            let what = format!("may be sent {most} bytes at most, and a request that cannot be split has {bytes}");
            return Err(self.fail(Fault::Oversized, what));
        }
        let reply = self.listen(method, id)?;
        if is_repeated {
            let again = self.listen(method, id + 1)?;
            let (first, then) = (reply.text(), again.text());
            if first != then && comparable(method, first) != comparable(method, then) {
                let what =
                    format!("gave two answers to one question\nfirst: {}\nthen: {}", excerpt(first), excerpt(then));
                return Err(self.fail(Fault::Nondeterministic, what));
            }
        }
        Ok(reply)
    }

    pub(crate) fn parse<'a, T: Deserialize<'a>>(&mut self, text: &'a str) -> Result<T, EngineError> {
        serde_json::from_str(text).map_err(|error| {
            self.fail(Fault::Malformed, format!("gave a malformed result: {error}\nresult: {}", excerpt(text)))
        })
    }

    /// Ends the session. `what` follows "the adapter".
    pub(crate) fn fail(&mut self, fault: Fault, what: impl std::fmt::Display) -> EngineError {
        let (_, stderr) = self.process.finish();
        self.error(fault, what, &stderr)
    }

    fn error(&mut self, fault: Fault, what: impl std::fmt::Display, stderr: &str) -> EngineError {
        self.is_alive = false;
        let mut message = format!("the adapter {what}\nrequest: {}", self.request);
        if !stderr.is_empty() {
            message += &format!("\nthe end of its standard error:\n{stderr}");
        }
        EngineError::new(fault, message)
    }

    fn listen(&mut self, method: Method, id: u64) -> Result<Reply, EngineError> {
        let (deadline, mut noise) = (Deadline::after(self.timeout), String::new());
        loop {
            let line = self.next_line(deadline, &noise)?;
            let shown = || excerpt(line.trim_end());
            let (fault, what) = match reply::read(&line, id) {
                Line::Result(result) => return Ok(Reply { line, result }),
                Line::Noise => {
                    noise = format!("\nits last output, skipped as no JSON-RPC reply on one line: {}", shown());
                    continue;
                }
                Line::Error(cause) => {
                    let fault = if method.judges_its_input() { Fault::Input } else { Fault::Crash };
                    (fault, format!("answered with an error: {}", excerpt(&cause)))
                }
                Line::Invalid => {
                    (Fault::Malformed, format!("wrote a reply that is not valid JSON\nreply: {}", shown()))
                }
                Line::Unasked => {
                    (Fault::Malformed, format!("replied without the request's id, {id}\nreply: {}", shown()))
                }
            };
            return Err(self.fail(fault, what));
        }
    }

    fn next_line(&mut self, deadline: Deadline, noise: &str) -> Result<String, EngineError> {
        match self.process.listen(deadline) {
            Heard::Line(line) => Ok(line),
            Heard::Ended => {
                let (status, stderr) = self.process.finish();
                let status = status.map_or(String::new(), |status| format!(" ({status})"));
                Err(self.error(Fault::Crash, format_args!("ended without replying{status}"), &stderr))
            }
            Heard::TooLong => {
                Err(self.fail(Fault::Oversized, format!("wrote a line of over {} MiB", MAX_LINE_BYTES >> 20)))
            }
            Heard::Nothing => {
                Err(self.fail(Fault::Timeout, format!("did not reply within {} s{noise}", self.timeout.as_secs())))
            }
        }
    }
}

/// A result less what may differ: spacing, `5.0` for `5`, the order of keys, and the order of a state's moves.
fn comparable(method: Method, text: &str) -> Value {
    let mut value: Value = serde_json::from_str(text).unwrap_or_default();
    make_whole(&mut value);
    if let (Method::Expand, Some(families)) = (method, value.as_array_mut()) {
        for children in families.iter_mut().filter_map(Value::as_array_mut) {
            children.sort_by_key(|child| child["move"].to_string());
        }
    }
    value
}
