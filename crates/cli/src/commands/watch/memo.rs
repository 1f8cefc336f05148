//! Remembers an engine's answers between rounds, so that an edit costs only the slots that it touches.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use levelwright_engine::{
    About, Aim, Answer, Bot, Engine, EngineError, Fault, Limits, Probe, Question, Recipe, Replay, Request, Scene,
    Search, Simpler, Survey, SurveyRequest, Trial, Verdict, Wins, WonPositions,
};
use levelwright_plan::{Engines, Finding, Launch, LevelFile, LevelReader, RulesKey};
use serde_json::Value;

use crate::context::Registry;
use crate::forward::forward_unkept;

/// A long watch must not grow without end.
const MOST_ANSWERS: usize = 200_000;

/// Every engine of a project, each behind a memo.
pub(super) struct Memos<'a> {
    registry: Registry<'a>,
    registered: Vec<(String, Arc<dyn Engine>)>,
    /// By the plan's folder, with how it was started.
    commands: Mutex<HashMap<String, (Launch, Arc<Memo>)>>,
}

impl<'a> Memos<'a> {
    pub(super) fn new(registry: Registry<'a>) -> Self {
        let wrap =
            |(name, engine): &(String, Arc<dyn Engine>)| (name.clone(), Memo::of(engine.clone()) as Arc<dyn Engine>);
        Self { registered: registry.engines.iter().map(wrap).collect(), registry, commands: Mutex::default() }
    }

    /// Stops a game's command and drops its answers, because its rules changed.
    pub(super) fn forget(&self, game: &str) {
        lock(&self.commands).remove(&format!("packs/{game}"));
    }

    /// Whether the game's plan has a `build`.
    pub(super) fn is_compiled(&self, game: &str) -> bool {
        lock(&self.commands).get(&format!("packs/{game}")).is_some_and(|(launch, _)| launch.build.is_some())
    }
}

impl Engines for Memos<'_> {
    fn registered(&self) -> &[(String, Arc<dyn Engine>)] {
        &self.registered
    }

    fn command(&self, launch: &Launch) -> Arc<dyn Engine> {
        let mut commands = lock(&self.commands);
        let memo = match commands.remove(&launch.folder) {
            // A compiled game is built again, by a new engine.
            Some((known, memo)) if known == *launch && launch.build.is_none() => memo,
            _ => Memo::of(self.registry.command(launch)),
        };
        memo.engine.restart();
        commands.insert(launch.folder.clone(), (launch.clone(), memo.clone()));
        memo
    }

    fn read_levels(&self, reader: LevelReader, text: &str) -> Result<LevelFile, Box<Finding>> {
        self.registry.read_levels(reader, text)
    }

    fn cached(&self, engine: Arc<dyn Engine>, rules: &RulesKey) -> Arc<dyn Engine> {
        // A file of the rules may have changed unwatched, and old answers must not be cached under the new key.
        if let Some((_, memo)) = lock(&self.commands).get(&rules.folder)
            && lock(&memo.rules).replace(rules.clone()).as_ref() != Some(rules)
        {
            memo.clear();
        }
        self.registry.cached(engine, rules)
    }
}

type Answers<T> = Mutex<HashMap<String, Result<T, EngineError>>>;

struct Memo {
    engine: Arc<dyn Engine>,
    values: Answers<Value>,
    verdicts: Answers<Verdict>,
    searches: Answers<Answer>,
    replays: Answers<Replay>,
    canonicals: Answers<String>,
    /// The rules that gave those answers.
    rules: Mutex<Option<RulesKey>>,
}

impl Memo {
    fn of(engine: Arc<dyn Engine>) -> Arc<Self> {
        let (values, verdicts, searches, replays, canonicals, rules) = Default::default();
        Arc::new(Self { engine, values, verdicts, searches, replays, canonicals, rules })
    }

    fn clear(&self) {
        lock(&self.values).clear();
        lock(&self.verdicts).clear();
        lock(&self.searches).clear();
        lock(&self.replays).clear();
        lock(&self.canonicals).clear();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn recall<T: Clone>(
    answers: &Answers<T>,
    question: String,
    ask: impl FnOnce() -> Result<T, EngineError>,
) -> Result<T, EngineError> {
    if let Some(answer) = lock(answers).get(&question) {
        return answer.clone();
    }
    let answer = ask();
    if answer.as_ref().err().is_none_or(|error| error.fault == Fault::NoBoard) {
        let mut answers = lock(answers);
        if answers.len() >= MOST_ANSWERS {
            answers.clear();
        }
        answers.insert(question, answer.clone());
    }
    answer
}

#[deny(clippy::missing_trait_methods, reason = "a default would hide the game's own method")]
impl Engine for Memo {
    forward_unkept!();

    fn create(&self, recipe: &Recipe<Value>) -> Result<Value, EngineError> {
        recall(&self.values, format!("{recipe:?}"), || self.engine.create(recipe))
    }

    fn prove(&self, board: &Value, question: &Question) -> Result<Verdict, EngineError> {
        recall(&self.verdicts, format!("{board} {question:?}"), || self.engine.prove(board, question))
    }

    fn search(&self, board: &Value, request: &Request) -> Result<Answer, EngineError> {
        // Lessons are too large to hold on to.
        if request.aim == Aim::Lesson {
            return self.engine.search(board, request);
        }
        recall(&self.searches, format!("{board} {request:?}"), || self.engine.search(board, request))
    }

    fn best_win_met(&self, board: &Value, question: &Question) -> Result<Option<Vec<String>>, EngineError> {
        self.engine.best_win_met(board, question)
    }

    fn count_lines(&self, board: &Value, line: &[String], limits: Limits) -> Result<Option<u64>, EngineError> {
        self.engine.count_lines(board, line, limits)
    }

    fn traps(&self, board: &Value, line: &[String], limits: Limits) -> Result<Option<u32>, EngineError> {
        self.engine.traps(board, line, limits)
    }

    fn replay(&self, board: &Value, moves: &[String]) -> Result<Replay, EngineError> {
        recall(&self.replays, format!("{board} {moves:?}"), || self.engine.replay(board, moves))
    }

    fn trial(&self, board: &Value, trial: &Trial) -> Result<Option<Wins>, EngineError> {
        self.engine.trial(board, trial)
    }

    fn canonical(&self, board: &Value) -> Result<String, EngineError> {
        recall(&self.canonicals, board.to_string(), || self.engine.canonical(board))
    }

    fn identity(&self, board: &Value) -> Result<Value, EngineError> {
        recall(&self.values, board.to_string(), || self.engine.identity(board))
    }

    fn restart(&self) {
        lock(&self.values).clear();
        self.engine.restart();
    }
}
