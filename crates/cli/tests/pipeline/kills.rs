//! Kills at random moments: each file is whole, old or new, and the next run mends the set.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Stdio;
use std::time::Duration;

use levelwright::Rng;

use crate::project::{CACHE, PLAN, Project};

type Files = BTreeMap<String, Vec<u8>>;

const LOCK: &str = "contracts/released.json";

/// Kills the command within 130 ms. Each doubling from 1 ms is as likely as the next, to suit any machine's speed.
fn kill(project: &Project, line: &str, rng: &mut Rng) {
    let mut run = project.command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let least = 1000 << rng.below(7);
    let ticks = (least + rng.below(least)) / 250;
    for _ in 0..ticks {
        if run.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_micros(200));
        }
    }
    run.kill().unwrap();
    run.wait().unwrap();
}

#[track_caller]
fn assert_each_file_is_from(states: &[Files], project: &Project) {
    for (path, bytes) in project.files().iter().filter(|(path, _)| !path.contains(".levelwright-tmp-")) {
        let is_whole = states.iter().any(|files| files.get(path.trim_end_matches(".new")) == Some(bytes));
        assert!(is_whole, "{path} is neither old nor new");
    }
}

fn retune(project: &Project, round: usize) {
    let presses = ["presses = 7", "presses = 9"];
    project.replace(PLAN, presses[round % 2], presses[1 - round % 2]);
}

/// The project's files after `commands`, under each of the two tunings.
fn both_states(project: &Project, commands: &[&str]) -> [Files; 2] {
    [0, 1].map(|round| {
        retune(project, round);
        commands.iter().for_each(|command| drop(project.ok(command)));
        project.files()
    })
}

#[test]
fn two_hundred_of_generate_and_accept() {
    let (project, mut rng) = (Project::small(), Rng::new(1));
    let settled = both_states(&project, &["generate", "accept", "check"]);
    for round in 0..100 {
        retune(&project, round);
        for command in ["generate", "accept"] {
            kill(&project, command, &mut rng);
            assert_each_file_is_from(&settled, &project);
            project.ok("generate");
        }
        project.ok("accept");
        assert!(project.files() == settled[round % 2]);
    }
}

/// The cache's whole lines.
fn entries(project: &Project) -> BTreeSet<Vec<u8>> {
    let logs = project.cache();
    let lines = logs.values().flat_map(|log| log.split_inclusive(|&byte| byte == b'\n'));
    lines.filter(|line| line.ends_with(b"\n")).map(<[u8]>::to_vec).collect()
}

/// Each kill waits for the cache to reach a random size, so it falls while the cache is being written.
#[test]
fn two_hundred_while_the_cache_is_written() {
    let (project, mut rng) = (Project::small(), Rng::new(5));
    project.clear_cache();
    project.ok("generate --jobs 1");
    let (files, whole) = (project.files(), entries(&project));
    let full_size: usize = whole.iter().map(Vec::len).sum();
    let size = || {
        let logs = std::fs::read_dir(project.path(CACHE)).into_iter().flatten().flatten();
        logs.filter_map(|log| log.metadata().ok()).map(|metadata| metadata.len()).sum::<u64>()
    };
    for _ in 0..100 {
        project.clear_cache();
        let mut enough = 0;
        for line in ["generate --jobs 1 --shard 1/2", "generate --jobs 1"] {
            enough += u64::from(1 + rng.below(full_size as u32 / 2));
            let mut run = project.command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
            while size() < enough && run.try_wait().unwrap().is_none() {
                std::thread::sleep(Duration::from_micros(100));
            }
            run.kill().unwrap();
            run.wait().unwrap();
            assert!(project.files() == files);
        }
        project.ok("generate --jobs 1").expect(0, &["Every file is up to date"]);
        let lines: usize = project.cache().values().map(|log| log.iter().filter(|&&byte| byte == b'\n').count()).sum();
        assert!(entries(&project).is_superset(&whole), "an entry is torn or wrong");
        assert_eq!(lines, entries(&project).len(), "finished work was done again");
    }
}

#[test]
fn two_hundred_of_release() {
    let (project, mut rng) = (Project::small(), Rng::new(2));
    let states = ["release 1", "release 2"].map(|release| {
        project.ok(release);
        project.files()
    });
    for _ in 0..200 {
        project.write(LOCK, &states[0][LOCK]);
        kill(&project, "release 2", &mut rng);
        assert_each_file_is_from(&states, &project);
        if project.read(LOCK).as_bytes() == states[0][LOCK] {
            project.ok("release 2");
        }
        assert!(project.files() == states[1]);
    }
}

#[test]
fn of_export_and_report() {
    let (project, mut rng) = (Project::small(), Rng::new(3));
    let (export, report) = ("export --out shipped", "report --runs 1");
    let states = both_states(&project, &["generate", "accept", export, report]);
    for round in 0..20 {
        retune(&project, round);
        project.settle();
        for command in [export, report] {
            kill(&project, command, &mut rng);
            assert_each_file_is_from(&states, &project);
            project.ok(command);
        }
        // No run owns the report's folder, so none clears it.
        let mut files = project.files();
        files.retain(|path, _| !path.starts_with(".levelwright-tmp-"));
        assert!(files == states[round % 2]);
    }
}

#[test]
fn of_init() {
    let (started, mut rng) = ([Project::new("lights-out").files()], Rng::new(4));
    for _ in 0..20 {
        let project = Project::empty();
        kill(&project, "init", &mut rng);
        assert_each_file_is_from(&started, &project);
        let again = project.run("init");
        assert!(again.status == 0 || again.err.contains("already there"), "{}", again.err);
        project.ok("check");
    }
}
