//! Plans with a `build`.

use std::process::Stdio;

use crate::project::{Project, eventually};

const PLAN: &str = "packs/walk/plan.toml";
const BUILD: &str = r#"build = ["python3", "compile.py"]"#;
const COMPILER: &str = r#"
open("build.calls", "a").write(".")
source = open("walk.py").read()
compile(source, "walk.py", "exec")
open("walk.out", "w").write(source)
"#;

fn compiled() -> Project {
    let project = Project::walk(6, "", &format!("{BUILD}\nrules_files = ['walk.py']\n[search]\nlearn = false\n"));
    project.replace(PLAN, r#""walk.py""#, r#""walk.out""#);
    project.write("packs/walk/compile.py", COMPILER);
    project
}

#[test]
fn a_game_is_built_once_for_all_jobs_and_what_is_built_is_not_its_rules() {
    let project = compiled();
    project.ok("generate --jobs 4");
    assert_eq!(project.calls("build"), 1);
    project.ok("accept");
    std::fs::remove_file(project.path("packs/walk/walk.out")).unwrap();
    for _as_cloned_and_as_built in 0..2 {
        project.ok("check --no-cache").expect(0, &["Replayed 6 levels with no search"]);
        assert_eq!(project.calls("build"), 1);
    }
}

#[test]
fn a_failed_build_shows_the_compilers_words_and_the_old_program_is_not_run() {
    let project = compiled();
    project.settle();
    project.calls("build");
    project.set_rules("def broken(:");
    project.run("check --jobs 4").expect(1, &["the build `python3 compile.py` failed", "SyntaxError"]);
    assert_eq!(project.calls("build"), 1);
    project.write("packs/walk/compile.py", "print('error CS1002: ; expected'); exit(3)");
    project.run("generate").expect(1, &["error CS1002: ; expected"]);
    project.replace(PLAN, BUILD, "build = ['no-such-compiler']");
    project.run("generate").expect(1, &["did not start", "install `no-such-compiler`"]);
}

#[test]
fn a_build_needs_a_program_and_its_sources() {
    let project = compiled();
    project.replace(PLAN, "rules_files = ['walk.py']", "");
    project.run("generate").expect(2, &["has `build` and no `rules_files`"]);
    project.replace(PLAN, BUILD, "build = []");
    project.run("generate").expect(2, &["`build` needs a program"]);
}

#[test]
fn watch_builds_again_after_an_edit_and_not_after_a_build() {
    let (project, logs) = (compiled(), Project::empty());
    let log = std::fs::File::create(logs.path("log")).unwrap();
    let mut watch =
        project.command("watch").stdout(log.try_clone().unwrap()).stderr(log).stdin(Stdio::null()).spawn().unwrap();
    let rounds = || logs.read("log").matches("Watching").count();
    eventually(|| rounds() >= 1);
    // Time for a round that should not come.
    std::thread::sleep(std::time::Duration::from_millis(500));
    let after_the_first_build = rounds();
    project.set_rules("def create(seed, difficulty, tuning): return {'goal': 60 + seed % 30, 'new': True}");
    eventually(|| logs.read("log").contains("\"new\":true"));
    watch.kill().unwrap();
    watch.wait().unwrap();
    assert_eq!(after_the_first_build, 1);
}
