//! The messages of the protocol for games in other languages.

use std::collections::BTreeMap;

use levelwright_engine::Outcome;
use schemars::{JsonSchema, SchemaGenerator};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};

pub(crate) const VERSION: i32 = 1;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Method {
    Hello,
    Start,
    Expand,
    Replay,
    Create,
    Canonical,
    Describe,
    Solve,
    Identity,
    Parse,
    Simpler,
    Measure,
    Mutate,
    BoardAt,
}

impl Method {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Hello => "hello",
            Self::Start => "start",
            Self::Expand => "expand",
            Self::Replay => "replay",
            Self::Create => "create",
            Self::Canonical => "canonical",
            Self::Describe => "describe",
            Self::Solve => "solve",
            Self::Identity => "identity",
            Self::Parse => "parse",
            Self::Simpler => "simpler",
            Self::Measure => "measure",
            Self::Mutate => "mutate",
            Self::BoardAt => "boardAt",
        }
    }

    /// Whether it may be the first to see a board, so that its errors are the board's.
    pub(crate) fn judges_its_input(self) -> bool {
        matches!(self, Self::Start | Self::Replay | Self::Canonical | Self::Identity | Self::Parse)
    }

    /// Whether it must give one answer to one question.
    pub(crate) fn is_deterministic(self) -> bool {
        self != Self::Hello
    }
}

/// A whole number, which engines that have no integers write as `5.0`.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
#[schemars(inline, transparent, !try_from)]
pub(crate) struct Whole(pub(crate) i32);

impl TryFrom<f64> for Whole {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        if f64::from(number as i32) == number {
            return Ok(Self(number as i32));
        }
        Err(format!("{number} is not a whole number of 32 bits"))
    }
}

/// A whole number of up to 64 bits.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
#[schemars(inline, transparent, !try_from)]
pub(crate) struct Measure(pub(crate) i64);

impl TryFrom<f64> for Measure {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        if number.fract() == 0.0 {
            return Ok(Self(number as i64));
        }
        Err(format!("a measure must be a whole number, so scale or round {number}"))
    }
}

pub(crate) type Measures = Option<BTreeMap<String, Measure>>;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Hello {
    pub(crate) protocol: Whole,
    /// The methods that the adapter has: `start` and `expand`, or `replay`, and any others.
    pub(crate) methods: Vec<String>,
    /// The hints that its nodes give, of `minMoves`, `symmetryKey`, `distance` and `view`. Others are ignored.
    #[serde(default)]
    #[schemars(with = "Option<Vec<String>>")]
    pub(crate) fields: Value,
}

/// Which hints a game's nodes give.
#[derive(Clone, Copy, Default)]
pub(crate) struct Fields {
    pub(crate) min_moves: bool,
    pub(crate) symmetry_key: bool,
    pub(crate) distance: bool,
    pub(crate) view: bool,
}

impl Fields {
    /// Version 1 ignored `fields`, so one of another shape names nothing.
    pub(crate) fn named_in(fields: &Value) -> Self {
        let has = |name: &str| fields.as_array().is_some_and(|names| names.iter().any(|it| it == name));
        Self {
            min_moves: has("minMoves"),
            symmetry_key: has("symmetryKey"),
            distance: has("distance"),
            view: has("view"),
        }
    }
}

