//! What a search says and keeps when a budget ends, in a plan and in an audit.

use serde_json::{Value, json};

use crate::project::{CONTRACT, Project, Run};

const PLAN: &str = "packs/walk/plan.toml";
/// Every finding here must come out alike from the search core and from the searches of the first release.
const WITH_SEARCH_AND_WITHOUT: [&str; 2] = ["[search]", ""];

/// Add one to the stake for ever, or cash it in.
const STAKES: &str = r#"
def node(at, is_won): return {"state": [at, is_won], "outcome": "won" if is_won else "playing", "score": at}
def start(board): return node(0, False)
def expand(states): return [[{"move": "more", **node(at + 1, False)}, {"move": "cash", **node(at, True)}] for at, _ in states]
"#;

fn audit(project: &Project, levels: &[Value], flags: &str) -> Run {
    project.write("levels.json", json!(levels).to_string());
    project.run(&format!("audit levels.json --json {flags} -- python3 packs/walk/walk.py"))
}

fn goal(goal: i32) -> [Value; 1] {
    [json!({"board": {"goal": goal}})]
}

fn scored(project: Project) -> Project {
    project.edit(CONTRACT, |contract| contract["games"][0]["starRule"] = json!("score"));
    project
}

#[test]
fn an_audit_has_a_row_for_each_level() {
    let refusing = r#"
STEPS = [2, 4]
answer = reply
def reply(request):
    if request["params"].get("board") != {}: return answer(request)
    print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "error": {"code": 1, "message": "it has no goal"}}))
"#;
    let mut levels = [goal(8), goal(7), goal(100_000)].concat();
    levels[0]["name"] = json!("Near");
    levels.push(json!({"board": {}}));
    let rows = audit(&Project::walk(1, refusing, ""), &levels, "--max-nodes 50").expect(1, &[]).json()["levels"].take();
    let column = |key: &str| json!(rows.as_array().unwrap().iter().map(|row| &row[key]).collect::<Vec<_>>());
    assert_eq!(column("level"), json!([1, 2, 3, 4]));
    assert_eq!(column("name"), json!(["Near", null, null, null]));
    assert_eq!(column("verdict"), json!(["solved", "unsolvable", "unknown", "bad-board"]));
    assert_eq!(column("line"), json!([["4", "4"], null, null, null]));
    assert_eq!(column("par"), json!([2, null, null, null]));
    assert_eq!(column("certainty"), json!(["proved", null, null, null]));
    assert!(rows[0]["lowerBound"] == 2 && (2..25_000).contains(&rows[2]["lowerBound"].as_u64().unwrap()));
}

#[test]
fn each_limit_of_an_audit_is_named_when_it_ends_a_search() {
    let project = Project::walk(1, "", "");
    let solved = audit(&project, &goal(300), "").json();
    assert_eq!(solved["levels"][0]["par"], 100);
    for (flags, most_nodes, words) in [
        ("--max-nodes 20 --prove-nodes 0", 20, "raise `--max-nodes`"),
        ("--max-nodes 20 --prove-nodes 10", 30, "raise `--max-nodes`"),
        ("--max-nodes 20", 40, "raise `--max-nodes`"),
    ] {
        let run = audit(&project, &goal(3000), flags).expect(0, &[words, "A win takes at least", "`minMoves`"]);
        assert_eq!(
            (&run.json()["levels"][0]["nodes"], &run.findings()[0]["rule"]),
            (&json!(most_nodes), &json!("unknown"))
        );
    }
    audit(&project, &goal(3000), "--max-states 20").expect(0, &["limit of states", "raise `--max-states`"]);
    audit(&project, &goal(3000), "--max-memory 512").expect(2, &["has no unit"]);
}

#[test]
fn a_search_that_reaches_its_memory_is_unknown() {
    let vast = r#"
def node(number): return {"state": f"{number}" + "x" * 5000, "outcome": "playing"}
def start(board): return node(1)
def expand(states): return [[{"move": str(n), **node(int(it.rstrip("x")) * 40 + n)} for n in range(40)] for it in states]
"#;
    let project = Project::walk(1, vast, "[search]\nmax_memory = \"2 MiB\"\nlearn = false");
    let run = audit(&project, &goal(1), "--max-memory 2MiB").expect(0, &["limit of memory", "`--max-memory`"]);
    assert_eq!(run.json()["levels"][0]["verdict"], "unknown");
    project.append(PLAN, "[[curate]]\nlevel = 1\nboard = { goal = 1 }");
    project.replace("packs/walk/walk.py", ", \"create\"]", "]");
    project.run("generate").expect(1, &["level 1", "limit of memory", "`max_memory`"]);
}

