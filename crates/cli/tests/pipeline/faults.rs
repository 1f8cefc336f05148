//! Kills, rivals and blocked writes: nothing is lost or half written.

use std::process::Stdio;
use std::time::Duration;

use levelwright::Rng;

use crate::project::{CONTRACT, PACK_1, PLAN, Project};

#[test]
fn after_a_kill_each_file_is_whole_and_the_next_run_mends_the_set() {
    let project = Project::new("lights-out");
    project.replace(PLAN, "2027-06-30", "2027-01-15");
    project.settle();
    let retune = |round: usize| {
        project.replace(PLAN, ["presses = 7", "presses = 9"][round % 2], ["presses = 9", "presses = 7"][round % 2])
    };
    let mut settled = Vec::new();
    for round in 0..2 {
        retune(round);
        project.settle();
        settled.push(project.files());
    }
    let mut rng = Rng::new(1);
    for round in 0..100 {
        retune(round);
        for command in ["generate", "accept"] {
            let mut run = project.command(command).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
            std::thread::sleep(Duration::from_micros(
                rng.below(if command == "accept" { 8_000 } else { 30_000 }).into(),
            ));
            run.kill().unwrap();
            run.wait().unwrap();
            for (path, bytes) in project.files().iter().filter(|(path, _)| !path.contains(".levelwright-tmp-")) {
                let is_whole = settled.iter().any(|files| files.get(path.trim_end_matches(".new")) == Some(bytes));
                assert!(is_whole, "{path} after a kill of {command} in round {round}");
            }
            project.ok("generate");
        }
        project.ok("accept");
        assert_eq!(project.files(), settled[round % 2]);
    }
}

#[test]
fn a_killed_release_leaves_the_lock_as_it_was_or_whole() {
    let project = Project::new("lights-out");
    let mut rng = Rng::new(2);
    for round in 0..20 {
        let mut run = project.command(&format!("release {round}")).stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(rng.below(150).into()));
        run.kill().unwrap();
        run.wait().unwrap();
        project.ok("verify");
    }
    project.ok("release last");
    project.ok("check");
}

#[test]
fn runs_at_once_take_turns() {
    let project = Project::new("lights-out");
    project.replace(PLAN, "presses = 7", "presses = 9");
    let runs: Vec<_> = (0..4)
        .map(|_| project.command("generate").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap())
        .collect();
    let outputs: Vec<_> = runs.into_iter().map(|run| run.wait_with_output().unwrap()).collect();
    assert!(outputs.iter().all(|output| output.status.success()));
    assert_eq!(outputs.iter().filter(|output| String::from_utf8_lossy(&output.stdout).contains("Wrote")).count(), 1);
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

#[cfg(unix)]
#[test]
fn a_write_that_runs_out_of_room_changes_nothing() {
    let project = Project::new("lights-out");
    project.replace(PLAN, "presses = 7", "presses = 9");
    let before = project.files();
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 8; exec \"$0\" generate", env!("CARGO_BIN_EXE_levelwright")]);
    let output = limited.current_dir(project.path("")).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("free some space"));
    assert_eq!((output.status.code(), project.files()), (Some(1), before));
}

#[test]
fn a_closed_pipe_keeps_the_exit_status() {
    let project = Project::new("lights-out");
    project.remove(PACK_1);
    for (command, status) in [("check", 1), ("generate", 0), ("check", 0)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = project.command(command).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(status), &b""[..]));
    }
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
