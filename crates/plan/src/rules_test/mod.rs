//! Holds a game to each of its promises, on sampled play.

mod advice;
mod again;
mod boards;
mod duplicates;
mod interview;
mod keys;
mod merges;
mod one_board;
mod promise;
mod replays;
mod sample;
mod solvers;
mod wins;

use core::time::Duration;
use std::collections::HashSet;

use levelwright_engine::{Limits, Rng, sorted_json};
use serde::Serialize;
use serde_json::Value;

use self::advice::Evidence;
pub use self::advice::Speed;
use self::interview::Interview;
use self::promise::{Breach, Ledger, Tested};
pub use self::promise::{Promise, PromiseRow, Standing};
use crate::game::Source;
use crate::{Content, Finding, PlannedGame, Project, Rule};

/// `create` is asked for so many boards for each that is played.
const SEEDS_FOR_EACH_BOARD: usize = 8;
/// A search for a win may expand so many times the positions of a sample.
const SEARCH_FACTOR: u32 = 3;

/// How much to test.
#[derive(Clone, Copy)]
pub struct RulesTest<'a> {
    /// The boards to play.
    pub boards: u32,
    /// About how many positions to expand on each.
    pub positions: u32,
    /// Chooses the boards' seeds and the random games.
    pub seed: u32,
    /// The time since any fixed moment. Only the speed and the advice depend on it.
    pub clock: &'a dyn Fn() -> Duration,
    /// Is told how many boards are done, and of how many.
    pub progress: &'a dyn Fn(u32, u32),
}

/// How a game kept its promises.
#[derive(Debug, Serialize)]
pub struct TestedRules {
    /// The game's id.
    pub game: String,
    /// The boards that were played.
    pub boards: usize,
    /// The positions that were expanded on them.
    pub positions: usize,
    /// Every promise.
    pub promises: Vec<PromiseRow>,
    /// `None` if no board was played to the end.
    #[serde(flatten)]
    pub speed: Option<Speed>,
    /// What would help, the most helpful first.
    pub advice: Vec<String>,
    /// The shortest breach of each promise.
    #[serde(skip)]
    pub findings: Vec<Finding>,
}

/// A board to play.
struct Subject {
    board: Value,
    difficulty: u8,
    /// A line that won under the rules of its day.
    line: Option<Vec<String>>,
}

/// One game's test, as it goes.
struct Tester<'a> {
    game: &'a PlannedGame,
    test: RulesTest<'a>,
    rng: Rng,
    interview: Interview<'a>,
    evidence: Evidence,
    positions: usize,
}

impl RulesTest<'_> {
    fn search_limits(&self, game: &PlannedGame) -> Limits {
        let limits = game.settings.limits;
        let max_nodes = limits.max_nodes.min(self.positions.saturating_mul(SEARCH_FACTOR));
        Limits { max_nodes, prove_nodes: 0, ..limits }
    }
}

impl Project {
    /// Plays some of a game's own levels, and some new boards.
    pub fn test_rules(&self, game: &PlannedGame, test: RulesTest) -> TestedRules {
        let (rng, interview) = (Rng::new(test.seed), Interview::new(game));
        let mut tester = Tester { game, test, rng, interview, evidence: Evidence::default(), positions: 0 };
        let (mut ledger, wanted) = (Ledger::default(), test.boards as usize);
        let committed = self.committed(game).ok();
        let (own, mut created) = (own_boards(game, committed.as_ref()), Vec::new());

        let mut subjects: Vec<&Subject> = Vec::new();
        if let Some(start_up) = ledger.test(None, |_| time_start_up(game, test.clock)) {
            tester.evidence.start_up = start_up;
            let seeds = wanted * SEEDS_FOR_EACH_BOARD;
            ledger.test(None, |it| boards::create(&mut tester.interview, &mut tester.rng, seeds, &mut created, it));
            subjects.extend(spread_over(&own, wanted - created.len().min(wanted / 2)));
            subjects.extend(spread_over(&created, wanted - subjects.len()));
        }
        if subjects.is_empty() && !ledger.has_errors() {
            let fix = "give the game `create`, or the plan a hand-made level";
            ledger.add(None, Breach::new(Promise::Moves, Rule::PlanFailure, "there is no board to play", fix));
        }
        for (done, subject) in subjects.iter().enumerate() {
            (test.progress)(done as u32, subjects.len() as u32);
            tester.play(subject, &mut ledger);
        }
        // These search, and a search trusts the promises above.
        if !ledger.has_errors() {
            let all: Vec<&Subject> = spread_over(&own, wanted * SEEDS_FOR_EACH_BOARD).chain(&created).collect();
            let limits = Limits { prove_nodes: test.positions, ..test.search_limits(game) };
            ledger.test(None, |ledger| duplicates::test(&mut tester.interview, &all, limits, ledger));
        }
        ledger.test(None, |ledger| wins::test_distance(&tester.evidence.distances, ledger));
        tester.interview.repeat(&mut ledger);

        let evidence = tester.evidence;
        TestedRules {
            game: game.id().to_owned(),
            boards: subjects.len(),
            positions: tester.positions,
            promises: ledger.rows(),
            speed: evidence.speed(),
            advice: if ledger.has_errors() { Vec::new() } else { evidence.advice(game, committed.as_ref()) },
            findings: ledger.findings(game),
        }
    }
}

/// How long a copy of the game's command takes to answer `hello`.
fn time_start_up(game: &PlannedGame, clock: &dyn Fn() -> Duration) -> Tested<Duration> {
    if game.command().is_none() {
        return Ok(Duration::ZERO);
    }
    // Opening a probe starts a copy, and does not show it the board.
    let start = || game.engine().probe(&Value::Null).map_err(|error| Breach::of(Promise::Moves, error));
    // The first start may include a build.
    start()?;
    game.engine().restart();
    let began = clock();
    start()?;
    Ok(clock() - began)
}

/// The committed levels and the plan's hand-made boards.
fn own_boards(game: &PlannedGame, committed: Option<&Content>) -> Vec<Subject> {
    let mut subjects = Vec::new();
    for level in committed.into_iter().flat_map(Content::all) {
        let line = level.proof.as_ref().map(|proof| proof.line.to_vec());
        subjects.push(Subject { board: level.entry.board.clone(), difficulty: level.entry.difficulty, line });
    }
    let mut known: HashSet<String> = subjects.iter().map(|subject| sorted_json(&subject.board)).collect();
    for curation in &game.curations {
        if let Source::HandMade { board, line, .. } = &curation.source
            && known.insert(sorted_json(board))
        {
            let difficulty = curation.difficulty.unwrap_or(0);
            subjects.push(Subject { board: board.clone(), difficulty, line: line.clone() });
        }
    }
    subjects
}

/// At most `count` of `items`, evenly spaced from the first to the last.
fn spread_over<T>(items: &[T], count: usize) -> impl Iterator<Item = &T> {
    let count = count.min(items.len());
    (0..count).map(move |index| &items[index * (items.len() - 1) / (count - 1).max(1)])
}
