//! `test-rules`, on an adapter with each fault planted.

use serde_json::Value;

use crate::project::{CONTRACT, Project};

const TEST: &str = "test-rules --boards 2 --positions 200";

/// Every optional method and hint, all honest.
const WHOLE: &str = r#"
import math, os
METHODS += ["replay", "solve", "mutate", "boardAt", "simpler", "canonical", "describe", "measure"]
FIELDS = ["minMoves", "distance"]
def hello(protocol): return {"protocol": 1, "methods": METHODS, "fields": FIELDS}
bare = node
def node(at, goal): return {**bare(at, goal), "minMoves": math.ceil((goal - at) / 3), "distance": goal - at}
def start(board):
    if board["goal"] < 0: raise ValueError("the goal is behind")
    return node(0, board["goal"])
def solve(board): return {"moves": ["1"] * board["goal"]}
def mutate(board, seed, tuning): return {"goal": board["goal"] + 1}
def boardAt(board, state): return {"goal": state[1] - state[0]}
def simpler(board): return [{"name": "a step", "board": {"goal": board["goal"] - 1}}]
def canonical(board): return str(board["goal"])
def describe(board, moves): return f"{sum(map(int, moves))} of {board['goal']}"
def measure(board, moves): return {"leaps": moves.count("3")}
honest = dict(globals())
def replay(board, moves):
    start(board)
    return honest["replay"](board, moves)
def reply(request):
    try: honest["reply"](request)
    except ValueError as error:
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "error": {"code": 1, "message": str(error)}}))
"#;

fn walk(fault: &str) -> Project {
    Project::walk(2, &format!("{WHOLE}\n{fault}"), "[search]")
}

fn promises(result: &Value, standing: &str) -> Vec<String> {
    let rows = result["games"][0]["promises"].as_array().unwrap();
    rows.iter().filter(|row| row["standing"] == standing).map(|row| row["promise"].as_str().unwrap().into()).collect()
}

/// Sees that only `promise` is in trouble, and that its finding has these words.
#[track_caller]
fn finds(project: &Project, standing: &str, promise: &str, words: &[&str]) {
    let run = project.run(&format!("{TEST} --json")).expect(i32::from(standing == "broken"), &[]);
    let (result, findings) = (run.json(), run.findings());
    assert!(promises(&result, standing) == [promise] && findings.len() == 1, "{findings:#?}");
    let message = findings[0]["message"].as_str().unwrap();
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
}

#[track_caller]
fn breaks(fault: &str, promise: &str, words: &[&str]) {
    finds(&walk(fault), "broken", promise, words);
}

#[track_caller]
fn casts_doubt(fault: &str, promise: &str, words: &[&str]) {
    finds(&walk(fault), "doubtful", promise, words);
}

#[test]
fn an_honest_game_passes_and_is_told_what_was_not_tested() {
    let project = walk("");
    let before = project.files();
    let result = project.ok(&format!("{TEST} walk --json")).json();
    assert_eq!(result["findings"], serde_json::json!([]));
    assert_eq!(promises(&result, "not-tested"), ["keys", "prover", "duplicates"]);
    assert!(result["games"][0]["positionsPerSecond"].as_u64().unwrap() > 0);
    project.ok(TEST).expect(0, &["positions a second", "not tested  honest keys", "0 errors, 0 warnings"]);
    assert!(project.files() == before);
    project.run("test-rules wlak").expect(2, &["did you mean `walk`"]);
}

#[test]
fn the_starters_pass() {
    for engine in ["python", "javascript", "lights-out", "pig", "skyline", "sudoku"] {
        Project::new(engine).ok("test-rules --boards 1 --positions 100").expect(0, &["0 errors, 0 warnings"]);
    }
}

#[test]
fn a_bad_reply_comes_with_the_shortest_way_to_it() {
    let at_5 = |change: &str| {
        format!(
            "def expand(states): return [{change} if s[0] == 5 else f for s, f in zip(states, honest['expand'](states))]"
        )
    };
    breaks(&at_5("f + f[:1]"), "moves", &["the move `1` twice", "moves: 2 3 (2 moves)", "position: [5, "]);
    breaks(&at_5("[{**f[0], 'move': ''}]"), "moves", &["missing, empty", "(2 moves)"]);
    breaks(&at_5("1 / 0"), "moves", &["ZeroDivisionError", "moves: 2 3 (2 moves)"]);
    let unscored = walk("");
    unscored.replace(CONTRACT, "\"par\"", "\"score\"");
    finds(&unscored, "broken", "moves", &["no `score`", "moves: "]);
}

