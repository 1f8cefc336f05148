//! The cache of finished searches: what it saves, and that it never changes an answer.

use crate::project::{CACHE, PLAN, Project, Run};

const WALK_PLAN: &str = "packs/walk/plan.toml";
const LISTED: &str = "rules_files = [\"*.py\"]";
/// Reads the steps from a file that `command` does not name.
const STEPS_FROM_A_FILE: &str = "STEPS = json.load(open('steps.json'))";

/// The positions that a command expands.
#[track_caller]
fn work(project: &Project, line: &str) -> usize {
    project.calls("expand");
    project.ok(line);
    project.calls("expand")
}

fn pars(project: &Project) -> Vec<u64> {
    project.entries().values().map(|entry| entry["stars"]["par"].as_u64().unwrap()).collect()
}

#[test]
fn a_second_run_makes_no_board_and_searches_none() {
    let project = Project::counted_walk(4, "", LISTED);
    assert!(work(&project, "generate") > 0 && project.calls("create") > 0);
    project.ok("accept");
    let (entries, cache) = (project.entries(), project.cache());
    for line in ["diff", "generate"] {
        assert_eq!((work(&project, line), project.calls("create")), (0, 0), "{line}");
    }
    assert_eq!(work(&project, "check"), 0);
    assert!(project.entries() == entries && project.cache() == cache);
}

#[test]
fn learning_is_cached_too_and_gives_the_same_bytes() {
    let project = Project::counted_walk(3, "", "[search]");
    assert!(work(&project, "generate") > 0);
    let cold = project.read("packs/walk/proofs.json");
    assert_eq!(work(&project, "generate --fresh"), 0);
    assert_eq!(project.read("packs/walk/proofs.json"), cold);
}

#[test]
fn some_runs_never_use_it() {
    let project = Project::counted_walk(2, "", "[search]\nlearn = false");
    assert!(work(&project, "generate --no-cache") > 0 && !project.path(".levelwright").exists());
    project.ok("generate --fresh");
    project.ok("accept");
    let cache = project.cache();
    for line in ["generate --fresh --no-cache", "check --deep", "release 1"] {
        assert!(work(&project, line) > 0 && project.cache() == cache, "{line}");
    }
    let unlisted = Project::counted_walk(2, "", "");
    unlisted.ok("generate");
    assert!(work(&unlisted, "generate") > 0 && !unlisted.path(".levelwright").exists());
}

#[test]
fn a_change_to_the_rules_or_the_budget_is_a_miss() {
    let project = Project::counted_walk(2, STEPS_FROM_A_FILE, "rules_files = [\"steps.json\"]");
    project.write("packs/walk/steps.json", "[1]");
    project.ok("generate");
    let slow = pars(&project);
    // The old lines still win after each of these edits, so only the key can tell.
    project.write("packs/walk/steps.json", "[1, 2]");
    project.ok("generate");
    assert_eq!(pars(&project), slow.iter().map(|par| par.div_ceil(2)).collect::<Vec<_>>());
    project.replace("packs/walk/walk.py", "open('steps.json'))", "open('steps.json')) + [3]");
    project.ok("generate");
    assert_eq!(pars(&project), slow.iter().map(|par| par.div_ceil(3)).collect::<Vec<_>>());
    project.replace(WALK_PLAN, "rules_files", "max_nodes = 2\nrules_files");
    project.run("generate").expect(1, &["over budget"]);
}

#[test]
fn a_cached_line_that_no_longer_wins_is_searched_again() {
    let project = Project::counted_walk(2, STEPS_FROM_A_FILE, "[search]\nlearn = false");
    project.write("packs/walk/steps.json", "[1, 2, 3]");
    project.ok("generate");
    let before = project.entries();
    project.write("packs/walk/steps.json", "[1]");
    assert!(!project.ok("generate --fresh").err.contains("does not replay"));
    for (place, entry) in project.entries() {
        assert_eq!((&entry["board"], &entry["stars"]["par"]), (&before[&place]["board"], &entry["board"]["goal"]));
    }
}

