//! The messages of the protocol for games in other languages.

use levelwright_engine::Outcome;
use schemars::{JsonSchema, SchemaGenerator};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};

pub(super) const VERSION: u32 = 1;

#[derive(Deserialize, JsonSchema)]
pub(super) struct Hello {
    pub(super) protocol: u32,
    /// The methods that the adapter has: `start` and `expand`, or `replay`, and any others.
    pub(super) methods: Vec<String>,
}

/// A position.
#[derive(Deserialize, JsonSchema)]
pub(super) struct Node {
    /// All that the adapter needs to go on from here, since it keeps nothing between calls.
    pub(super) state: Box<RawValue>,
    pub(super) outcome: Outcome,
    pub(super) score: Option<i32>,
    /// Equal keys mean the same future. The default is the state itself.
    pub(super) key: Option<Box<RawValue>>,
    /// In the result of `expand`: the move that leads here, as one line of text.
    #[serde(rename = "move")]
    pub(super) mv: Option<String>,
}

impl Node {
    pub(super) fn key(&self) -> &str {
        self.key.as_ref().unwrap_or(&self.state).get()
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct Replayed {
    /// After the last move that could be played.
    pub(super) outcome: Outcome,
    pub(super) score: Option<i32>,
    /// The index, from 0, of the first move that could not be played.
    pub(super) illegal_at: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct HelloParams {
    pub(super) protocol: u32,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct BoardParams<'a> {
    pub(super) board: &'a Value,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct LineParams<'a> {
    pub(super) board: &'a Value,
    pub(super) moves: &'a [String],
}

#[derive(Serialize, JsonSchema)]
pub(super) struct ExpandParams<'a> {
    pub(super) states: Vec<&'a RawValue>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct CreateParams<'a> {
    pub(super) seed: u32,
    pub(super) difficulty: u8,
    /// The knobs of the plan's tuning row.
    pub(super) tuning: &'a Value,
}

/// A schema that any request or reply meets, with each method's params and result under `$defs`.
pub(crate) fn protocol_schema() -> Value {
    let mut types = SchemaGenerator::default();
    let methods = [
        ("hello", types.subschema_for::<HelloParams>(), types.subschema_for::<Hello>()),
        ("start", types.subschema_for::<BoardParams>(), types.subschema_for::<Node>()),
        ("expand", types.subschema_for::<ExpandParams>(), types.subschema_for::<Vec<Vec<Node>>>()),
        ("replay", types.subschema_for::<LineParams>(), types.subschema_for::<Replayed>()),
        ("create", types.subschema_for::<CreateParams>(), types.subschema_for::<Value>()),
        ("canonical", types.subschema_for::<BoardParams>(), types.subschema_for::<String>()),
        ("describe", types.subschema_for::<LineParams>(), types.subschema_for::<String>()),
    ];
    let mut definitions = types.take_definitions(true);
    let mut messages = vec![json!({"required": ["result"]}), json!({"required": ["error"]})];
    for (method, params, result) in methods {
        definitions.insert(format!("{method}.result"), result.into());
        messages.push(
            json!({"required": ["method", "params"], "properties": {"method": {"const": method}, "params": params}}),
        );
    }
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": format!("Levelwright game protocol {VERSION}"),
        "description": "One line of the conversation. The result of METHOD is described at #/$defs/METHOD.result.",
        "type": "object",
        "required": ["jsonrpc", "id"],
        "properties": {"jsonrpc": {"const": "2.0"}, "id": {"type": "integer"}},
        "oneOf": messages,
        "$defs": definitions,
    })
}
