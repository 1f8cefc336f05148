//! The calls that are about one level.

use std::borrow::Cow;

use hyper::StatusCode;
use levelwright_engine::{Ending, Engine, EngineError, Fault, Play, StarRule, View};
use levelwright_plan::Level;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Refusal, Subject, status_of};
use crate::play::advice::{advise, measures};
use crate::play::door::Role;
use crate::play::edition::Edition;
use crate::play::log::{Attempt, Player};
use crate::play::served::Served;
use crate::play::sift::{Candidate, Pile, Sift};

const MAX_VIEW_BYTES: usize = 64 << 10;
/// The most that a scene spends on the views after its moves.
const MAX_AFTER_BYTES: usize = 2 << 20;
const LONGEST_ATTEMPT_SECONDS: f64 = 86_400.0;
const LONGEST_TOKEN: usize = 64;
/// A number in a state or a board is shown only if its name has one of these, so that a seed stays hidden.
const COUNTERS: [&str; 8] = ["left", "remain", "moves", "turns", "limit", "target", "goal", "lives"];

enum Source<'a> {
    Planned(&'a Level),
    Sifted(&'a Sift, &'a Candidate),
}

pub(super) struct Chosen<'a> {
    game: &'a Served,
    engine: &'a dyn Engine,
    source: Source<'a>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Effort {
    token: String,
    seconds: f64,
    hints: u32,
    /// Whether the designer's switch was on at any time in the attempt.
    is_peek: bool,
}

#[derive(Deserialize)]
pub(super) struct Judgement {
    pile: Pile,
}

