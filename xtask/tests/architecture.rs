//! The crates keep to the table in `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// Each crate of the table, and those that it may use.
fn allowed() -> BTreeMap<String, BTreeSet<String>> {
    let page = std::fs::read_to_string(repository().join("docs/architecture.md")).unwrap();
    let names = |cell: &str| -> BTreeSet<String> {
        cell.split(',').map(|name| name.trim().replace('`', "")).filter(|name| !name.is_empty()).collect()
    };
    let rows = page.lines().filter(|line| line.starts_with("| `")).map(|row| row.split('|').collect::<Vec<_>>());
    rows.flat_map(|row| names(row[1]).into_iter().map(move |name| (name, names(row[3])))).collect()
}

fn short(package: &Value) -> String {
    let name = package["name"].as_str().unwrap();
    if name == "levelwright" { "cli" } else { name.trim_start_matches("levelwright-") }.to_owned()
}

/// The folder under `crates/` that holds this path. The parts of `web` are packages inside its folder,
/// and `kits` stands beside `crates/`.
fn row_of(path: &Value) -> String {
    let is_a_crate =
        |folder: &&Path| folder.ends_with("kits") || folder.parent().is_some_and(|parent| parent.ends_with("crates"));
    let folder = Path::new(path.as_str().unwrap()).ancestors().find(is_a_crate).unwrap();
    folder.file_name().unwrap().display().to_string()
}

#[test]
fn each_crate_uses_only_what_the_table_allows() {
    let mut metadata = Command::new(env!("CARGO"));
    metadata.args(["metadata", "--no-deps", "--offline", "--format-version=1"]).current_dir(repository());
    let metadata: Value = serde_json::from_slice(&metadata.output().unwrap().stdout).unwrap();
    let (packages, allowed) = (metadata["packages"].as_array().unwrap(), allowed());
    let is_published = |name: &str| packages.iter().any(|it| short(it) == name && it["publish"].is_null());
    let crates = format!("{}/crates", metadata["workspace_root"].as_str().unwrap());
    let in_crates = |package: &&Value| package["manifest_path"].as_str().unwrap().starts_with(&crates);
    assert!(packages.iter().filter(in_crates).count() >= 9);
    for package in packages.iter().filter(in_crates) {
        let name = short(package);
        let row = row_of(&package["manifest_path"]);
        for used in package["dependencies"].as_array().unwrap().iter().filter(|it| it["path"].is_string()) {
            let used_row = row_of(&used["path"]);
            assert!(used_row == row || allowed[&row].contains(&used_row), "{name} uses {}", short(used));
            let can_be_packaged = is_published(&short(used)) && used["req"].as_str().unwrap().starts_with('=');
            assert!(!is_published(&name) || can_be_packaged, "{name} needs {} published, at one version", short(used));
        }
    }
}

#[test]
fn only_the_command_line_touches_the_outside_world() {
    let libraries = ["engine", "solver", "plan", "tune", "grid", "formats", "render", "games"];
    let mut paths: Vec<PathBuf> = libraries.map(|name| repository().join("crates").join(name).join("src")).into();
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        let source = std::fs::read_to_string(&path).unwrap();
        let shipped = source.split("#[cfg(test)]").next().unwrap();
        for word in
            ["std::fs", "std::io", "std::net", "std::env", "std::process", "std::thread", "std::time", "println!"]
        {
            assert!(!shipped.contains(word), "{} uses {word}", path.display());
        }
    }
}

/// Otherwise every file of the command line depends on every other, through the list of commands.
#[test]
fn what_every_command_stands_on_knows_no_command() {
    let base =
        ["cache/mod", "context", "failure", "folder", "global", "in_use", "printable", "terminal/mod", "transaction"];
    let known: Vec<&str> = base.iter().map(|file| file.trim_end_matches("/mod")).chain(["adapter"]).collect();
    for file in base {
        let source = std::fs::read_to_string(repository().join(format!("crates/cli/src/{file}.rs"))).unwrap();
        for path in source.split("crate::").skip(1) {
            let module = path.split([':', ';']).next().unwrap();
            assert!(known.contains(&module), "{file}.rs uses {module}");
        }
    }
}