#[test]
fn an_answer_that_depends_on_the_process_is_caught() {
    let by_process =
        "def node(at, goal): return {**honest['node'](at, goal), 'distance': os.getpid() if at == 4 else goal - at}";
    breaks(by_process, "same-answers", &["in another process", "after `3`", "moves: 1 (1 move)"]);
    let create = "def create(seed, difficulty, tuning): return {'goal': 6 + seed % 9, 'by': os.getpid()}";
    breaks(create, "same-answers", &["`create` gives another answer in another process", "seed: "]);
    breaks("def describe(board, moves): return str(os.getpid())", "same-answers", &["`describe`"]);
    let first_board = "seen = []\ndef canonical(board):\n seen.append(board)\n return str([seen[0], board])";
    breaks(first_board, "same-answers", &["`canonical`"]);
}

#[test]
fn a_state_that_means_something_in_one_process_only_is_caught() {
    let kept_goal = |first: &str| {
        format!(
            "GOAL = {first}\ndef start(board):\n global GOAL\n GOAL = board['goal']\n return honest['start'](board)
def expand(states): return honest['expand']([[at, GOAL] for at, _ in states])"
        )
    };
    breaks(&kept_goal("None"), "states", &["in a new process", "TypeError", "none, it is the start"]);
    breaks(&kept_goal("99"), "states", &["in a new process", "goes elsewhere by `1`", "none, it is the start"]);
}

#[test]
fn a_key_that_hides_a_difference_is_caught() {
    let keyed = |name: &str, key: &str| {
        format!("FIELDS.append('{name}')\ndef node(at, goal): return {{**honest['node'](at, goal), '{name}': {key}}}")
    };
    breaks(&keyed("key", "4 if at == 5 else at"), "keys", &["one `key`", "moves to one: 1 3", "the other: 2 3"]);
    breaks(&keyed("symmetryKey", "at // 2"), "keys", &["one `symmetryKey`", "none, it is the start", "other: 1 (1"]);
    breaks(&keyed("key", "0"), "keys", &["one `key`"]);
}

#[test]
fn hints_are_held_to_the_wins_that_are_met() {
    let hinted = |hint: &str| format!("def node(at, goal): return {{**honest['node'](at, goal), {hint}}}");
    let too_high = hinted("'minMoves': 2 if goal - at == 3 else 0");
    breaks(&too_high, "min-moves", &["`minMoves` as 2", "won in 1 move", "then this wins: 3 (1 move)"]);
    let long = "def create(seed, difficulty, tuning): return {'goal': 12 + seed % 9}";
    casts_doubt(&format!("{long}\n{}", hinted("'distance': at")), "distance", &["rises towards a win"]);
    casts_doubt("FIELDS = ['minmoves', 'distance']", "moves", &["`minMoves`, which `hello` does not name"]);
}

#[test]
fn a_replay_that_disagrees_with_expand_is_caught() {
    let refuses = "def replay(board, moves): return {'outcome': 'playing', 'illegalAt': 1} if moves[:2] == ['2', '3'] \
        else honest['replay'](board, moves)";
    breaks(refuses, "replay", &["by `expand` this line is legal", "illegal move 2", "moves: 2 3 (2 moves)"]);
    breaks("def replay(board, moves): return {'outcome': 'playing'}", "replay", &["this line wins", "does not win"]);
    let forgets =
        "def expand(states): return [f[:2] if s[0] == 1 else f for s, f in zip(states, honest['expand'](states))]";
    breaks(forgets, "replay", &["takes the move `3`", "moves: 1 (1 move)"]);
    let from_1 = "def replay(board, moves):\n r = honest['replay'](board, moves)\n \
        return {**r, 'illegalAt': r['illegalAt'] + 1} if 'illegalAt' in r else r";
    breaks(from_1, "replay", &["nonsense", "illegal move 2"]);
    let scores = "def node(at, goal): return {**honest['node'](at, goal), 'score': at}
def replay(board, moves): return {**honest['replay'](board, moves), 'score': len(moves)}";
    breaks(scores, "replay", &["scores 2, but by `replay` it scores 1", "moves: 2 (1 move)"]);
}

