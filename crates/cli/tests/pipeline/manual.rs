//! The manual's commands, read from its Markdown and run.
#![cfg(unix)]

use std::path::{Path, PathBuf};

use crate::project::{CONTRACT, PLAN, Project, files_in};

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn page(path: &str) -> String {
    std::fs::read_to_string(repository().join(path)).unwrap()
}

/// The pages at the top and every page under `docs/`, by path.
fn pages() -> Vec<(String, String)> {
    let docs = files_in(&repository().join("docs")).into_keys().filter(|name| name.ends_with(".md"));
    docs.map(|name| format!("docs/{name}"))
        .chain(["README.md", "CHANGELOG.md", "CONTRIBUTING.md"].map(str::to_owned))
        .map(|path| (path.clone(), page(&path)))
        .collect()
}

pub(crate) fn blocks(path: &str, language: &str) -> Vec<String> {
    let opening = format!("{language}\n");
    page(path).split("```").skip(1).step_by(2).filter_map(|it| it.strip_prefix(&opening)).map(str::to_owned).collect()
}

#[test]
fn the_readme_starts_a_project_that_passes() {
    // A test cannot rebuild the repository that it runs in, so `cargo` only shows what it was asked.
    let cargo = r#"cargo() { echo "cargo $*"; }"#;
    let project = Project::empty();
    let [start, make, repository]: &[String; 3] = &blocks("README.md", "sh").try_into().unwrap();
    let first = project.shell(&format!("{cargo}\n{start}{repository}")).expect(0, &[]);
    project.write("my-levels/packs/my-game/rules.mjs", &blocks("README.md", "js")[0]);
    project.shell(&format!("cd my-levels\n{make}")).expect(0, &["RESULT: PASS", "Replayed 222 levels with no search"]);
    assert!(project.read("my-levels/report.html").contains("my-game"));
    let asked: Vec<&str> = first.out.lines().filter_map(|line| line.strip_prefix("cargo ")).collect();
    assert_eq!(asked, ["install --locked --path crates/cli", "xtask generate", "xtask test"]);
    assert!(page("crates/cli/Cargo.toml").contains("name = \"levelwright\"") && page(".ci/run").contains("xtask test"));
}

#[test]
fn the_first_plan_can_be_followed_to_its_end() {
    const PAGE: &str = "docs/first-plan.md";
    let [start, retune, review, extend]: &[String; 4] = &blocks(PAGE, "sh").try_into().unwrap();
    let [row, pack]: &[String; 2] = &blocks(PAGE, "toml").try_into().unwrap();
    let (project, within) = (Project::empty(), |file: &str| format!("my-levels/{file}"));
    let git = "git() { command git -c user.name=Test -c user.email=test@example.com -c commit.gpgsign=false \"$@\"; }";
    let step = |script: &str| project.shell(&format!("{git}\ncd my-levels\n{script}"));
    project.shell(start).expect(0, &[]);
    step("git init -q; git add .; git commit -qm Start; git branch start").expect(0, &[]);

    let as_it_was = |line: &str| match line.split_once("# was ") {
        Some((setting, was)) => format!("{} = {was}\n", setting.split(' ').next().unwrap()),
        None => format!("{line}\n"),
    };
    project.replace(&within(PLAN), &row.lines().map(as_it_was).collect::<String>(), row);
    step(retune).expect(0, &["2 goldens pending", "level 6", "line ("]);
    step(review).expect(0, &["Accepted", "RESULT: PASS"]);

    project.edit(&within(CONTRACT), |contract| contract["games"][0]["packCount"] = 3.into());
    project
        .edit(&within("packs/lights-out/names/en.json"), |names| names["lights-out.pack-name.3"] = "Midnight".into());
    project.append(&within(PLAN), pack);
    step(extend).expect(0, &["15 levels in 3 packs", "RESULT: PASS"]);
    step("git diff --exit-code packs/*/pack-*.json; levelwright check --since start").expect(0, &["RESULT: PASS"]);
}

#[test]
fn every_flag_of_every_command_is_in_the_manual() {
    let manual: String = pages().into_iter().map(|(_, text)| text).collect();
    let commands = page("crates/cli/src/snapshots/levelwright__args__tests__commands_and_flags.snap");
    let flags: Vec<&str> = commands.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    let words: Vec<&str> = manual.split(|it: char| !it.is_ascii_alphanumeric() && it != '-').collect();
    let missing: Vec<_> = flags.iter().filter(|flag| flag.starts_with("--") && !words.contains(flag)).collect();
    assert!(flags.len() > 50 && missing.is_empty(), "{missing:?}");
}

#[test]
fn every_link_leads_somewhere() {
    let anchor = |heading: &str| {
        heading.trim().to_lowercase().replace(' ', "-").replace(|it: char| !it.is_alphanumeric() && it != '-', "")
    };
    let mut broken = Vec::new();
    for (path, text) in pages() {
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains("://")) {
            let (file, place) = link.split_once('#').unwrap_or((link, ""));
            let target = repository().join(&path);
            let target = if file.is_empty() { target } else { target.with_file_name(file) };
            let has_place = || {
                let text = std::fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line.trim_start_matches('#')) == place)
            };
            if !target.exists() || !(place.is_empty() || has_place()) {
                broken.push(format!("{path}: {link}"));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:?}");
}

#[test]
fn each_example_that_echoes_a_puzzle_prints_what_it_shows() {
    let sessions: String = pages().iter().flat_map(|(path, _)| blocks(path, "console")).collect();
    let examples: Vec<_> =
        sessions.split("$ ").filter(|it| it.starts_with("echo")).filter_map(|it| it.split_once('\n')).collect();
    assert!(examples.len() >= 3);
    for (command, shown) in examples {
        Project::empty().shell(command).expect(0, &[shown]);
    }
}

#[test]
fn every_check_rule_is_in_the_manual() {
    let schema = Project::new("lights-out").json("contracts/plan.schema.json");
    let (rules, page) = (schema["$defs"]["Rule"]["enum"].as_array().unwrap(), page("docs/check-rules.md"));
    let missing: Vec<_> =
        rules.iter().filter(|rule| !page.contains(&format!("`{}`", rule.as_str().unwrap()))).collect();
    assert!(rules.len() > 30 && missing.is_empty(), "{missing:?}");
}
