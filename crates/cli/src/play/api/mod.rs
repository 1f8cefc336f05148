//! What the page can ask. Each call is JSON in and JSON out, and the server keeps nothing about a game in progress.

mod level;
mod shelves;

use std::fmt::Display;

use hyper::StatusCode;
use levelwright_engine::Fault;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use self::level::Chosen;
use super::door::Role;
use super::served::Served;

/// Why a request gets no answer, in words that the page shows.
pub(super) struct Refusal {
    pub(super) status: StatusCode,
    pub(super) message: String,
}

impl Refusal {
    pub(super) fn new(status: StatusCode, message: impl Display) -> Self {
        Self { status, message: message.to_string() }
    }

    fn bad(message: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    /// Trouble with a file, which the designer must hear of too.
    fn of_disk(message: String) -> Self {
        crate::failure::Failure::job(&message).print();
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, message)
    }
}

/// What most calls are about.
#[derive(Deserialize)]
struct Subject {
    game: String,
    #[serde(default)]
    player: String,
    /// An id.
    #[serde(default)]
    level: String,
    #[serde(default)]
    moves: Vec<String>,
}

pub(super) fn answer(games: &[Served], role: Role, call: &str, body: &[u8]) -> Result<Value, Refusal> {
    if call == "games" {
        let ids: Vec<&str> = games.iter().map(|game| game.id.as_str()).collect();
        return Ok(json!({"games": ids, "isDesigner": role == Role::Designer}));
    }
    let subject: Subject = read(body)?;
    let Some(game) = games.iter().find(|game| game.id == subject.game) else {
        return Err(Refusal::new(StatusCode::NOT_FOUND, "there is no such game"));
    };
    let edition = game.edition();
    let chosen = || Chosen::find(game, &edition, role, &subject.level);
    match (call, role) {
        ("status", Role::Designer) => Ok(json!(game.status())),
        ("status", Role::Tester) => Ok(json!({"revision": game.status().revision})),
        ("shelves", _) => shelves::all(game, &edition, role, &subject.player),
        ("scene", _) => chosen()?.scene(&subject.moves),
        ("advice", _) => chosen()?.advice(&subject.moves),
        ("attempt", _) => chosen()?.attempt(&subject, &read(body)?),
        ("notes", Role::Designer) => chosen()?.notes(),
        ("measures", Role::Designer) => chosen()?.measures(),
        ("sift", Role::Designer) => chosen()?.sift(&read(body)?),
        ("notes" | "measures" | "sift", Role::Tester) => {
            Err(Refusal::new(StatusCode::FORBIDDEN, "that needs the designer's link"))
        }
        _ => Err(Refusal::new(StatusCode::NOT_FOUND, "there is no such call")),
    }
}

fn read<T: DeserializeOwned>(body: &[u8]) -> Result<T, Refusal> {
    serde_json::from_slice(body).map_err(|error| Refusal::bad(format!("the request is malformed: {error}")))
}

fn status_of(fault: Fault) -> StatusCode {
    if fault == Fault::Input { StatusCode::UNPROCESSABLE_ENTITY } else { StatusCode::BAD_GATEWAY }
}