/// A position. A hint is read only if `hello` names it among its `fields`.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Node<'a> {
    /// All that the adapter needs to go on from here, since it keeps nothing between calls.
    #[serde(borrow)]
    pub(crate) state: &'a RawValue,
    pub(crate) outcome: Outcome,
    pub(crate) score: Option<Whole>,
    /// Equal keys mean the same future, but for a move counter. The default is the state itself.
    pub(crate) key: Option<&'a RawValue>,
    /// In the result of `expand`: the move that leads here, as one line of text.
    #[serde(rename = "move")]
    pub(crate) mv: Option<String>,
    /// A hint that proofs trust: a win takes at least so many more moves.
    #[schemars(with = "Option<f64>")]
    pub(crate) min_moves: Option<&'a RawValue>,
    /// A hint that proofs trust: equal for positions that differ only in which piece or tube is which.
    pub(crate) symmetry_key: Option<&'a RawValue>,
    /// A hint that only guides: lower looks closer to a win.
    #[schemars(with = "Option<f64>")]
    pub(crate) distance: Option<&'a RawValue>,
    /// A hint that only guides: the position as rows of characters. The default is the state.
    #[schemars(with = "Option<String>")]
    pub(crate) view: Option<&'a RawValue>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Replayed {
    /// After the last move that could be played.
    pub(crate) outcome: Outcome,
    pub(crate) score: Option<Whole>,
    /// The index, from 0, of the first move that could not be played. A negative one means none.
    pub(crate) illegal_at: Option<Whole>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Solved {
    /// A line that is meant to win. It is replayed, and then improved on.
    pub(crate) moves: Option<Vec<String>>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct SimplerBoard {
    /// The piece that was taken away.
    pub(crate) name: String,
    pub(crate) board: Value,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct HelloParams {
    pub(crate) protocol: i32,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct BoardParams<'a> {
    pub(crate) board: &'a Value,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct LineParams<'a> {
    pub(crate) board: &'a Value,
    pub(crate) moves: &'a [String],
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct TextParams<'a> {
    /// One level of a text file, or one cell of a sheet.
    pub(crate) text: &'a str,
}

#[derive(JsonSchema)]
#[expect(dead_code, reason = "it only has a schema: the request is joined from states that are JSON already")]
struct ExpandParams {
    states: Vec<Value>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct CreateParams<'a> {
    pub(crate) seed: u32,
    pub(crate) difficulty: u8,
    /// The knobs of the plan's tuning row.
    pub(crate) tuning: &'a Value,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct MutateParams<'a> {
    pub(crate) board: &'a Value,
    pub(crate) seed: u32,
    /// The knobs of the plan's tuning row.
    pub(crate) tuning: &'a Value,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct StateParams<'a> {
    pub(crate) board: &'a Value,
    /// A state in play that can be reached on this board.
    pub(crate) state: &'a RawValue,
}

/// A schema that any request or reply meets, with each method's params and result under `$defs`.
pub fn protocol_schema() -> Value {
    let mut types = SchemaGenerator::default();
    let methods = [
        (Method::Hello, types.subschema_for::<HelloParams>(), types.subschema_for::<Hello>()),
        (Method::Start, types.subschema_for::<BoardParams>(), types.subschema_for::<Node>()),
        (Method::Expand, types.subschema_for::<ExpandParams>(), types.subschema_for::<Vec<Vec<Node>>>()),
        (Method::Replay, types.subschema_for::<LineParams>(), types.subschema_for::<Replayed>()),
        (Method::Create, types.subschema_for::<CreateParams>(), types.subschema_for::<Value>()),
        (Method::Canonical, types.subschema_for::<BoardParams>(), types.subschema_for::<String>()),
        (Method::Describe, types.subschema_for::<LineParams>(), types.subschema_for::<String>()),
        (Method::Solve, types.subschema_for::<BoardParams>(), types.subschema_for::<Option<Solved>>()),
        (Method::Identity, types.subschema_for::<BoardParams>(), types.subschema_for::<Value>()),
        (Method::Parse, types.subschema_for::<TextParams>(), types.subschema_for::<Value>()),
        (Method::Simpler, types.subschema_for::<BoardParams>(), types.subschema_for::<Vec<SimplerBoard>>()),
        (Method::Measure, types.subschema_for::<LineParams>(), types.subschema_for::<Measures>()),
        (Method::Mutate, types.subschema_for::<MutateParams>(), types.subschema_for::<Value>()),
        (Method::BoardAt, types.subschema_for::<StateParams>(), types.subschema_for::<Value>()),
    ];
    let mut definitions = types.take_definitions(true);
    let mut messages = vec![json!({"required": ["result"]}), json!({"required": ["error"]})];
    for (method, params, result) in methods {
        let method = method.name();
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
