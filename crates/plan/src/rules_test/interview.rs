//! Questions about whole boards. Each is noted with its answer, to be put again to another process.

use levelwright_engine::{EngineError, Fault, Recipe, make_whole};
use serde_json::{Value, json};

use super::promise::{Breach, Ledger, Promise, Tested};
use crate::{PlannedGame, Rule};

#[derive(Clone)]
pub(super) enum Query {
    Create { seed: u32, difficulty: u8 },
    Mutate { seed: u32, difficulty: u8 },
    Canonical,
    Identity,
    Simpler,
    BoardAt(Vec<String>),
    Describe(Vec<String>),
    Measure(Vec<String>),
    Replay(Vec<String>),
}

impl Query {
    pub(super) fn method(&self) -> &'static str {
        match self {
            Self::Create { .. } => "create",
            Self::Mutate { .. } => "mutate",
            Self::Canonical => "canonical",
            Self::Identity => "identity",
            Self::Simpler => "simpler",
            Self::BoardAt(_) => "boardAt",
            Self::Describe(_) => "describe",
            Self::Measure(_) => "measure",
            Self::Replay(_) => "replay",
        }
    }

    pub(super) fn promise(&self) -> Promise {
        match self {
            Self::Create { .. } => Promise::Create,
            Self::Mutate { .. } => Promise::Mutate,
            Self::Canonical | Self::Identity => Promise::Duplicates,
            Self::Simpler => Promise::Simpler,
            Self::BoardAt(_) => Promise::BoardAt,
            Self::Describe(_) | Self::Measure(_) | Self::Replay(_) => Promise::Descriptions,
        }
    }

    /// The breach, with what is needed to ask this again.
    pub(super) fn example(&self, breach: Breach) -> Breach {
        match self {
            Self::Create { seed, difficulty } | Self::Mutate { seed, difficulty } => {
                breach.with("seed", format_args!("{seed}, with the tuning of difficulty {difficulty}"))
            }
            Self::Canonical | Self::Identity | Self::Simpler => breach,
            Self::BoardAt(line) | Self::Describe(line) | Self::Measure(line) | Self::Replay(line) => {
                breach.with_line("moves", line)
            }
        }
    }

    /// Null where the game has no answer.
    fn put(&self, game: &PlannedGame, board: &Value) -> Result<Value, EngineError> {
        let engine = game.engine();
        Ok(match *self {
            Self::Create { seed, difficulty } => match game.create(seed, difficulty) {
                Err(error) if error.fault == Fault::NoBoard => Value::Null,
                made => made?,
            },
            Self::Mutate { seed, difficulty } => {
                let recipe = Recipe::new(seed, difficulty, game.settings.tuning.knobs(difficulty));
                json!(engine.mutate(board, &recipe.for_generator(game.settings.generator))?)
            }
            Self::Canonical => json!(engine.canonical(board)?),
            Self::Identity => engine.identity(board)?,
            Self::Simpler => {
                engine.simpler(board)?.into_iter().flatten().map(|it| json!([it.name, it.board])).collect()
            }
            Self::BoardAt(ref line) => json!(engine.board_at(board, line)?),
            Self::Describe(ref line) => json!(engine.describe(board, line)?),
            Self::Measure(ref line) => json!(engine.measure(board, line)?),
            Self::Replay(ref line) => json!(engine.replay(board, line)?.explain(line).to_string()),
        })
    }
}

pub(super) struct Interview<'a> {
    pub(super) game: &'a PlannedGame,
    /// Each question with its board, which is null for `create`, and its answer.
    asked: Vec<(Query, Value, Value)>,
}

impl<'a> Interview<'a> {
    pub(super) fn new(game: &'a PlannedGame) -> Self {
        Self { game, asked: Vec::new() }
    }

    pub(super) fn ask(&mut self, query: &Query, board: &Value) -> Tested<Value> {
        let answer = query.put(self.game, board).map_err(|error| query.example(Breach::of(query.promise(), error)))?;
        self.asked.push((query.clone(), board.clone(), answer.clone()));
        Ok(answer)
    }

    /// Asks everything again, last first, so that an answer that depends on earlier calls changes too.
    pub(super) fn repeat(self, ledger: &mut Ledger) {
        self.game.engine().restart();
        for (query, board, mut first) in self.asked.into_iter().rev() {
            let compare = |ledger: &mut Ledger| {
                let put = query.put(self.game, &board);
                let mut then = put.map_err(|error| query.example(Breach::of(Promise::SameAnswers, error)))?;
                make_whole(&mut first);
                make_whole(&mut then);
                if first == then {
                    ledger.count(Promise::SameAnswers, usize::from(!first.is_null()));
                    return Ok(());
                }
                let when = if self.game.command().is_some() { "in another process" } else { "when asked again" };
                let what = format!("`{}` gives another answer {when}", query.method());
                let fix = "draw only from the given seed: no clock, global random state, earlier call or hash order";
                let breach = Breach::new(Promise::SameAnswers, Rule::Determinism, what, fix);
                Err(query.example(breach).with("first", &first).with("then", &then))
            };
            if ledger.test(if board.is_null() { None } else { Some(&board) }, compare).is_none() {
                return;
            }
        }
    }
}
