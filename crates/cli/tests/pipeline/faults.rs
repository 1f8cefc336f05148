//! Rivals, full disks, blocked folders and closed pipes: nothing is lost or half written, and each error says what to do.
#![cfg(unix)]

use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use crate::project::{CONTRACT, PACK_1, PLAN, Project, Run};

const PUZZLE: &str = "1..4.4.2..4.4..1\n";

/// Runs `job` with each command that writes files, on a project where that command has something to write over.
fn for_each_writer(job: impl Fn(&Project, &str)) {
    let project = Project::small();
    project.write("puzzles.txt", PUZZLE);
    project.write("levels.jsonl", r#"{"board": {"rows": [".."]}}"#);
    project.write("report.html", "<title>Levelwright report</title> from before");
    for earlier in ["book.pdf", "picture.png"] {
        project.write(earlier, "from before");
    }
    project.ok("export --out shipped");
    project.replace(PLAN, "presses = 7", "presses = 9");
    let printing = ["book puzzles.txt", "puzzle render puzzles.txt --out picture.png"];
    let commands = [
        "generate",
        "accept",
        "export --out shipped",
        "report",
        "release 1",
        "unpin lights-out 1 --reason dull",
        "audit levels.jsonl --engine lights-out --write-baseline known.json",
        "init another",
    ];
    for command in commands.into_iter().chain(printing.into_iter().filter(|_| cfg!(feature = "print"))) {
        let before = project.files();
        job(&project, command);
        assert!(project.files() == before, "`{command}` changed a file");
        project.ok(command);
        assert!(project.files() != before, "`{command}` had nothing to write");
    }
}

#[test]
fn a_full_disk_changes_nothing() {
    for_each_writer(|project, command| {
        let limited = format!("trap '' XFSZ; ulimit -f 0; levelwright --today {} {command}", project.today);
        project.shell(&limited).expect(1, &["cannot write", "free some space and run the command again"]);
    });
}

#[test]
fn a_disk_that_fills_half_way_changes_nothing_and_init_can_be_run_again() {
    let project = Project::small();
    project.replace(PLAN, "presses = 7", "presses = 9");
    let before = project.files();
    let limited = |command: &str| project.shell(&format!("trap '' XFSZ; ulimit -f 8; levelwright {command}"));
    limited("generate").expect(1, &["free some space"]);
    assert!(project.files() == before);
    limited("init another").expect(1, &["free some space"]);
    assert!(project.path("another").join(CONTRACT).exists());
    project.shell("levelwright init another; levelwright check --root another").expect(0, &["RESULT: PASS"]);
}

#[test]
fn a_folder_that_cannot_be_written_changes_nothing() {
    // Root may write anywhere, so it runs the command as nobody, from a copy that nobody can reach.
    let tools = Project::empty();
    tools.shell("cp \"$(command -v levelwright)\" .; chmod -R a+rx .").expect(0, &[]);
    let is_root = tools.path("").metadata().unwrap().uid() == 0;
    for_each_writer(|project, line| {
        let mut command = Command::new(tools.path("levelwright"));
        command.args(project.command(line).get_args()).current_dir(project.path(""));
        if is_root {
            command.uid(65_534).gid(65_534);
        }
        project.shell("chmod -R a+rX,a-w .").expect(0, &[]);
        let run = Run::of(&mut command);
        project.shell("chmod -R u+w .").expect(0, &[]);
        run.expect(1, &["cannot write", "make the folder writable and run the command again"]);
    });
}

#[test]
fn when_one_file_cannot_be_written_none_is() {
    let project = Project::new("lights-out");
    project.replace(PLAN, "presses = 7", "presses = 9");
    project.remove(PACK_1);
    project.write(&format!("{PACK_1}/mine.txt"), "mine");
    let before = project.files();
    project.run("generate").expect(1, &["cannot write", "pack-1.json", "run the command again"]);
    assert_eq!(project.files(), before);
}

/// Starts all the commands before waiting for any.
fn at_once(project: &Project, commands: &[&str]) -> Vec<std::process::Output> {
    let start = |line: &&str| project.command(line).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let runs: Vec<_> = commands.iter().map(start).collect();
    runs.into_iter().map(|run| run.wait_with_output().unwrap()).collect()
}

#[test]
fn runs_at_once_take_turns() {
    let project = Project::small();
    project.replace(PLAN, "presses = 7", "presses = 9");
    let outputs = at_once(&project, &["generate", "verify", "generate", "export --out shipped", "generate"]);
    assert!(outputs.iter().all(|output| output.status.success()));
    assert_eq!(outputs.iter().filter(|output| String::from_utf8_lossy(&output.stdout).contains("Wrote")).count(), 1);
    assert!(at_once(&project, &["accept", "accept"]).iter().all(|output| output.status.success()));
    let outputs = at_once(&project, &["release a", "release b", "release a", "release c"]);
    assert_eq!(outputs.iter().filter(|output| output.status.success()).count(), 3);
    assert_eq!(project.json("contracts/released.json")["games"]["lights-out"]["releases"].as_array().unwrap().len(), 3);
    project.ok("check");
}

/// Runs `job` with each command that prints results, and the status that it should end with.
fn for_each_printer(job: impl Fn(&mut Command, i32)) {
    let project = Project::small();
    project.write("puzzles.txt", PUZZLE.repeat(50));
    project.write("one.txt", PUZZLE);
    project.replace(PLAN, "presses = 7", "presses = 9");
    let on_puzzles = ["solve", "explain", "rate", "quality", "convert"].map(|job| format!("puzzle {job} puzzles.txt"));
    let printing = ["book one.txt --out -", "puzzle render one.txt"].into_iter().filter(|_| cfg!(feature = "print"));
    for failing in ["check", "check --json", "audit puzzles.txt --engine sudoku"] {
        job(&mut project.command(failing), 1);
    }
    let others = [
        "generate",
        "verify",
        "review",
        "accept",
        "show lights-out 1 --line",
        "diff",
        "diff --json",
        "report --out /dev/stdout",
        "protocol",
        "completions zsh",
        "puzzle generate --size 4 --count 4000000000",
    ];
    for line in others.into_iter().chain(printing).chain(on_puzzles.iter().map(String::as_str)) {
        job(&mut project.command(line), 0);
    }
}

#[test]
fn a_closed_pipe_is_no_error_and_keeps_the_exit_status() {
    for_each_printer(|command, status| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Run::of(command.stdout(writer));
        assert!(
            run.status == status && !run.err.contains("error") && !run.err.contains("panic"),
            "{command:?}: {}",
            run.err
        );
    });
}

#[cfg(target_os = "linux")]
#[test]
fn results_that_are_lost_to_a_full_disk_fail_the_command() {
    for_each_printer(|command, _| {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        Run::of(command.stdout(full)).expect(1, &["cannot write", "free some space"]);
    });
}

#[test]
fn the_users_files_are_never_lost() {
    let project = Project::new("lights-out");
    let own = ["packs/lights-out/pack-7.json", "packs/lights-out/notes.md", "goldens/lights-out/mine.snap"];
    project.write(own[0], project.read(PACK_1));
    own[1..].iter().for_each(|file| project.write(file, "mine"));
    project.write(PACK_1, r#"{"my": "levels"}"#);
    project.replace(PLAN, "from = 2026-12-01", "from = 2027-01-01");
    let before = project.files();
    project.ok("generate").expect(0, &["Removed packs/lights-out/daily-2026.json", "a copy is kept"]);
    project.ok("accept");
    let after = project.files();
    assert!(own.iter().chain(&[PLAN, CONTRACT]).all(|file| after[*file] == before[*file]));
    assert_eq!(after[&format!(".levelwright/replaced/{PACK_1}.1")], before[PACK_1]);
}
