//! A change of rules after a release is seen, told once, and taken by one command. Each story runs with and without
//! `[search]`.

use serde_json::Value;

use crate::project::{CONTRACT, Project};

const PLAN: &str = "packs/walk/plan.toml";
const MANY_BOARDS: &str = "def create(seed, difficulty, tuning): return {'goal': 12, 'tag': seed}";
const KINDS_OF_PLAN: [&str; 2] = ["", "[search]\nlearn = false"];

fn kinds(project: &Project) -> Vec<Value> {
    let changes = project.ok("diff --json").json()["games"][0]["changes"].take();
    let mut kinds: Vec<Value> = changes.as_array().unwrap().iter().map(|change| change["kind"].clone()).collect();
    kinds.retain(|kind| kind != "golden");
    kinds.dedup();
    kinds
}

#[test]
fn many_wrong_pars_are_one_finding_and_one_command_takes_them() {
    for (plan, steps, par) in [(KINDS_OF_PLAN[0], "[1, 2]", 6), (KINDS_OF_PLAN[1], "[1, 2, 3, 4]", 3)] {
        let project = Project::walk(8, MANY_BOARDS, plan);
        project.edit(CONTRACT, |contract| contract["games"][0]["daily"] = true.into());
        project.append(PLAN, "[daily]\ndifficulty = 0\nfrom = 2026-12-24\nuntil = 2027-01-02");
        project.settle();
        project.ok("release 1.0");
        project.set_rules(&format!("{MANY_BOARDS}\nSTEPS = {steps}"));
        let mut findings = project.run("check --json").findings();
        findings.retain(|it| it["ids"].is_array());
        assert!(matches!(&findings[..], [it] if it["ids"].as_array().unwrap().len() == 18), "{findings:#?}");
        project.finds("wrong-par", PLAN, "rerate walk");

        project.ok("rerate walk 2 --reason steps").expect(0, &["for 1 level "]);
        project.ok("rerate walk --reason steps").expect(0, &["for 14 levels", "Excused 3 dates"]);
        project.settle();
        let pars = ["2", "2026-12-26", "2026-12-27"].map(|place| project.entries()[place]["stars"]["par"].clone());
        assert_eq!(pars, [par, 4, par]);
        project.ok("diff").expect(0, &[&format!("level 1 goes from par 4 to par {par}: steps")]);
        project.ok("export --out shipped");
        project.ok("release 1.1");
        project.ok("diff").expect(0, &["no change since 1.1"]);
        project.ok("rerate walk --reason again").expect(0, &["no stars to take"]);
    }
}

/// Each step of 1 scores `one`, and any other `other`.
fn scoring(one: i32, other: i32) -> String {
    format!(
        "def scored(at, goal, score): return {{**node(at, goal), 'state': [at, goal, score], 'score': score}}
def start(board): return scored(0, board['goal'], 0)
def expand(states):
    return [[{{'move': str(d), **scored(a + d, g, s + ({one} if d == 1 else {other}))}} for d in STEPS] for a, g, s in states]"
    )
}

#[test]
fn a_change_in_a_lines_score_or_in_the_best_score_is_seen() {
    for plan in KINDS_OF_PLAN {
        for (rules, words) in [(scoring(2, 0), "its released line scored"), (scoring(1, 50), "the best score was")] {
            let project = Project::walk(1, &scoring(1, 0), plan);
            project.replace(CONTRACT, "\"par\"", "\"score\"");
            project.settle();
            project.ok("release 1.0");
            project.set_rules(&rules);
            assert!(project.finds("score-changed", PLAN, "rerate")["message"].as_str().unwrap().contains(words));
            assert_eq!(kinds(&project), ["rules-changed"]);
            project.ok("rerate walk --reason points");
            project.settle();
            assert_eq!(kinds(&project), ["stars-tightened"]);
            project.ok("release 1.1");
            project.ok("check");
        }
    }
}

#[test]
fn a_best_known_par_that_is_beaten_is_no_change_of_rules() {
    let project = Project::walk(1, "", "max_nodes = 1");
    project.append(PLAN, "[[curate]]\nlevel = 1\nboard = { goal = 6 }\nline = [\"2\", \"2\", \"2\"]");
    project.settle();
    project.ok("release 1.0");
    project.replace(PLAN, "max_nodes = 1", "max_nodes = 100");
    project.settle();
    assert_eq!(kinds(&project), ["better-line"]);
}

#[test]
fn a_board_is_one_puzzle_with_whole_numbers_or_with_points() {
    for duplicates in ["symmetry", "identical"] {
        let boards =
            |kind: &str| format!("def create(seed, difficulty, tuning): return {{'goal': {kind}(6 + seed % 4)}}");
        let project = Project::walk(3, &boards("int"), &format!("duplicates = \"{duplicates}\""));
        project.settle();
        project.ok("release 1.0");
        let released = project.entries();
        project.set_rules(&boards("float"));
        project.edit(CONTRACT, |contract| contract["games"][0]["levelsPerPack"] = 4.into());
        project.replace(PLAN, "levels = 3", "levels = 4");
        project.settle();
        let entries = project.entries();
        assert!(released.iter().all(|(place, entry)| entries[place] == *entry));
        assert_eq!(entries.values().map(|entry| entry["board"]["goal"].as_f64().unwrap()).sum::<f64>(), 30.0);
    }
}

#[test]
fn a_generator_version_is_said_to_have_no_effect_on_a_command() {
    let project = Project::walk(1, "", "generator = 99");
    project.settle();
    assert_eq!(project.finds("levels-config", PLAN, "remove it")["severity"], "warning");
}