#[test]
fn the_star_rule_says_what_an_audit_looks_for() {
    let project = Project::walk(1, STAKES, "");
    let row =
        |rule| audit(&project, &goal(1), &format!("--max-nodes 50 --star-rule {rule}")).json()["levels"][0].take();
    let (by_par, by_score) = (row("par"), row("score"));
    assert_eq!((&by_par["line"], &by_par["score"]), (&json!(["cash"]), &Value::Null));
    assert_eq!((&by_score["par"], &by_score["certainty"]), (&Value::Null, &json!("best-known")));
    let score = by_score["score"].as_u64().unwrap();
    assert!(score > 20 && by_score["line"].as_array().unwrap().len() as u64 == score + 1);
}

#[test]
fn wins_met_before_the_budget_ends_are_kept() {
    for search in WITH_SEARCH_AND_WITHOUT {
        let project = scored(Project::walk(1, STAKES, &format!("max_nodes = 50\n{search}")));
        project.replace("packs/walk/walk.py", ", \"create\"]", "]");
        project.append(PLAN, "[[curate]]\nlevel = 1\nboard = { goal = 6 }");
        project.settle();
        let proof = project.json("packs/walk/proofs.json")["proofs"][project.id("1")].take();
        assert!(proof["line"].as_array().unwrap().len() > 20 && proof.get("bestScore").is_none(), "{proof}");
    }
}

#[test]
fn a_key_may_leave_out_the_move_counter() {
    let limited = r#"
def node(at, goal, left):
    return {"state": [at, goal, left], "key": at, "outcome": "won" if at == goal else "playing" if left else "lost"}
def start(board): return node(0, board["goal"], board["goal"] + 1)
def expand(states): return [[{"move": str(n), **node(at + n, goal, left - 1)} for n in (-1, 1)] for at, goal, left in states]
"#;
    for search in WITH_SEARCH_AND_WITHOUT {
        let project = Project::walk(3, limited, search);
        project.settle();
        assert!(project.entries().values().all(|entry| entry["stars"]["par"] == entry["board"]["goal"]));
    }
}

#[test]
fn a_larger_budget_that_beats_a_released_best_known_par_only_warns() {
    for search in ["[search]\nlearn = false", ""] {
        let project = Project::walk(1, "", &format!("max_nodes = 1\n{search}"));
        let line = json!(["1", "2"].repeat(10));
        project.append(PLAN, &format!("[[curate]]\nlevel = 1\nboard = {{ goal = 30 }}\nline = {line}"));
        project.settle();
        project.ok("release 1.0");
        let released = project.entries();
        project.replace(PLAN, "max_nodes = 1", "max_nodes = 100");
        project.settle();
        project.ok("check").expect(0, &["warning[wrong-par]"]);
        assert_eq!(project.entries(), released);
    }
}

#[test]
fn a_win_in_one_move_does_not_slip_past_min_moves_under_the_score_rule() {
    let with_an_exit = r#"
def node(at, goal, moves): return {"state": [at, goal, moves], "outcome": "won" if at == goal else "playing", "score": moves}
def start(board): return node(0, board["goal"], 0)
def expand(states):
    return [[{"move": "step", **node(at + 1, goal, n + 1)}, {"move": "exit", **node(goal, goal, n + 1)}] for at, goal, n in states]
"#;
    let [searched, older] = WITH_SEARCH_AND_WITHOUT.map(|search| scored(Project::walk(2, with_an_exit, search)));
    searched.append(PLAN, "min_moves = 5");
    searched.run("generate").expect(1, &["plan-failure", "50 too easy"]);
    // Its boards may not move, so it can only be told.
    older.append(PLAN, "min_moves = 5");
    older.settle();
    older.ok("check").expect(0, &["warning", "min_moves", "1 move"]);
}
