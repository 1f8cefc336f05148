//! A project under `[search]` whose game notes each board that is searched.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Deref;

use serde_json::{Value, json};

use crate::project::{CONTRACT, Project, Run};

pub(crate) const PLAN: &str = "packs/walk/plan.toml";
pub(crate) const RULES: &str = "packs/walk/walk.py";
pub(crate) const PACK: &str = "packs/walk/pack-1.json";
pub(crate) const PROOFS: &str = "packs/walk/proofs.json";
/// The game reads its steps here, so this changes the rules behind the fingerprint's back unless `rules_files` has it.
pub(crate) const STEPS: &str = "packs/walk/steps.json";
const LOG: &str = "packs/walk/expanded.log";

/// Lines are judged by `replay`, so only a search calls `expand`. A step scores its square.
const GAME: &str = r#"
STEPS = json.load(open("steps.json"))
METHODS.append("replay")
IS_SCORED = False
outcome = lambda at, goal: "playing" if at < goal else "won" if at == goal else "lost"
def node(at, goal, score=0):
    return {"state": [at, goal, score * IS_SCORED], "outcome": outcome(at, goal), "score": score * IS_SCORED}
def expand(states):
    with open("expanded.log", "a") as log:
        log.write("".join(f"{goal}\n" for _, goal, _ in states))
    return [[{"move": str(n), **node(at + n, goal, score + n * n)} for n in STEPS] for at, goal, score in states]
unscored_replay = replay
def replay(board, moves):
    return {**unscored_replay(board, moves), "score": sum(int(move) ** 2 for move in moves) * IS_SCORED}
def create(seed, difficulty, tuning):
    return {"goal": tuning.get("least", 12) + seed % 60}
def solve(board):
    longest = max(STEPS)
    return {"moves": [str(longest)] * (board["goal"] // longest) + ["1"] * (board["goal"] % longest)}
"#;

pub(crate) struct Counted(Project);

impl Deref for Counted {
    type Target = Project;

    fn deref(&self) -> &Project {
        &self.0
    }
}

impl Counted {
    /// Four levels whose pars are proved, generated and accepted. `settings` go at the top of the plan.
    pub(crate) fn proved(settings: &str) -> Self {
        Self::of("", &format!("{settings}\n[search]\nlearn = false")).settled()
    }

    /// The same on a budget that proves nothing, so that each line is the one that the game's `solve` gives.
    pub(crate) fn best_known() -> Self {
        Self::unproved().settled()
    }

    /// That, not yet generated.
    pub(crate) fn unproved() -> Self {
        Self::of("METHODS.append('solve')", "max_nodes = 2\n[search]\nlearn = false\nprove_nodes = 0")
    }

    /// Four levels, not yet generated.
    pub(crate) fn of(prelude: &str, plan: &str) -> Self {
        let project = Project::walk(4, &format!("{GAME}{prelude}"), plan);
        project.write(STEPS, "[1, 2, 3]");
        Self(project)
    }

    pub(crate) fn scored(self) -> Self {
        self.edit(CONTRACT, |contract| contract["games"][0]["starRule"] = json!("score"));
        self.replace(RULES, "IS_SCORED = False", "IS_SCORED = True");
        self.replace(RULES, "seed % 60", "seed % 9");
        self
    }

    pub(crate) fn settled(self) -> Self {
        self.ok("generate");
        self.ok("accept");
        self
    }

    /// Runs a command as on a fresh clone. Returns it, with the goals of the boards that it searched.
    pub(crate) fn searches(&self, line: &str) -> (Run, BTreeSet<u64>) {
        if self.path(".levelwright").exists() {
            std::fs::remove_dir_all(self.path(".levelwright")).unwrap();
        }
        self.write(LOG, "");
        let run = self.run(line);
        (run, self.read(LOG).lines().map(|goal| goal.parse().unwrap()).collect())
    }

    /// Sees a command succeed, having searched exactly the boards that then stand at `places`.
    #[track_caller]
    pub(crate) fn searches_only(&self, line: &str, places: &[&str]) -> Run {
        let (run, searched) = self.searches(line);
        let run = run.expect(0, &[]);
        assert_eq!(searched, places.iter().map(|place| self.goal(place)).collect(), "{line}");
        run
    }

    pub(crate) fn goal(&self, place: &str) -> u64 {
        self.entries()[place]["board"]["goal"].as_u64().unwrap()
    }

    pub(crate) fn proof(&self, place: &str) -> Value {
        self.json(PROOFS)["proofs"][self.id(place)].take()
    }

    /// The places whose entries are not as in `before`.
    pub(crate) fn changed_since(&self, before: &BTreeMap<String, Value>) -> Vec<String> {
        self.entries().into_iter().filter(|(place, entry)| before.get(place) != Some(entry)).map(|it| it.0).collect()
    }
}

pub(crate) const ALL: &[&str] = &["1", "2", "3", "4"];
