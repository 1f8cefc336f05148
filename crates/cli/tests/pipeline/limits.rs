//! Input past a limit is refused by name, and ordinary work is done, within 1 GiB of address space.
#![cfg(target_os = "linux")]

use crate::project::{CONTRACT, PACK_1, PLAN, Project, Run};

/// `lw` is the command. Each thread reserves a stack, so their number is fixed.
fn capped(project: &Project, script: &str) -> Run {
    project.shell(&format!("ulimit -v 1048576; lw() {{ levelwright --jobs 2 \"$@\"; }}; {script}"))
}

fn list(item: &str, count: usize) -> String {
    format!("[{}]", vec![item; count].join(","))
}

#[test]
fn ordinary_commands_work() {
    let commands = "lw init --engine sudoku; lw check; lw release 1; lw export --out shipped; lw report --runs 1; \
                    lw puzzle generate --count 20 | lw puzzle rate";
    capped(&Project::empty(), commands).expect(0, &["RESULT: PASS", "hardest"]);
}

#[test]
fn files_over_their_size() {
    for (file, command, status, limit) in [
        (PLAN, "generate", 2, "8 MiB"),
        (CONTRACT, "generate", 2, "8 MiB"),
        (PACK_1, "verify", 1, "128 MiB"),
        ("contracts/released.json", "generate", 2, "128 MiB"),
        ("levels", "audit levels --engine pig", 2, "32 MiB"),
    ] {
        let project = Project::new("lights-out");
        std::fs::File::create(project.path(file)).unwrap().set_len(129 << 20).unwrap();
        capped(&project, &format!("lw {command}")).expect(status, &[file, limit]);
    }
}

#[test]
fn projects_over_a_count_or_a_depth() {
    let project = Project::new("lights-out");
    let plan = project.read(PLAN);
    let game = r#"{"id":"a","packCount":0,"levelsPerPack":0}"#;
    for (file, text, words) in [
        (PLAN, format!("x = {}", "[".repeat(100_000)), "recursion depth"),
        (PLAN, format!("x = {}", list("0", 4_000_000)), "500000 keys and values"),
        (PLAN, plan.replace("levels = 5", "levels = 4000000000"), "100000 levels"),
        (PLAN, plan.replace("2027-06-30", "9999-01-01"), "36600 days"),
        (PLAN, format!("max_tries = 100001\n{plan}"), "1 to 100000"),
        (PLAN, format!("{plan}{}", "[[curate]]\nlevel = 1\n".repeat(20_000)), "curated twice"),
        (CONTRACT, "[".repeat(100_000), "nested more than 127 deep"),
        (CONTRACT, format!(r#"{{"games":{}}}"#, list(game, 1001)), "1000 games"),
    ] {
        project.write(file, text);
        let run = capped(&project, "lw generate").expect(2, &[file, words]);
        assert!(run.err.matches("error[").count() <= 20);
    }
}

#[test]
fn audits_over_a_count_or_a_depth() {
    let project = Project::empty();
    let level = |board: String| format!("{{\"board\":{board}}}\n");
    for (text, words) in [
        (level(list("0", 15_000_000)), "3000000 keys and values"),
        (level(list("0", 500_001)), "500000 keys and values"),
        (level("[".repeat(200) + &"]".repeat(200)), "nested more than 127 deep"),
    ] {
        project.write("levels", text);
        capped(&project, "lw audit levels --engine pig").expect(2, &[words]);
    }
    project.write("levels", level("0".to_owned()));
    project.write("known.json", list("0", 15_000_000));
    capped(&project, "lw audit levels --engine pig --baseline known.json").expect(2, &["known.json", "3000000"]);
}

#[test]
fn input_that_never_ends() {
    for (script, words) in [
        ("tr '\\0' 1 < /dev/zero | lw puzzle solve", "a line is over the limit of 128 MiB"),
        ("yes 'no puzzle at all' | lw puzzle solve", "to the next is over the limit of 4 MiB"),
        ("(echo {; yes ' \"open\": 1,') | lw puzzle solve", "to the next is over the limit of 4 MiB"),
        ("lw puzzle solve /dev/zero", "not a text file"),
        ("lw audit - --engine pig < /dev/zero", "32 MiB"),
    ] {
        capped(&Project::empty(), script).expect(2, &[words]);
    }
}

#[test]
fn a_puzzle_over_a_limit_spares_the_rest() {
    let project = Project::empty();
    let with = |key: &str, items: String| format!(r#"{{"size":4,"regions":"boxes","{key}":{items}}}"#);
    let puzzles = [
        "1".repeat(9 << 20),
        with("rules", list("0", 300_001)),
        with("rules", list(r#"{"type":"odd","cell":"r1c1"}"#, 2001)),
        with("drawings", list(r#"{"shape":"circle","centre":[1,1],"radius":1}"#, 10_001)),
        with("rules", "[".repeat(200) + &"]".repeat(200)),
        "1..4.4.2..4.4..1".to_owned(),
    ];
    project.write("puzzles", puzzles.join("\n"));
    let words = ["2 MiB", "300000 values", "limit is 2000", "limit is 10000", "recursion limit", "one solution"];
    capped(&project, "lw puzzle solve puzzles").expect(2, &words);
}
