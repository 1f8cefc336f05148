//! `check --deep` and `release` search the kept levels again.

use serde_json::Value;

use crate::counted::{ALL, Counted, PLAN, STEPS};
use crate::project::Run;

/// The severity of each finding of `rule`.
fn severities(run: &Run, rule: &str) -> Vec<Value> {
    run.findings().iter().filter(|it| it["rule"] == rule).map(|it| it["severity"].clone()).collect()
}

/// Allows a longer step, in a file that the fingerprint of the rules leaves out. No replay can notice.
fn allow_better_lines(project: &Counted) {
    project.write(STEPS, "[1, 2, 3, 6]");
    project.searches_only("check", &[]);
}

#[test]
fn a_deep_check_searches_every_level_and_passes() {
    let run = Counted::proved("").searches_only("check --deep --json", ALL);
    assert!(run.findings().is_empty() && run.json().get("notSearched").is_none(), "{}", run.out);
}

#[test]
fn beating_what_was_proved_is_an_error_and_stops_a_release() {
    let scored = Counted::of("", "[search]\nlearn = false").scored().settled();
    for (project, rule) in [(Counted::proved(""), "wrong-par"), (scored, "proof-failed")] {
        allow_better_lines(&project);
        let run = project.searches("check --deep --json").0.expect(1, &["is given as proved", "rules_files"]);
        assert_eq!(severities(&run, rule), ["error"; 4]);
        project.searches("release 1.0").0.expect(1, &[rule, "Nothing was released"]);

        project.searches_only("generate --fresh", ALL);
        project.ok("accept");
        project.ok("release 1.0");
    }
}

#[test]
fn beating_what_was_best_known_is_a_warning() {
    let scored = Counted::unproved().scored().settled();
    for (project, rule) in [(Counted::best_known(), "wrong-par"), (scored, "proof-failed")] {
        allow_better_lines(&project);
        let run = project.searches("check --deep --json").0.expect(0, &["the best known", "raise `prove_nodes`"]);
        assert_eq!(severities(&run, rule), ["warning"; 4]);
        project.ok("release 1.0");
    }
}

#[test]
fn a_larger_budget_takes_the_line_that_a_deep_check_found() {
    let project = Counted::best_known();
    allow_better_lines(&project);
    project.replace(PLAN, "prove_nodes = 0", "prove_nodes = 1");
    project.settle();
    project.ok("check --deep").expect(0, &["0 errors, 0 warnings"]);
}

#[test]
fn a_proof_that_todays_budget_cannot_repeat_is_a_warning() {
    let project = Counted::proved("max_nodes = 1000");
    project.replace(PLAN, "max_nodes = 1000", "max_nodes = 1");
    project.searches_only("check", &[]);
    let run = project.searches("check --deep --json").0.expect(0, &["does not prove it again"]);
    assert_eq!(severities(&run, "unknown"), ["warning"; 4]);
}

#[test]
fn a_released_par_that_is_beaten_keeps_its_stars() {
    let project = Counted::proved("");
    project.ok("release 1.0");
    let released = project.entries();
    allow_better_lines(&project);
    project.searches("check --deep").0.expect(1, &["wrong-par", "`rerate = true`"]);
    project.searches("generate --fresh");
    assert_eq!(project.entries(), released);
    project.run("check").expect(1, &["wrong-par"]);
}
