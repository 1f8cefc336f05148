//! Holds a kit's probe, a game that uses all that the kit offers, to `kits/tests/conversation.txt`.

use std::fs;
use std::io::{Seek, Write};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use levelwright_engine::Rng;
use serde_json::{Value, json};

use crate::shell::root;

enum Expected {
    Result(Value),
    Error(String),
}

struct Exchange {
    method: String,
    params: Value,
    expected: Expected,
}

/// `source` is the probe's file, which its errors must point into.
pub(super) fn hold(source: &str, probe: &mut Command) -> Result<()> {
    eprintln!("Talking to {source}");
    let mut exchanges = written()?;
    exchanges.extend([0, 1, 42, 1 << 31, u32::MAX].map(draws));
    let mut requests = tempfile::tempfile()?;
    writeln!(requests, r#"{{"jsonrpc":"2.0","id":1,"method":"hello","params":{{"protocol":1}}}}"#)?;
    for (id, Exchange { method, params, .. }) in (2..).zip(&exchanges) {
        writeln!(requests, "{}", json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}))?;
    }
    requests.rewind()?;
    let output = probe.stdin(requests).output().with_context(|| format!("{source} did not start"))?;
    let (replies, log) = (String::from_utf8(output.stdout)?, String::from_utf8_lossy(&output.stderr));
    ensure!(output.status.success() && log.contains("noise"), "{source} failed, or lost what it printed:\n{log}");
    let replies: Vec<Value> = replies
        .lines()
        .map(|line| serde_json::from_str(line).with_context(|| format!("{source} let this onto the pipe: {line}")))
        .collect::<Result<_>>()?;
    ensure!(replies.len() == exchanges.len() + 1, "{source} gave {} replies", replies.len());
    check_hello(&replies[0]["result"], &exchanges).context(source.to_owned())?;
    for ((id, exchange), reply) in (2..).zip(&exchanges).zip(&replies[1..]) {
        let is_right = match &exchange.expected {
            Expected::Result(result) => reply.get("result").map(without_nulls).as_ref() == Some(result),
            Expected::Error(words) => is_error(reply, words, source)?,
        };
        ensure!(is_right && reply["id"] == id, "{source} answers {} {} with {reply}", exchange.method, exchange.params);
    }
    Ok(())
}

fn written() -> Result<Vec<Exchange>> {
    let mut exchanges = Vec::new();
    let text = fs::read_to_string(root().join("kits/tests/conversation.txt"))?;
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (request, expected) = match line.split_once(" !! ") {
            Some((request, words)) => (request, Expected::Error(words.to_owned())),
            None => {
                let (request, result) = line.split_once(" -> ").context(line.to_owned())?;
                (request, Expected::Result(serde_json::from_str(result)?))
            }
        };
        let (method, params) = request.split_once(' ').context(line.to_owned())?;
        exchanges.push(Exchange { method: method.to_owned(), params: serde_json::from_str(params)?, expected });
    }
    Ok(exchanges)
}

/// The probe's `create` notes its draws, which must be those of Rust's stream.
fn draws(seed: u32) -> Exchange {
    // A quarter of all outputs are rejected for this range.
    const RANGE: u32 = 3 << 29;
    let (mut rng, mut letters) = (Rng::new(seed), ["a", "b", "c", "d", "e", "f", "g", "h"]);
    rng.shuffle(&mut letters);
    let (picked, word) = (rng.pick(&letters).copied().unwrap_or_default(), rng.next_u32());
    let note = format!("{} {picked} {word} {:?}", letters.concat(), [(); 4].map(|()| rng.below(RANGE)));
    Exchange {
        method: "create".to_owned(),
        params: json!({"seed": seed, "difficulty": 9, "tuning": {"draw_range": RANGE}}),
        expected: Expected::Result(json!({"goal": 9, "note": note})),
    }
}

fn check_hello(hello: &Value, exchanges: &[Exchange]) -> Result<()> {
    let listed = hello["methods"].as_array().context("it lists no methods")?;
    for Exchange { method, expected, .. } in exchanges {
        ensure!(matches!(expected, Expected::Error(_)) || listed.contains(&json!(method)), "`hello` lacks {method}");
    }
    let fields = json!(["minMoves", "symmetryKey", "distance", "view"]);
    ensure!(hello["protocol"] == 1 && hello["fields"] == fields, "`hello` is {hello}");
    Ok(())
}

fn is_error(reply: &Value, words: &str, source: &str) -> Result<bool> {
    let message = reply["error"]["message"].as_str().unwrap_or_default();
    let Some(words) = words.strip_prefix("PLACE ") else { return Ok(message.contains(words)) };
    let line = fs::read_to_string(root().join(source))?.lines().take_while(|line| !line.contains(words)).count() + 1;
    let file = source.rsplit('/').next().unwrap_or(source);
    Ok(message.starts_with(&format!("{file}:{line}: ")) && message.contains(words))
}

fn without_nulls(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(without_nulls).collect(),
        Value::Object(members) => {
            let kept = members.iter().filter(|(_, member)| !member.is_null());
            kept.map(|(key, member)| (key.clone(), without_nulls(member))).collect()
        }
        _ => value.clone(),
    }
}
