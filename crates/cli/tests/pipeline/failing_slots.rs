//! Mistakes are refused before any long search, and a run names every slot that fails.

use serde_json::{Value, json};

use crate::project::{CONTRACT, Project};

const PLAN: &str = "packs/walk/plan.toml";

/// The levels of each finding of `rule`, which must be the same at any number of jobs.
#[track_caller]
fn named(project: &Project, rule: &str) -> Vec<Value> {
    let [serial, parallel] = ["1", "4"].map(|jobs| {
        let findings = project.run(&format!("check --json --jobs {jobs}")).findings().into_iter();
        findings.filter(|it| it["rule"] == rule).collect::<Vec<_>>()
    });
    assert_eq!(serial, parallel);
    serial.iter().map(|finding| finding["levels"].clone()).collect()
}

/// A walk whose level N has difficulty N, and whose `create` first runs `statement`.
fn ramp(levels: u32, statement: &str, plan: &str) -> Project {
    let create =
        format!("usual = create\ndef create(seed, difficulty, tuning):\n {statement}\n return usual(seed, 0, 0)");
    let project = Project::counted_walk(levels, &create, plan);
    project.replace(PLAN, "difficulty = 0", &format!("difficulty = {{ from = 1, to = {levels} }}"));
    project
}

#[test]
fn a_bad_hand_made_board_is_refused_before_any_is_made() {
    for (curation, words) in [
        ("board = { goal = 0 }", "won at the start"),
        ("board = { goal = 7 }", "cannot be won"),
        ("board = { goal = 8 }\nline = [\"2\"]", "the given line"),
        ("board = { goal = 8 }\nstars = { kind = \"time\", seconds = 9 }", "the game's rule is par"),
        (
            "board = { goal = 8 }\n[[curate]]\nlevel = 59\nboard = { goal = 8 }",
            "level 60 is the same puzzle as level 59",
        ),
    ] {
        for settings in ["", "[search]"] {
            let project = Project::counted_walk(60, "STEPS = [2]", settings);
            project.append(PLAN, &format!("[[curate]]\nlevel = 60\n{curation}"));
            project.run("generate").expect(1, &["level 60", words]);
            assert_eq!(project.calls("create"), 0, "{curation}");
        }
    }
}

#[test]
fn a_hand_made_board_that_needs_a_full_search_to_refuse_still_goes_first() {
    let project = Project::counted_walk(60, "", "max_nodes = 1500");
    project.append(PLAN, "[[curate]]\nlevel = 60\nboard = { goal = 9000 }");
    project.append(PLAN, "[[curate]]\nlevel = 59\nboard = { goal = 9 }\nstars = { kind = \"par\", par = 2 }");
    project.run("generate").expect(1, &["level 59: par is 2", "level 60: no win is known"]);
    assert_eq!(project.calls("create"), 0);
}

#[test]
fn one_games_mistake_does_not_wait_for_another_game() {
    let project = Project::counted_walk(60, "", "");
    let other = json!({"id": "other", "packCount": 1, "levelsPerPack": 2, "starRule": "par"});
    project.edit(CONTRACT, |contract| contract["games"].as_array_mut().unwrap().push(other));
    let pack = "[[pack]]\nid = \"p\"\nlevels = 2\ndifficulty = 0\npar = [4, 2]\nmin_par = 3";
    project.write("packs/other/plan.toml", format!("engine = \"lights-out\"\ngenerator = 1\n{pack}"));
    project.run("generate").expect(1, &["level 2: `par` asks for 2"]);
    assert_eq!(project.calls("create"), 0);
}

#[test]
fn every_slot_that_fails_is_named_and_the_others_are_not_searched_twice() {
    let project = ramp(9, "if difficulty in (2, 5, 9): return None", "max_tries = 2\nrules_files = [\"*.py\"]");
    project.run("generate").expect(1, &["level 2: no candidate", "level 5: no candidate", "level 9: no candidate"]);
    let first = project.calls("expand");
    assert_eq!(named(&project, "plan-failure"), [json!([2]), json!([5]), json!([9])]);
    project.replace(PLAN, "{ from = 1, to = 9 }", "[1, 1, 3, 4, 4, 6, 7, 8, 8]");
    project.ok("generate");
    assert!(project.calls("expand") < first);
}

#[test]
fn many_failures_with_one_cause_are_told_as_one() {
    let project = ramp(90, "if difficulty != 40: return None", "max_tries = 1");
    let run = project.run("generate").expect(1, &["84 more slots", "levels 6 to 39, levels 41 to 90"]);
    assert_eq!(run.err.matches("error[").count(), 6);
    let levels = named(&project, "plan-failure");
    assert_eq!(levels.iter().map(|levels| levels.as_array().unwrap().len()).sum::<usize>(), 89);
}

#[test]
fn a_run_goes_on_past_a_few_crashes_and_gives_up_after_many() {
    let few = ramp(9, "if difficulty in (3, 7): sys.exit('broken')", "");
    assert_eq!(named(&few, "engine-crash"), [json!([3]), json!([7])]);
    let many = ramp(90, "mark('crash', 1); sys.exit('broken')", "");
    many.run("generate --jobs 1").expect(1, &["levels 6 to 8", "did not try 82 later slots"]);
    assert_eq!(many.calls("crash"), 8);
    assert_eq!(named(&many, "engine-crash").len(), 6);
}

#[test]
fn a_hang_is_waited_out_once() {
    let project = ramp(90, "mark('hang', 1); import time; time.sleep(600)", "timeout = 3");
    let run = project.run("generate --jobs 2").expect(1, &["level 1 (seed", "did not try 89 later slots"]);
    assert!(run.err.matches("error[").count() == 1 && project.calls("hang") <= 2);
}

#[test]
fn a_run_gives_up_on_slots_that_spend_their_whole_budget_in_vain() {
    let project = ramp(9, "pass", "max_tries = 2\nmax_nodes = 10000000\nmax_states = 3");
    project.run("generate").expect(1, &["level 3: no candidate", "did not try 6 later slots"]);
}
