//! Frozen samples of what a release stored and printed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde_json::Value;

use crate::project::{Project, files_in};

/// A folder in `tests/`.
pub(crate) struct Sample(pub(crate) &'static str);

impl Sample {
    pub(crate) fn files(&self) -> BTreeMap<String, Vec<u8>> {
        files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(self.0))
    }

    /// A throwaway copy.
    pub(crate) fn project(&self) -> Project {
        let project = Project::empty();
        for (path, bytes) in self.files() {
            project.write(&path, bytes);
        }
        project
    }

    #[track_caller]
    pub(crate) fn assert_matches(&self, project: &Project) {
        let (mut files, samples) = (project.files(), self.files());
        // Schemas describe the release at hand.
        files.retain(|path, _| !path.ends_with(".schema.json"));
        let changed: Vec<_> =
            files.keys().chain(samples.keys()).filter(|it| files.get(*it) != samples.get(*it)).collect();
        assert!(changed.is_empty(), "{changed:?}");
    }
}

/// The games' files in `export/`, and what its manifest says of them. The loader and its vectors may change.
pub(crate) fn exported(project: &Project) -> (BTreeMap<String, Vec<u8>>, Value) {
    let mut files = files_in(&project.path("export"));
    files.retain(|path, _| path.contains('/'));
    (files, project.json("export/manifest.json")["games"].clone())
}

/// A line for each field that a command prints with `--json`.
pub(crate) fn json_fields(project: &Project, command: &str) -> BTreeSet<String> {
    let mut fields = BTreeSet::new();
    for line in project.shell(&format!("levelwright --today {} {command} --json", project.today)).out.lines() {
        add_fields(&serde_json::from_str(line).unwrap(), "", &mut fields);
    }
    assert!(!fields.is_empty(), "{command}");
    fields
}

/// Each key of `value` with its type. Boards are the game's own, and maps of counts have no fixed keys.
fn add_fields(value: &Value, path: &str, fields: &mut BTreeSet<String>) {
    let kind = match value {
        _ if [".board", ".puzzle", ".rejections"].iter().any(|key| path.ends_with(key)) => "…",
        Value::Object(members) => {
            return members.iter().for_each(|(key, member)| add_fields(member, &format!("{path}.{key}"), fields));
        }
        Value::Array(items) if !items.is_empty() => {
            return items.iter().for_each(|item| add_fields(item, &format!("{path}[]"), fields));
        }
        Value::Array(_) => "[]",
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
    };
    fields.insert(format!("  {path}: {kind}\n"));
}
