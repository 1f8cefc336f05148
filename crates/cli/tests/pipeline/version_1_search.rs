//! A plan with no `[search]` builds the same bytes for good, and so the first release's searches keep their order and
//! their counting. The samples in `../version-1-search` never change.

use std::process::ExitCode;

use levelwright::{Cli, Game, Outcome, Recipe};

use crate::project::Project;
use crate::sample::Sample;

const SAMPLE: Sample = Sample("version-1-search");
const LOCK: &str = "contracts/released.json";

/// Reach a square by leaps of unlike lengths. Its `estimate` is what has it searched by IDA*.
struct Leaps;

impl Game for Leaps {
    type Board = [i32; 2];
    type State = [i32; 2];
    type Move = char;
    type Tuning = ();

    fn create(&self, recipe: &Recipe<()>) -> Result<[i32; 2], String> {
        Ok([3 + (recipe.seed % 12) as i32, (recipe.seed / 12 % 17) as i32 - 8])
    }

    fn start(&self, _: &[i32; 2]) -> Result<[i32; 2], String> {
        Ok([0, 0])
    }

    fn moves(&self, _: &[i32; 2], _: &[i32; 2]) -> Vec<char> {
        vec!['s', 'e', 'w', 'n']
    }

    fn apply(&self, _: &[i32; 2], &[x, y]: &[i32; 2], leap: &char) -> Result<[i32; 2], String> {
        match leap {
            'n' => Ok([x + 1, y + 2]),
            's' => Ok([x + 1, y - 3]),
            'e' => Ok([x + 3, y]),
            'w' => Ok([x - 1, y + 1]),
            _ => Err("a leap is n, s, e or w".to_owned()),
        }
    }

    fn outcome(&self, goal: &[i32; 2], at: &[i32; 2]) -> Outcome {
        if at == goal { Outcome::Won } else { Outcome::Playing }
    }

    fn describe(&self, goal: &[i32; 2], at: &[i32; 2]) -> String {
        format!("{at:?} to {goal:?}")
    }

    fn estimate(&self, goal: &[i32; 2], at: &[i32; 2]) -> Option<u32> {
        Some(goal[0].abs_diff(at[0]).max(goal[1].abs_diff(at[1])).div_ceil(3))
    }
}

/// Only the files that a person wrote.
fn from_nothing() -> Project {
    let project = Project::empty();
    for (path, bytes) in SAMPLE.files() {
        if ["ring.py", "levels.json", "plan.toml", "en.json"].iter().any(|name| path.ends_with(name)) {
            project.write(&path, bytes);
        }
    }
    project
}

#[track_caller]
fn run(project: &Project, line: &str) {
    let root = project.path("");
    let start = ["levelwright", "--root", root.to_str().unwrap(), "--today", project.today];
    let status = Cli::new().game("leaps", Leaps).run_from(start.into_iter().chain(line.split(' ')));
    assert_eq!(status, ExitCode::SUCCESS, "{line}");
}

#[test]
fn the_project_is_made_again_with_its_lock() {
    let project = SAMPLE.project();
    run(&project, "generate");
    SAMPLE.assert_matches(&project);
    run(&project, "check");
}

#[test]
fn the_project_and_its_lock_are_made_again_from_nothing() {
    let project = from_nothing();
    for line in ["generate", "accept", "release 1.0"] {
        run(&project, line);
    }
    // A new lock has all that version 1 wrote, and more.
    let mut lock = project.json(LOCK);
    for game in lock["games"].as_object_mut().unwrap().values_mut() {
        game["releases"][0].as_object_mut().unwrap().retain(|key, _| key != "seal" && key != "replaces");
        for entry in game["entries"].as_object_mut().unwrap().values_mut() {
            entry.as_object_mut().unwrap().retain(|key, _| key != "seal" && key != "score");
        }
    }
    project.write(LOCK, &SAMPLE.files()[LOCK]);
    assert_eq!(lock, project.json(LOCK));
    SAMPLE.assert_matches(&project);
}

/// Otherwise the samples would not notice a search that counts differently.
#[test]
fn a_budget_of_one_more_or_one_less_makes_other_levels() {
    let samples = SAMPLE.files();
    for (game, key) in [("plain", "max_nodes"), ("keyed", "max_states"), ("score", "max_nodes"), ("leaps", "max_nodes")]
    {
        let (plan, pack) = (format!("packs/{game}/plan.toml"), format!("packs/{game}/pack-1.json"));
        for step in [-1, 1] {
            let project = from_nothing();
            let (text, setting) = (project.read(&plan), format!("{key} = "));
            let limit: i32 = text.lines().find_map(|line| line.strip_prefix(&setting)).unwrap().parse().unwrap();
            project.replace(&plan, &format!("{setting}{limit}"), &format!("{setting}{}", limit + step));
            run(&project, &format!("generate --game {game}"));
            assert!(project.read(&pack).as_bytes() != samples[&pack], "{game}, {key} {step:+}");
        }
    }
}