#[test]
fn the_determinism_rule_asks_the_game_and_not_the_cache() {
    let fickle = "import os\ndef create(seed, difficulty, tuning):\n \
        return {'goal': 6, 'name': os.getpid() if os.path.exists('fickle') else seed}";
    let project = Project::walk(2, fickle, LISTED);
    project.settle();
    project.write("packs/walk/fickle", "");
    project.finds("determinism", WALK_PLAN, "");
}

#[cfg(unix)]
#[test]
fn another_executable_takes_none_of_the_answers() {
    let project = Project::counted_walk(2, "", LISTED);
    project.ok("generate");
    project.calls("expand");
    project.shell("cp \"$(command -v levelwright)\" copy; ./copy generate").expect(0, &[]);
    assert_eq!(project.calls("expand"), 0);
    project.shell("echo edited >> copy; ./copy generate").expect(0, &[]);
    assert!(project.calls("expand") > 0);
}

#[test]
fn damage_is_a_miss() {
    let project = Project::small();
    // What `init` left has days that this calendar does not ask for.
    project.clear_cache();
    project.ok("generate");
    let files = project.files();
    let damages: [fn(Vec<u8>) -> Vec<u8>; 4] = [
        |log| log[..log.len() / 2].to_vec(),
        |log| String::from_utf8(log).unwrap().replace("\"r1c", "\"r2c").replace("#.", ".#").into_bytes(),
        |log| log.iter().map(|byte| !byte).collect(),
        |_| Vec::new(),
    ];
    for damage in damages {
        for (name, log) in project.cache() {
            project.write(&format!("{CACHE}/{name}"), damage(log));
        }
        let damaged = project.cache();
        project.ok("generate");
        assert!(project.files() == files);
        assert!(project.cache().len() > damaged.len());
    }
}

#[cfg(unix)]
#[test]
fn a_cache_that_cannot_be_written_fails_only_a_shard() {
    let project = Project::small();
    project.clear_cache();
    let on_a_full_disk = |line: &str| project.shell(&format!("trap '' XFSZ; ulimit -f 0; levelwright {line}"));
    on_a_full_disk("generate").expect(0, &["Every file is up to date"]);
    on_a_full_disk("generate --shard 1/2").expect(1, &["cannot write", "free some space"]);
    project.clear_cache();
    project.write(CACHE, "in the way");
    project.replace(PLAN, "presses = 7", "presses = 9");
    project.settle();
    assert_eq!(project.read(CACHE), "in the way");
}

#[cfg(unix)]
#[test]
fn git_ignores_it_whatever_the_project_ignores() {
    let project = Project::small();
    project.remove(".gitignore");
    let status = project.shell("git init -q; git status --porcelain --untracked-files=all").expect(0, &[PLAN]);
    assert!(!project.cache().is_empty() && !status.out.contains(".levelwright"), "{}", status.out);
}

#[test]
fn runs_at_once_share_it() {
    let project = Project::small();
    project.clear_cache();
    std::thread::scope(|scope| {
        for line in ["check", "generate --shard 1/2", "generate --shard 2/2", "check"] {
            let mut command = project.command(line);
            scope.spawn(move || Run::of(&mut command).expect(0, &[]));
        }
    });
    let cache = project.cache();
    project.ok("generate").expect(0, &["Every file is up to date"]);
    assert!(project.cache() == cache);
}

#[cfg(unix)]
#[test]
fn a_killed_run_goes_on_from_where_it_was() {
    let killer = "import os\ncounted = expand\ndef expand(states):\n \
        if os.path.exists('limit') and os.path.getsize('expand.calls') >= int(open('limit').read()):\n  \
        os.kill(os.getppid(), 9)\n  sys.exit()\n return counted(states)";
    let [plain, killed] = [(); 2].map(|()| Project::counted_walk(20, killer, "[search]"));
    let whole = work(&plain, "generate --jobs 1");
    killed.write("packs/walk/expand.calls", "");
    killed.write("packs/walk/limit", (whole * 7 / 10).to_string());
    killed.run("generate --jobs 1").expect(-1, &[]);
    killed.remove("packs/walk/limit");
    let rest = work(&killed, "generate --jobs 1");
    assert!(rest > 0 && rest * 10 < whole * 4, "{rest} of {whole}");
    killed.calls("create");
    plain.calls("create");
    assert!(killed.files() == plain.files());
}
