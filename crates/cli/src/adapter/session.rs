//! JSON-RPC with one running copy of a game.

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use levelwright_engine::{EngineError, Fault};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::process::{Deadline, Heard, MAX_LINE_BYTES, Process};
use super::protocol::{Hello, HelloParams, VERSION};

/// Each method's first calls, and then one in so many, are made twice to see that the answers agree.
const FIRST_CALLS_REPEATED: u32 = 2;
const REPEAT_EVERY: u32 = 64;

pub(super) struct Session {
    process: Process,
    timeout: Duration,
    methods: Vec<String>,
    next_id: u64,
    calls: HashMap<&'static str, u32>,
    /// The last request, to quote in errors.
    request: String,
    is_alive: bool,
}

#[derive(Deserialize)]
struct Message<'a> {
    id: Option<Value>,
    method: Option<Value>,
    #[serde(borrow)]
    result: Option<&'a RawValue>,
    error: Option<Value>,
}

impl Session {
    pub(super) fn start(folder: &Path, command: &[String], timeout: Duration) -> Result<Self, EngineError> {
        let process = Process::start(folder, command).map_err(|error| {
            EngineError::new(Fault::Crash, format!("the command `{}` did not start: {error}", command.join(" ")))
        })?;
        let (methods, calls, request) = Default::default();
        let mut session = Self { process, timeout, methods, next_id: 1, calls, request, is_alive: true };
        let text = session.ask("hello", &HelloParams { protocol: VERSION })?;
        let hello: Hello = session.parse(&text)?;
        session.methods = hello.methods;
        if hello.protocol != VERSION {
            let fix = format!("upgrade Levelwright, or answer in protocol {VERSION}");
            let what = format!("speaks protocol {}, and only {VERSION} is known; {fix}", hello.protocol);
            return Err(session.fail(Fault::Malformed, what));
        }
        if !session.can_search() && !session.has("replay") {
            return Err(
                session.fail(Fault::Malformed, "lists neither `start` and `expand` nor `replay` among its methods")
            );
        }
        Ok(session)
    }

    pub(super) fn has(&self, method: &str) -> bool {
        self.methods.iter().any(|known| known == method)
    }

    pub(super) fn can_search(&self) -> bool {
        self.has("start") && self.has("expand")
    }

    pub(super) fn is_alive(&self) -> bool {
        self.is_alive
    }

    pub(super) fn call<T: DeserializeOwned>(
        &mut self,
        method: &'static str,
        params: &impl Serialize,
    ) -> Result<T, EngineError> {
        let text = self.ask(method, params)?;
        let count = self.calls.entry(method).or_default();
        *count += 1;
        if *count <= FIRST_CALLS_REPEATED || count.is_multiple_of(REPEAT_EVERY) {
            let again = self.ask(method, params)?;
            if again != text && comparable(method, &again) != comparable(method, &text) {
                let what =
                    format!("gave two answers to one question\nfirst: {}\nthen: {}", excerpt(&text), excerpt(&again));
                return Err(self.fail(Fault::Nondeterministic, what));
            }
        }
        self.parse(&text)
    }

    /// Ends the session. `what` follows "the adapter".
    pub(super) fn fail(&mut self, fault: Fault, what: impl std::fmt::Display) -> EngineError {
        self.is_alive = false;
        let (status, stderr) = self.process.finish();
        let mut message = format!("the adapter {what}");
        if let Some(status) = status.filter(|_| fault == Fault::Crash && message.ends_with("replying")) {
            message += &format!(" ({status})");
        }
        message += &format!("\nrequest: {}", self.request);
        if !stderr.is_empty() {
            message += &format!("\nthe end of its standard error:\n{stderr}");
        }
        EngineError::new(fault, message)
    }

    fn parse<T: DeserializeOwned>(&mut self, text: &str) -> Result<T, EngineError> {
        serde_json::from_str(text).map_err(|error| {
            self.fail(Fault::Malformed, format!("gave a malformed result: {error}\nresult: {}", excerpt(text)))
        })
    }

    /// The text of the reply's result.
    fn ask(&mut self, method: &str, params: &impl Serialize) -> Result<String, EngineError> {
        let id = self.next_id;
        self.next_id += 1;
        let params = serde_json::to_string(params).expect("params have string keys");
        let request = format!(r#"{{"jsonrpc":"2.0","id":{id},"method":"{method}","params":{params}}}"#);
        self.request = format!("{method} {}", excerpt(&params));
        self.process.send(request + "\n");
        let (deadline, mut noise) = (Deadline::after(self.timeout), String::new());
        loop {
            let line = match self.process.listen(deadline) {
                Heard::Line(line) => line,
                Heard::Ended => return Err(self.fail(Fault::Crash, "ended without replying")),
                Heard::TooLong => {
                    return Err(
                        self.fail(Fault::Oversized, format!("wrote a line of over {} MiB", MAX_LINE_BYTES >> 20))
                    );
                }
                Heard::Nothing => {
                    return Err(
                        self.fail(Fault::Timeout, format!("did not reply within {} s{noise}", self.timeout.as_secs()))
                    );
                }
            };
            let line = String::from_utf8_lossy(&line);
            match self.read_reply(&line, id, method)? {
                Some(result) => return Ok(result),
                None => noise = format!("\nits last output, skipped as not JSON-RPC: {}", excerpt(line.trim_end())),
            }
        }
    }

    /// The result in `line`, or `None` if the line is noise.
    fn read_reply(&mut self, line: &str, id: u64, method: &str) -> Result<Option<String>, EngineError> {
        let Some(marker) = line.find("\"jsonrpc\"") else { return Ok(None) };
        // Noise with no line break of its own runs into the reply.
        let starts = [line.find('{'), line[..marker].rfind('{')];
        let message =
            starts.into_iter().flatten().find_map(|start| serde_json::from_str::<Message>(&line[start..]).ok());
        let Some(message) = message else {
            let is_meant_as_a_reply = line.trim_start().starts_with('{');
            let what = format!("wrote a reply that is not valid JSON\nreply: {}", excerpt(line.trim_end()));
            return if is_meant_as_a_reply { Err(self.fail(Fault::Malformed, what)) } else { Ok(None) };
        };
        match message {
            Message { method: Some(_), .. } => Ok(None),
            Message { error: Some(error), .. } => {
                let cause = error["message"].as_str().map_or_else(|| error.to_string(), str::to_owned);
                // These are the first to see a board, so their errors are the board's.
                let fault =
                    if matches!(method, "start" | "replay" | "canonical") { Fault::Input } else { Fault::Crash };
                Err(self.fail(fault, format!("answered with an error: {}", excerpt(&cause))))
            }
            Message { id: Some(answered), result, .. } if answered == id => {
                Ok(Some(result.map_or("null", RawValue::get).to_owned()))
            }
            _ => Err(self.fail(
                Fault::Malformed,
                format!("replied without the request's id, {id}\nreply: {}", excerpt(line.trim_end())),
            )),
        }
    }
}

/// A result less what may differ: spacing, the order of keys, and the order of a state's moves.
fn comparable(method: &str, text: &str) -> Value {
    let mut value: Value = serde_json::from_str(text).unwrap_or_default();
    for children in
        value.as_array_mut().into_iter().flatten().filter(|_| method == "expand").filter_map(Value::as_array_mut)
    {
        children.sort_by_key(|child| child["move"].to_string());
    }
    value
}

pub(super) fn excerpt(text: &str) -> String {
    let shown = &text[..text.floor_char_boundary(300)];
    if shown.len() < text.len() { format!("{shown}…") } else { shown.to_owned() }
}
