//! The guide, through the pipe, on a game whose state is JSON and no picture.

use serde_json::{Value, json};

use crate::project::{Project, Run};

const PLAN: &str = "packs/walk/plan.toml";

/// Turn each dial to 0. Blind search drowns from about seven dials.
const DIALS: &str = r#"
def node(dials): return {"state": {"dials": dials}, "outcome": "playing" if any(dials) else "won"}
def start(board): return node(board["dials"])
def turned(dials, at): return dials[:at] + [(dials[at] + 1) % 3] + dials[at + 1:]
def expand(states):
    return [[{"move": str(at), **node(turned(it["dials"], at))} for at in range(len(it["dials"]))] for it in states]
def create(seed, difficulty, tuning): return {"dials": [1 + (seed >> at) % 2 for at in range(tuning["dials"])]}
"#;

fn write_levels(project: &Project, file: &str, sizes: &[u32], each: u32) {
    let mut levels = Vec::new();
    for &size in sizes {
        for number in 0..each {
            levels.push(json!({"dials": (0..size).map(|at| 1 + ((number * 5) >> at) % 2).collect::<Vec<_>>()}));
        }
    }
    project.write(file, json!(levels).to_string());
}

fn audit(project: &Project, flags: &str) -> Run {
    project.run(&format!("audit {flags} --max-nodes 1000 --prove-nodes 0 -- python3 packs/walk/walk.py"))
}

fn solved(run: &Run) -> usize {
    run.json()["levels"].as_array().unwrap().iter().filter(|row| row["verdict"] == "solved").count()
}

#[test]
fn easy_levels_teach_the_hard_ones() {
    let project = Project::walk(1, DIALS, "");
    write_levels(&project, "easy.json", &[3, 4], 8);
    write_levels(&project, "hard.json", &[12], 4);
    write_levels(&project, "all.json", &[12, 3, 4], 8);
    assert_eq!(solved(&audit(&project, "hard.json --json")), 0);
    assert_eq!(solved(&audit(&project, "all.json --json --no-learn")), 16);

    let practised = audit(&project, "hard.json --json --learn-from easy.json");
    assert_eq!(solved(&practised), 4);
    for row in practised.json()["levels"].as_array().unwrap() {
        assert!(row["certainty"] == "best-known" && row["nodes"].as_u64().unwrap() <= 1000, "{row}");
    }
    audit(&project, "all.json").expect(0, &["Winnable              24 of 24", "The guide learned from"]);
    audit(&project, "hard.json --learn-from missing.json").expect(2, &["cannot read missing.json"]);
    audit(&project, "hard.json --learn-from easy.json --no-learn").expect(2, &["--no-learn"]);
}

#[test]
fn a_plan_learns_from_its_easier_tuning_and_makes_the_same_bytes_at_any_jobs() {
    let plan = "max_nodes = 1000\nmax_tries = 2\n[search]\nprove_nodes = 100\n\
                [[tuning]]\nfrom = 0\ndials = 3\n[[tuning]]\nfrom = 50\ndials = 12";
    let project = || {
        let project = Project::walk(4, DIALS, plan);
        project.replace(PLAN, "difficulty = 0", "difficulty = 50");
        project
    };
    let made = [1, 4].map(|jobs| {
        let project = project();
        project.ok(&format!("generate --jobs {jobs}")).expect(0, &["The guide learned from"]);
        let mut files = project.files();
        files.retain(|path, _| !path.starts_with(".levelwright/"));
        files
    });
    assert!(made[0] == made[1]);
    let proofs: Value = serde_json::from_slice(&made[0]["packs/walk/proofs.json"]).unwrap();
    assert!(proofs["proofs"].as_object().unwrap().values().all(|proof| proof["par"] == "best-known"));

    let untaught = project();
    untaught.replace(PLAN, "[search]", "[search]\nlearn = false");
    untaught.run("generate").expect(1, &["plan-failure", "budget"]);
}
