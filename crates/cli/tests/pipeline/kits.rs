//! The kits that need no SDK, as a maker meets them. `cargo xtask kits` tests the rest.

use crate::project::Project;

#[cfg(unix)]
#[test]
fn the_manuals_game_takes_the_place_of_a_starter() {
    let project = Project::empty();
    project.ok("init --engine javascript --name reach");
    project.write("packs/reach/rules.mjs", &crate::manual::blocks("docs/kits.md", "js")[0]);
    project.replace("packs/reach/plan.toml", "side = 5", "most = 20");
    project.replace("packs/reach/plan.toml", "side = 7", "most = 2000");
    project.settle();
    assert_eq!(project.entries()["1"]["stars"]["par"], 2);
}

#[test]
fn a_name_that_is_no_id_is_refused_before_anything_is_written() {
    let project = Project::empty();
    for name in ["../up", "Ice", "ice.rink"] {
        project.run(&format!("init --name {name}")).expect(2, &["such as my-game"]);
    }
    assert!(project.files().is_empty());
}

#[test]
fn an_exception_is_reported_at_the_makers_line() {
    for (engine, file, line, fault) in [
        ("python", "flood/rules.py", "    step = ", "    print('about to fail'); __import__('json').loads('{')\n"),
        ("javascript", "ice/rules.mjs", "    const row = ", "    console.log('about to fail'); JSON.parse('{');\n"),
    ] {
        let (project, path) = (Project::new(engine), format!("packs/{file}"));
        let number = project.read(&path).lines().position(|it| it.starts_with(line)).unwrap() + 1;
        project.replace(&path, line, &format!("{fault}{line}"));
        let place = format!("{}:{number}: ", file.split_once('/').unwrap().1);
        project.run("generate").expect(1, &[&place, "about to fail"]);
    }
}

#[test]
fn a_state_that_json_would_change_is_refused_with_the_fix() {
    let project = Project::new("python");
    project.write("board.jsonl", r#"{"board":1}"#);
    let python = "from levelwright_kit import serve\nserve(lambda _: [(0, 1)], list, max, lambda _: 'playing')";
    project.write("packs/flood/rules.py", python);
    project.run("audit board.jsonl -- python3 packs/flood/rules.py").expect(1, &["tuples", "state_from_json"]);

    let javascript = "import { serve } from './kit.mjs';
        serve({ start: () => ({ walls: new Set() }), moves: () => [], apply: () => null, outcome: () => 'playing' });";
    project.write("kit.mjs", include_str!("../../../../kits/javascript/levelwright-kit.mjs"));
    project.write("rules.mjs", javascript);
    project.run("audit board.jsonl -- node rules.mjs").expect(1, &["JSON loses a Set", "stateFromJson"]);
}

#[test]
fn an_export_has_the_loaders_that_were_asked_for() {
    let project = Project::new("lights-out");
    let loaders = |flags: &str| {
        project.ok(&format!("export --out out {flags}"));
        ["levelwright.ts", "Levelwright.cs", "levelwright.dart"].map(|name| project.path("out").join(name).exists())
    };
    assert_eq!(loaders(""), [true, false, false]);
    assert_eq!(loaders("--loader C#"), [false, true, false]);
    assert_eq!(loaders("--loader dart,typescript --loader dart"), [true, false, true]);
    project.run("export --out out --loader gdscript").expect(2, &["typescript, csharp, dart"]);
}

#[cfg(unix)]
#[test]
fn rules_that_crash_on_a_missing_knob_are_not_started_again_for_each_committed_level() {
    let project = Project::empty();
    project.ok("init --engine javascript --name reach");
    let count_starts = "(await import('node:fs')).appendFileSync('starts.log', 'x');\n";
    project.write("packs/reach/rules.mjs", count_starts.to_owned() + &crate::manual::blocks("docs/kits.md", "js")[0]);
    project.run("generate --jobs 1").expect(1, &["cannot draw a number below undefined"]);
    let starts = project.read("packs/reach/starts.log").len();
    assert!(starts < 10, "the rules were started {starts} times");
}
