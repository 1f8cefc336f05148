//! Games in other languages, well and badly behaved.

use crate::project::Project;

const PLAN: &str = "packs/walk/plan.toml";

fn failure(prelude: &str, plan: &str, words: &[&str]) {
    let project = Project::walk(2, prelude, plan);
    project.run("generate").expect(1, words).expect(1, &["level ", "request: ", "Nothing was written"]);
    assert!(!project.path("packs/walk/pack-1.json").exists());
}

#[test]
fn start_and_expand_give_exact_par() {
    let project = Project::walk(5, "", "");
    project.settle();
    assert!(project.entries().values().all(|it| it["stars"]["par"].as_u64().unwrap() * 3 == it["board"]["goal"]));
}

#[test]
fn moves_with_spaces_are_shown_apart() {
    let wordy = "def expand(states): return [[{'move': 'go 3', **node(at + 3, goal)}] for at, goal in states]";
    let project = Project::walk(1, wordy, "");
    project.settle();
    project.ok("show walk 1 --line").expect(0, &["go 3; go 3"]);
}

#[test]
fn the_score_rule_takes_the_best_score() {
    let scored = "plain = node\ndef expand(states): return [[{'move': str(s), **plain(at + s, goal), 'state': [at + s, goal, n + 1], \
        'score': n + 1} for s in STEPS] for at, goal, n in states]\ndef start(board): return {**plain(0, board['goal']), 'state': [0, board['goal'], 0]}";
    let project = Project::walk(2, scored, "");
    project.replace("contracts/levels.json", "\"par\"", "\"score\"");
    project.settle();
    assert!(project.entries().values().all(|it| it["stars"]["thresholds"][2] == it["board"]["goal"]));
}

#[test]
fn replay_alone_proves_supplied_lines() {
    let project = Project::walk(1, "METHODS = ['replay']", "");
    project.finds("plan-failure", PLAN, "");
    project.append(PLAN, "[[curate]]\nlevel = 1\nboard = { goal = 4 }\nline = [\"2\", \"2\"]");
    project.settle();
    project.ok("show walk 1 --line").expect(0, &["best-known"]);
    project.set_rules("METHODS = ['replay']\nSTEPS = [1]");
    project.run("verify").expect(1, &["level 1", "illegal move 1 (`2`)"]);
}

#[test]
fn a_search_that_disagrees_with_the_games_own_replay_is_caught() {
    let drifted = "METHODS.append('replay')\ndef replay(board, moves): return {'outcome': 'playing'}";
    Project::walk(1, drifted, "").run("generate").expect(1, &["does not replay", "disagrees with its rules"]);
}

#[test]
fn noise_is_skipped() {
    let noisy = "plain = reply\ndef reply(request):\n print('Engine v4 {booting}\\n{\"fps\": 60}\\n[1]\\n')\n \
        sys.stderr.write('x' * 9000)\n print('loading... ', end='')\n plain(request)";
    let (quiet, loud) = (Project::walk(3, "", ""), Project::walk(3, noisy, ""));
    quiet.settle();
    loud.settle();
    assert_eq!(quiet.entries(), loud.entries());
}

#[test]
fn a_crash_shows_the_request_and_standard_error() {
    failure(
        "def expand(states): return 1 / 0",
        "",
        &[
            "engine-crash",
            if cfg!(windows) { "exit code: 1" } else { "exit status: 1" },
            "request: expand",
            "ZeroDivisionError",
        ],
    );
    let project = Project::walk(1, "", "");
    project.replace(PLAN, "python3", "no-such-python");
    project.run("generate").expect(1, &["engine-crash", "`no-such-python walk.py` did not start"]);
}

#[test]
fn a_hang_is_ended_even_when_it_chatters() {
    failure(
        "def start(board):\n while True: print('still going')",
        "timeout = 5",
        &["engine-timeout", "within 5 s", "still going"],
    );
}

#[test]
fn malformed_and_oversized_replies_are_told_apart() {
    failure("def start(board): return {'state': 1, 'outcome': 'draw'}", "", &["engine-reply", "draw"]);
    failure("def expand(states): return []", "", &["engine-reply", "0 lists for 1 states"]);
    failure("def start(board): print('{\"jsonrpc\": \"2.0\", \"id\": ')", "", &["engine-reply", "not valid JSON"]);
    failure("def start(board): return 'x' * (40 << 20)", "timeout = 600", &["engine-oversized", "32 MiB"]);
}

#[test]
fn two_answers_to_one_question_are_caught() {
    let fickle = "import random\ndef create(seed, difficulty, tuning): return {'goal': random.randrange(10**9)}";
    failure(fickle, "", &["determinism", "two answers", "request: create"]);
}

#[test]
fn a_key_that_leaves_something_out_is_caught() {
    let halved = "plain = node\ndef node(at, goal): return {**plain(at, goal), 'key': at // 2}";
    failure(halved, "", &["engine-key", "two states one key"]);
    Project::walk(2, "plain = node\ndef node(at, goal): return {**plain(at, goal), 'key': at}", "").settle();
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_outlives_a_run_even_a_killed_one() {
    use crate::project::eventually;

    let stubborn = "import os, subprocess, time\nchild = subprocess.Popen(['sleep', '600'])\n\
        open('pids', 'a').write(f'{os.getpid()} {child.pid} ')";
    let is_running =
        |pid: &str| std::fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "));
    let project = Project::walk(6, stubborn, "");
    let all_are_gone = || !project.read("packs/walk/pids").split_whitespace().any(is_running);
    project.ok("generate --jobs 2");
    eventually(all_are_gone);
    // A run that writes starts the game again, to see that it makes the same boards. This one writes nothing.
    project.remove("packs/walk/pids");
    project.ok("generate --jobs 2");
    assert!(project.read("packs/walk/pids").split_whitespace().count() <= 4, "one adapter for each job");
    eventually(all_are_gone);
    project.set_rules(&format!("{stubborn}\nopen('hung', 'w')\ntime.sleep(600)"));
    let mut run = project.command("generate --jobs 1").spawn().unwrap();
    eventually(|| project.path("packs/walk/hung").exists());
    run.kill().unwrap();
    run.wait().unwrap();
    eventually(all_are_gone);
}

#[test]
fn the_documented_schema_is_the_protocols() {
    let documented = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/protocol.schema.json"));
    assert_eq!(
        Project::empty().ok("protocol").out,
        documented.unwrap(),
        "run `cargo xtask protocol > docs/protocol.schema.json`"
    );
}