impl<'a> Chosen<'a> {
    pub(super) fn find(game: &'a Served, edition: &'a Edition, role: Role, id: &str) -> Result<Self, Refusal> {
        let source = match (edition.level(id), &game.sift) {
            (Some(level), _) => Some(Source::Planned(level)),
            (None, Some(sift)) if role == Role::Designer => sift.find(id).map(|it| Source::Sifted(sift, it)),
            (None, _) => None,
        };
        let source = source.ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "the game no longer has this level"))?;
        Ok(Self { game, engine: edition.plan.engine(), source })
    }

    fn board(&self) -> &Value {
        match self.source {
            Source::Planned(level) => &level.entry.board,
            Source::Sifted(_, candidate) => &candidate.board,
        }
    }

    fn rule(&self) -> Option<StarRule> {
        match self.source {
            Source::Planned(level) => Some(level.entry.stars),
            Source::Sifted(_, candidate) => candidate.rule(),
        }
    }

    fn witness(&self) -> Result<Cow<'a, [String]>, Refusal> {
        Ok(match self.source {
            Source::Planned(level) => Cow::Borrowed(level.proof.as_ref().map_or(&[][..], |proof| &proof.line)),
            Source::Sifted(_, candidate) => Cow::Owned(self.heard(candidate.line(self.engine))?),
        })
    }

    fn heard<T>(&self, answer: Result<T, EngineError>) -> Result<T, Refusal> {
        answer.map_err(|error| {
            // An engine that has hung would refuse every later question, on any level.
            if error.fault == Fault::Timeout {
                self.engine.restart();
            }
            Refusal::new(status_of(error.fault), error)
        })
    }

    pub(super) fn scene(&self, moves: &[String]) -> Result<Value, Refusal> {
        let Some(scene) = self.heard(self.engine.scene(self.board(), moves))? else {
            return Err(Refusal::bad("the game cannot list its moves; give its adapter `start` and `expand`"));
        };
        if size_of(&scene.view) > MAX_VIEW_BYTES {
            return Err(Refusal::bad(format!("the game's view is over the limit of {} KiB", MAX_VIEW_BYTES >> 10)));
        }
        let after_bytes: usize = scene.choices.iter().filter_map(|choice| choice.after.as_ref()).map(size_of).sum();
        let mut choices = Vec::new();
        for choice in scene.choices {
            let after = if after_bytes <= MAX_AFTER_BYTES { choice.after } else { None };
            choices.push(json!({"name": choice.name, "after": after}));
        }
        let mut counters = scene.state.as_ref().map(counters_in).unwrap_or_default();
        // A board's figures never change, so its limit on moves would mislead; its target does not.
        for (name, value) in counters_in(self.board()) {
            if name.to_lowercase().contains("target") && !counters.contains_key(&name) {
                counters.insert(name, value);
            }
        }
        Ok(json!({
            "view": scene.view, "description": scene.description, "counters": counters,
            "outcome": scene.outcome, "score": scene.score, "choices": choices,
        }))
    }

    pub(super) fn advice(&self, moves: &[String]) -> Result<Value, Refusal> {
        Ok(json!(self.heard(advise(self.engine, self.board(), &self.witness()?, moves))?))
    }

    /// The game judges the moves; only the time and the hints are taken on trust.
    pub(super) fn attempt(&self, subject: &Subject, effort: &Effort) -> Result<Value, Refusal> {
        if !(0.0..=LONGEST_ATTEMPT_SECONDS).contains(&effort.seconds) || effort.token.len() > LONGEST_TOKEN {
            return Err(Refusal::bad("the attempt's time or token is out of range"));
        }
        let replay = self.heard(self.engine.replay(self.board(), &subject.moves))?;
        if !matches!(replay.ending, Ending::Won | Ending::Lost | Ending::Unfinished) {
            return Err(Refusal::bad(format!("the line {}", replay.explain(&subject.moves))));
        }
        // As the log has it, so that the stars are the same when they are read back. `tune` takes logarithms of it.
        let seconds = (effort.seconds * 10.0).round().max(1.0) / 10.0;
        let play = if replay.won() { Play::win() } else { Play::default() };
        let play = play.with_moves(replay.moves).with_score(replay.score).with_time(seconds as u32, effort.hints);
        let is_logged = !effort.is_peek && matches!(self.source, Source::Planned(_));
        if is_logged {
            let player = &Player::new(&subject.player).map_err(Refusal::bad)?;
            let attempt = Attempt { token: &effort.token, player, level: &subject.level, play, seconds };
            self.game.log.append(&attempt).map_err(Refusal::of_disk)?;
        }
        Ok(json!({"stars": self.rule().map(|rule| rule.stars(&play)), "isLogged": is_logged}))
    }

    /// What only a designer sees.
    pub(super) fn notes(&self) -> Result<Value, Refusal> {
        let line = self.witness()?;
        let replay = self.heard(self.engine.replay(self.board(), &line))?;
        let flaw = if replay.won() || line.is_empty() { None } else { Some(replay.explain(&line).to_string()) };
        let mut notes = json!({"line": line, "flaw": flaw});
        if let Source::Planned(level) = self.source {
            notes["difficulty"] = json!(level.entry.difficulty);
            notes["claims"] = json!(level.proof.as_ref().map(|proof| &proof.claims));
            notes["facts"] = json!(level.proof.as_ref().map(|proof| &proof.facts));
        }
        Ok(notes)
    }

    pub(super) fn measures(&self) -> Result<Value, Refusal> {
        Ok(json!(self.heard(measures(self.engine, self.board(), &self.witness()?))?))
    }

    pub(super) fn sift(&self, judgement: &Judgement) -> Result<Value, Refusal> {
        let Source::Sifted(sift, candidate) = self.source else {
            return Err(Refusal::bad("this level is not one to sift"));
        };
        sift.judge(candidate, judgement.pile, self.engine).map_err(Refusal::of_disk)?;
        Ok(json!({}))
    }
}

fn size_of(view: &View) -> usize {
    let (View::Rows(text) | View::Json(text)) = view;
    text.len()
}

fn counters_in(object: &Value) -> Map<String, Value> {
    let mut counters = Map::new();
    for (name, value) in object.as_object().into_iter().flatten() {
        if value.is_number() && COUNTERS.iter().any(|word| name.to_lowercase().contains(word)) {
            counters.insert(name.clone(), value.clone());
        }
    }
    counters
}
