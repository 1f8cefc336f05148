//! Engines that are heavy, read short lines, or write no whole numbers.

use crate::project::Project;

const PLAN: &str = "packs/walk/plan.toml";
const AUDIT: &str = "audit levels.jsonl --jobs 4";
const WALK: &str = "-- python3 packs/walk/walk.py";

/// Like an editor that locks its project, it fails if another copy is running.
const JEALOUS: &str = "import atexit, os, time
os.close(os.open('running', os.O_CREAT | os.O_EXCL))
atexit.register(os.remove, 'running')
time.sleep(0.1)";

/// It has positions enough for long requests, and fails on a line of over 200 bytes.
const SHORT_LINES: &str = "STEPS = list(range(1, 40))
def create(seed, difficulty, tuning): return {'goal': 100 + seed % 100}
def short(line):
    assert len(line) <= 200, 'the line is cut'
    return line
sys.stdin = map(short, sys.stdin)";

fn with_levels(project: Project, goals: &[&str]) -> Project {
    let levels: Vec<String> = goals.iter().map(|goal| format!(r#"{{"goal": {goal}}}"#)).collect();
    project.write("levels.jsonl", levels.join("\n"));
    project
}

#[test]
fn no_more_copies_run_than_the_cap() {
    let project = with_levels(Project::walk(6, JEALOUS, "max_copies = 1\n[search]"), &["6", "9", "12", "15"]);
    for command in ["generate", "accept", "check --deep", "test-rules --boards 2"] {
        project.ok(&format!("{command} --jobs 4"));
    }
    project.ok(&format!("{AUDIT} --max-copies 1 {WALK}"));
    project.replace(PLAN, "max_copies = 1", "");
    project.run("check --deep --jobs 4").expect(1, &["FileExistsError"]);
}

#[test]
fn requests_are_split_to_fit_and_the_levels_stay_the_same() {
    for table in ["", "[search]"] {
        let capped = Project::walk(3, SHORT_LINES, &format!("max_request_bytes = 200\n{table}"));
        let free = Project::walk(3, SHORT_LINES, table);
        free.run("generate").expect(1, &["the line is cut"]);
        free.set_rules(&SHORT_LINES.replace("<= 200", "> 0"));
        free.ok("generate");
        capped.ok("generate");
        assert_eq!(capped.entries(), free.entries());
    }
    with_levels(Project::walk(1, SHORT_LINES, ""), &["150"]).ok(&format!("{AUDIT} --max-request-bytes 200 {WALK}"));
}

#[test]
fn a_request_that_cannot_fit_is_not_sent() {
    let wordy =
        format!("{SHORT_LINES}\ndef create(seed, difficulty, tuning): return {{'goal': 9, 'story': 'x' * 300}}");
    let project = Project::walk(1, &wordy, "max_request_bytes = 200");
    let run = project.run("generate").expect(1, &["engine-oversized", "200 bytes at most", "request: start"]);
    assert!(!run.err.contains("the line is cut"), "{}", run.err);
    project.replace(PLAN, "max_request_bytes = 200", "max_copies = 0");
    project.run("generate").expect(2, &["`max_copies` is 0"]);
}

#[test]
fn an_audit_counts_a_board_with_points_as_the_same_puzzle() {
    let project = with_levels(Project::walk(1, "", ""), &["5", "5.0", "6"]);
    let findings = project.run(&format!("{AUDIT} --json {WALK}")).findings();
    assert_eq!(findings.len(), 1, "{findings:?}");
    assert!(findings[0]["rule"] == "duplicate-level" && findings[0]["levels"] == serde_json::json!([1, 2]));
}

#[test]
fn a_key_with_points_is_the_same_key() {
    let floats = "def node(at, goal, n=0): return {'state': [at, goal, n], 'key': float(at) if n % 2 else at, \
        'outcome': 'playing' if at < goal else 'won' if at == goal else 'lost'}
def expand(states): return [[{'move': str(s), **node(at + s, goal, n + s // 3)} for s in STEPS] for at, goal, n in states]";
    Project::walk(3, floats, "[search]").ok("test-rules --boards 2");
}