#[test]
fn boards_that_the_game_makes_must_be_boards_that_it_takes() {
    let create = |goal: &str| format!("def create(seed, difficulty, tuning): return {{'goal': {goal}}}");
    breaks(&create("-1 if seed % 4 == 0 else 9"), "create", &["refuses", "the goal is behind", "seed: ", "-1"]);
    breaks(&create("9, 'dice': 2**53 + 1"), "create", &["wider than 32 bits"]);
    casts_doubt(&create("9"), "create", &["16 seeds give one board"]);
    let shrinks = "def mutate(board, seed, tuning): return {'goal': board['goal'] - 2}";
    breaks(shrinks, "mutate", &["`mutate` gives a board that the game refuses", "seed: "]);
    breaks("def boardAt(board, state): return board", "board-at", &["does not start there", "moves: 1 (1 move)"]);
    breaks("def simpler(board): return [{'name': 'all', 'board': {'goal': -1}}]", "simpler", &["without: \"all\""]);
}

#[test]
fn solve_canonical_and_describe_are_tested_too() {
    breaks("def solve(board): return {'moves': ['1', '7']}", "solve", &["illegal move 2 (`7`)"]);
    casts_doubt("def solve(board): return {'moves': ['1']}", "solve", &["does not win"]);
    breaks("def canonical(board): return 'a walk'", "duplicates", &["by `canonical`", "one takes"]);
    breaks("def describe(board, moves): return moves[0]", "descriptions", &["IndexError", "none, it is the start"]);
}

#[test]
fn a_game_that_cannot_be_played_does_not_pass() {
    Project::walk(1, "METHODS = ['start', 'expand']", "").run(TEST).expect(1, &["no board to play", "hand-made"]);
    Project::walk(1, "1 / 0", "").run(TEST).expect(1, &["engine-crash", "ZeroDivisionError", "1 error"]);
    let hangs = "import time\ndef expand(states): time.sleep(600)";
    Project::walk(1, hangs, "timeout = 5").run(TEST).expect(1, &["engine-timeout", "it is the start", "1 error"]);
}

#[test]
fn a_game_with_only_replay_is_told_what_it_lacks() {
    let project = Project::walk(1, "METHODS = ['replay']", "");
    project.append("packs/walk/plan.toml", "[[curate]]\nlevel = 1\nboard = { goal = 4 }\nline = [\"2\", \"2\"]");
    project.ok(TEST).expect(0, &["1 board, 0 positions", "What would help most: Give `start` and `expand`"]);
}

#[test]
fn a_key_that_would_merge_positions_is_suggested_and_then_passes() {
    let game = |state: &str, step: &str, key: &str| {
        let rules = format!(
            "def node(s): return {{'state': s, 'outcome': 'won' if sum(s['piles']) == 12 else 'playing', {key}}}
def hello(protocol): return {{'protocol': 1, 'methods': METHODS, 'fields': ['symmetryKey']}}
def start(board): return node({state})
def expand(states): return [[{{'move': str(i), **node({step})}} for i in range(3)] for s in states]"
        );
        Project::walk(1, &rules, "[search]").ok("test-rules --boards 1 --positions 200")
    };
    let (piles, add) = ("{'piles': [0, 0, 0]}", "{'piles': [n + (i == j) for j, n in enumerate(s['piles'])]}");
    game(piles, add, "").expect(0, &["What would help most: Give a `symmetryKey` with the state's `/piles` sorted"]);
    assert!(
        !game(piles, add, "'symmetryKey': sorted(s['piles'])")
            .expect(0, &["kept        honest keys"])
            .out
            .contains("Give a")
    );
    let (counted, step) = ("{'piles': [0], 'turn': 0}", "{'piles': [(s['piles'][0] + i) % 40], 'turn': s['turn'] + 1}");
    game(counted, step, "").expect(0, &["Give a `key` that leaves out the state's `/turn`"]);
    game(counted, step, "'key': s['piles']").expect(0, &["kept        honest keys"]);
}
