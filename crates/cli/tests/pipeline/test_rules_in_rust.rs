//! `test-rules`, on a Rust game with each fault planted.

use std::fmt;
use std::process::{Command, ExitCode};
use std::str::FromStr;
use std::sync::atomic::{AtomicU32, Ordering};

use levelwright::{Budget, Cli, Game, Outcome, Prover, Recipe, Search};

use crate::project::{Project, Run};

/// Counts up to the board by 1 to 3, with the fault of this name.
struct Count(String);

/// A step, and how it prints.
#[derive(Clone)]
struct Step(u32, u32);

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.1.fmt(f)
    }
}

impl FromStr for Step {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(|step| Self(step, step))
    }
}

impl Game for Count {
    type Board = u32;
    type State = u32;
    type Move = Step;
    type Tuning = ();

    fn create(&self, recipe: &Recipe<()>) -> Result<u32, String> {
        Ok(if self.0 == "create" { 0 } else { 9 + recipe.seed % 20 })
    }
    fn start(&self, &goal: &u32) -> Result<u32, String> {
        if goal == 0 { Err("there is nothing to count".into()) } else { Ok(0) }
    }
    fn moves(&self, _: &u32, &at: &u32) -> Vec<Step> {
        static CALLS: AtomicU32 = AtomicU32::new(0);
        let mut steps: Vec<Step> = (1..=3).map(|step| Step(step, step)).collect();
        match (&*self.0, at) {
            ("alike", 5) => steps[2].1 = 2,
            ("misprinted", 5) => steps[2].1 = 4,
            ("refused", 5) => steps.push(Step(4, 4)),
            ("panic", 5) => panic!("five"),
            ("order", 5) if CALLS.fetch_add(1, Ordering::Relaxed) == 0 => steps.reverse(),
            _ => {}
        }
        steps
    }
    fn apply(&self, _: &u32, at: &u32, &Step(step, _): &Step) -> Result<u32, String> {
        if (1..=3).contains(&step) { Ok(at + step) } else { Err("a step is 1 to 3".into()) }
    }
    fn outcome(&self, goal: &u32, at: &u32) -> Outcome {
        if at < goal { Outcome::Playing } else { Outcome::Won }
    }
    fn describe(&self, goal: &u32, at: &u32) -> String {
        format!("{at} of {goal}")
    }
    fn estimate(&self, goal: &u32, at: &u32) -> Option<u32> {
        Some(goal.saturating_sub(*at).div_ceil(if self.0 == "estimate" { 2 } else { 3 }))
    }
    fn symmetry_key(&self, _: &u32, at: &u32) -> Option<u32> {
        if self.0 == "key" { Some(at / 2) } else { None }
    }
    fn symmetries(&self, goal: &u32) -> Vec<u32> {
        if self.0 == "symmetries" { vec![goal + 3] } else { Vec::new() }
    }
}

/// Its line wins, and is not the shortest.
struct Dawdler;

impl Prover<Count> for Dawdler {
    fn finish(&self, _: &Count, goal: &u32, at: &u32, _: Budget) -> Search<Vec<Step>> {
        Search::Solved(vec![Step(1, 1); (goal - at) as usize])
    }
}

#[test]
#[ignore = "it is the maker's own program, which the test below starts so as to read what it prints"]
fn makers_program() -> ExitCode {
    let Ok(fault) = std::env::var("PLANTED_FAULT") else { return ExitCode::SUCCESS };
    let cli = match &*fault {
        "prover" => Cli::new().game_with_prover("count", Count(fault), Dawdler),
        _ => Cli::new().game("count", Count(fault)),
    };
    cli.run_from(["count", "test-rules", "--boards", "2"])
}

#[test]
fn each_fault_of_a_rust_game_is_found() {
    let project = Project::walk(1, "", "");
    project.replace("packs/walk/plan.toml", r#"command = ["python3", "walk.py"]"#, "engine = \"count\"\ngenerator = 1");
    let test = |fault: &str| {
        let mut program = Command::new(std::env::current_exe().unwrap());
        program.args(["--ignored", "--nocapture", "makers_program"]).env_remove("CLICOLOR_FORCE");
        Run::of(program.env("PLANTED_FAULT", fault).current_dir(project.path("")))
    };
    test("none").expect(0, &["0 errors, 0 warnings", "positions a second", "no state was sent as JSON"]);
    let at_5 = "moves: 2 3 (2 moves)";
    for (fault, words) in [
        ("alike", ["the move `2` twice", at_5]),
        ("misprinted", ["as `4`, which does not parse back", at_5]),
        ("refused", ["which `apply` refuses: a step is 1 to 3", at_5]),
        ("panic", ["the game panicked: five", at_5]),
        ("order", ["when asked again, a position has other moves", at_5]),
        ("estimate", ["gives `estimate` as", "then this wins"]),
        ("key", ["one `symmetry_key`", "moves to the other: 1 (1 move)"]),
        ("create", ["there is nothing to count", "seed: "]),
        ("symmetries", ["two boards are one puzzle", "one takes"]),
        ("prover", ["the prover says that no win takes fewer", "this wins"]),
    ] {
        test(fault).expect(101, &words).expect(101, &["1 error, 0 warnings"]);
    }
}
