//! `grow`, on a game of jumps that cannot be taken back.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::project::Project;

const OUT: &str = "grown.jsonl";

fn jumps(changes: &str) -> Project {
    Project::walk(1, &format!("{}\n{changes}", include_str!("jumps.py")), "[search]")
}

fn levels(project: &Project) -> Vec<Value> {
    project.read(OUT).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The fewest jumps that win from each place, worked out here.
fn pars(board: &Value) -> Vec<Option<u64>> {
    let row: Vec<usize> = serde_json::from_value(board["row"].clone()).unwrap();
    let mut pars: Vec<_> = row.iter().map(|&jump| (jump == 0).then_some(0)).collect();
    for _ in &row {
        for at in (0..row.len()).filter(|&at| row[at] > 0) {
            let landings = [at.wrapping_sub(row[at]), at + row[at]];
            pars[at] = landings.iter().filter_map(|&to| *pars.get(to)?).min().map(|par| par + 1);
        }
    }
    pars
}

/// Holds the file to `count` distinct levels, each with its true par. Returns the pars.
#[track_caller]
fn true_pars(project: &Project, count: usize) -> Vec<u64> {
    let levels = levels(project);
    let boards: BTreeSet<_> = levels.iter().map(|level| level["board"].to_string()).collect();
    assert_eq!((levels.len(), boards.len()), (count, count));
    for Level { board, par, moves } in levels.iter().map(|level| serde_json::from_value(level.clone()).unwrap()) {
        assert_eq!(pars(&board)[board["at"].as_u64().unwrap() as usize], Some(par), "{board}");
        assert_eq!(moves.len() as u64, par);
    }
    levels.iter().map(|level| level["par"].as_u64().unwrap()).collect()
}

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Level {
    board: Value,
    par: u64,
    moves: Vec<String>,
}

#[test]
fn levels_are_hard_distinct_and_the_same_at_any_jobs() {
    let project = jumps("");
    let grow = |flags: &str| project.ok(&format!("grow walk --count 5 --min-par 10 --out - {flags}"));
    let (one, four) = (grow("--jobs 1"), grow("--jobs 4"));
    assert_eq!((&one.out, &one.err), (&four.out, &four.err));
    assert_ne!(one.out, grow("--seed 1").out);
    project.write(OUT, one.out);
    assert!(true_pars(&project, 5).iter().all(|&par| par >= 10));
    project.ok(&format!("audit {OUT} --strict -- python3 packs/walk/walk.py")).expect(0, &["0 errors, 0 warnings"]);
}

#[test]
fn with_board_at_alone_a_level_starts_farthest_from_a_win() {
    let project = jumps("METHODS.remove('mutate')\ndef create(seed, **_): return {'row': [0] + [1] * 9, 'at': 1}");
    project.ok(&format!("grow walk --count 1 --min-par 2 --out {OUT}"));
    assert_eq!(true_pars(&project, 1), [9]);
    // Every climb ends in one place, so the others settle for less.
    project.ok(&format!("grow walk --count 3 --min-par 6 --out {OUT} --append"));
    assert_eq!(BTreeSet::from_iter(true_pars(&project, 4)), [6, 7, 8, 9].into());
    let run = project.run(&format!("grow walk --count 1 --min-par 6 --out {OUT} --append"));
    run.expect(1, &["found 0 of 1 level", "repeated a level"]);
}

#[test]
fn a_start_is_walked_away_from_a_win_where_there_are_too_many_positions_to_see() {
    let endless = "METHODS = ['start', 'expand', 'create', 'boardAt']
def node(at): return {'state': at, 'outcome': 'playing' if at else 'won'}
def start(board): return node(board)
def expand(states): return [[{'move': str(step), **node(at + step)} for step in (-1, 1)] for at in states]
def create(**_): return 3
def boardAt(board, state): return state";
    let project = Project::walk(1, endless, "max_nodes = 100\n[search]");
    project.ok(&format!("grow walk --count 1 --min-par 15 --out {OUT}"));
    let level = &levels(&project)[0];
    assert!(level["par"] == level["board"] && level["par"].as_u64() >= Some(15), "{level}");
}

#[test]
fn mutate_alone_climbs_into_every_band() {
    let project = jumps("METHODS.remove('boardAt')");
    let bands = "--measure lefts=1.. --measure lines=1 --measure traps=..90";
    project.ok(&format!("grow walk --count 2 --min-par 6 --max-par 7 {bands} --out {OUT}"));
    assert!(true_pars(&project, 2).iter().all(|par| (6..=7).contains(par)));
    for level in levels(&project) {
        assert!(level["board"]["at"] == 0 && level["moves"].to_string().contains("left"), "{level}");
        let (pars, mut at) = (pars(&level["board"]), 0usize);
        for mv in level["moves"].as_array().unwrap() {
            let jump = level["board"]["row"][at].as_u64().unwrap() as usize;
            let (left, right) = (at.wrapping_sub(jump), at + jump);
            assert_ne!(pars.get(left), pars.get(right), "a second shortest line: {level}");
            at = if mv == "left" { left } else { right };
        }
    }
}

#[test]
fn a_board_at_that_is_wrong_makes_no_false_par() {
    let project = jumps("def boardAt(board, state): return {**board, 'at': state[1] // 2}");
    project.ok(&format!("grow walk --count 3 --min-par 8 --out {OUT}"));
    assert!(true_pars(&project, 3).iter().all(|&par| par >= 8));
}

#[test]
fn falling_short_says_how_far_it_got_and_keeps_to_the_budget() {
    let project = jumps("METHODS.remove('boardAt')");
    let run = project.run(&format!("grow walk --count 2 --min-par 50 --max-nodes 4000 --out {OUT}"));
    run.expect(1, &["found 0 of 2 levels", "The highest par that was proved is ", "Lower --min-par"]);
    assert!(project.calls("expand") <= 4000 && levels(&project).is_empty());
    let run =
        project.run(&format!("grow walk --count 1 --min-par 3 --measure lefts=40.. --max-nodes 1500 --out {OUT}"));
    run.expect(1, &["`lefts` must be at least 40", "and ran from 0 to"]);
}

#[test]
fn a_crash_keeps_the_levels_that_were_found() {
    let crash = "def measure(board, moves):
    if open('../../grown.jsonl').read(): sys.exit('out of ink')
    return {'lefts': 0}";
    let project = jumps(crash);
    project.run(&format!("grow walk --count 13 --min-par 3 --measure lefts=0 --out {OUT}")).expect(1, &["out of ink"]);
    assert!(!true_pars(&project, levels(&project).len()).is_empty());
}

#[test]
fn it_climbs_from_a_file_and_passes_over_boards_that_the_game_refuses() {
    let picky = "METHODS.remove('create')
plain_reply = reply
def reply(request):
    if request['method'] == 'start' and request['params']['board']['row'][:2] == [6, 1]:
        return print(json.dumps({'jsonrpc': '2.0', 'id': request['id'], 'error': {'code': 1, 'message': 'no six'}}))
    plain_reply(request)";
    let project = jumps(picky);
    project.run(&format!("grow walk --count 1 --min-par 3 --out {OUT}")).expect(2, &["give it `create`", "--from"]);
    project.write("first.jsonl", r#"{"board": {"row": [1, 1, 0], "at": 0}}"#);
    let run = project.run(&format!("grow walk --count 1 --min-par 9 --max-nodes 2000 --from first.jsonl --out {OUT}"));
    run.expect(1, &["The game refused", "no six"]);
    project.write("first.jsonl", r#"{"board": {"row": [2, 2, 2, 2, 2, 2, 2, 2, 0], "at": 0}}"#);
    project.ok(&format!("grow walk --count 2 --min-par 6 --from first.jsonl --out {OUT}"));
    true_pars(&project, 2);
    assert!(levels(&project).iter().all(|level| level["board"]["row"].as_array().unwrap().len() == 9));
}

#[test]
fn nothing_in_the_file_is_lost() {
    let (project, grow) = (jumps(""), format!("grow walk --count 1 --min-par 5 --out {OUT}"));
    project.write(OUT, "My notes");
    project.run(&grow).expect(2, &["grown.jsonl:1", "left alone"]);
    assert_eq!(project.read(OUT), "My notes");
    project.remove(OUT);
    project.ok(&grow);
    let first = project.read(OUT);
    project.ok(&format!("{grow} --seed 1")).expect(0, &["kept as .levelwright/replaced/grown.jsonl.1"]);
    assert!(project.read(".levelwright/replaced/grown.jsonl.1") == first && project.read(OUT) != first);
    true_pars(&project, 1);
}

#[test]
fn what_cannot_work_is_refused_at_once() {
    let grow =
        |project: &Project, flags: &str| project.run(&format!("grow walk --count 1 --min-par 30 --out {OUT} {flags}"));
    grow(&jumps("METHODS = ['start', 'expand', 'create']"), "").expect(2, &["neither `mutate` nor `boardAt`"]);
    grow(&jumps("METHODS = ['replay', 'create', 'mutate']"), "").expect(2, &["give it `start` and `expand`"]);
    grow(&jumps(""), "--measure leftz=1").expect(2, &["no measure `leftz`; did you mean `lefts`?"]);
    grow(&jumps(""), "--max-par 29").expect(2, &["below --min-par"]);
    grow(&jumps("def measure(**_): return {'lefts': 0.5}"), "--measure lefts=1").expect(1, &["a whole number"]);
}
