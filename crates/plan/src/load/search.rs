//! Reads a plan's limits on search, its `[search]` table, and the fingerprint of its rules.

use levelwright_engine::{Limits, level_id};
use serde_json::{Value, json};

use super::Mistakes;
use super::plan::Draft;
use super::rules_files::{digest, matching};
use crate::Files;
use crate::game::{EngineChoice, SearchSettings};

pub(super) fn limits(draft: &Draft, mistakes: &mut Mistakes) -> Limits {
    let plan = draft.file;
    let mut limits = plan.max_nodes.map_or_else(Limits::default, Limits::of_nodes);
    limits.max_states = plan.max_states;
    let Some(search) = &plan.search else { return limits };
    limits.prove_nodes = search.prove_nodes.unwrap_or(limits.prove_nodes);
    if let Some(size) = &search.max_memory {
        match memory_size(&size.as_str().map_or_else(|| size.to_string(), str::to_owned)) {
            Ok(bytes) => limits.max_memory = bytes,
            Err(cause) => {
                mistakes.add(
                    "/search/max_memory",
                    format!("`max_memory`: {cause}"),
                    "write it as \"512 MiB\" or \"2 GB\"",
                );
            }
        }
    }
    limits
}

/// The bytes that a size such as `512 MiB` stands for.
pub fn memory_size(text: &str) -> Result<u64, String> {
    let size: bytesize::ByteSize = text.trim().parse().map_err(|_| format!("`{text}` is no size, such as 512 MiB"))?;
    if size.as_u64() < 1 << 20 && text.trim().parse::<f64>().is_ok() {
        return Err(format!("`{text}` has no unit, such as MiB or GB"));
    }
    if size.as_u64() == 0 { Err(format!("`{text}` leaves a search no room")) } else { Ok(size.as_u64()) }
}

pub(super) fn settings(draft: &Draft, files: &dyn Files, mistakes: &mut Mistakes) -> Option<SearchSettings> {
    let listed = listed_files(draft, files, mistakes);
    let search = draft.file.search.as_ref()?;
    let mut parts: Vec<Value> = Vec::new();
    let mut add_file = |path: &str, pointer: &str| match digest(files, path) {
        Ok(digest) => json!({ "file": digest }),
        Err(cause) => {
            mistakes.add(pointer, format!("cannot read {path}: {cause}"), "list the rules' own files in `rules_files`");
            Value::Null
        }
    };
    for path in listed.iter().flatten() {
        parts.push(add_file(path, "/rules_files"));
    }
    if let Some(build) = &draft.file.build {
        parts.push(json!({"build": build.get(1..)}));
    }
    match &draft.choice {
        EngineChoice::Registered(_) => parts.push(json!({"generator": draft.file.generator})),
        EngineChoice::Command(command) => {
            for (index, word) in command.iter().enumerate() {
                let path = named_file(draft, files, word, index == 0);
                match (path, &listed) {
                    (Some(path), None) => parts.push(add_file(&path, "/command")),
                    // An argument may change the rules. The program's name differs between machines.
                    (None, _) if index > 0 => parts.push(json!(word)),
                    _ => {}
                }
            }
        }
    }
    Some(SearchSettings {
        require: search.require,
        learns: search.learn.unwrap_or(true),
        rules: level_id(&parts.into()),
        rules_files: listed.unwrap_or_default(),
    })
}

/// The files that `rules_files` matches, if the plan has it.
fn listed_files(draft: &Draft, files: &dyn Files, mistakes: &mut Mistakes) -> Option<Vec<String>> {
    let mut paths = Vec::new();
    for (index, pattern) in draft.file.rules_files.as_ref()?.iter().enumerate() {
        match matching(files, &draft.paths.folder, pattern) {
            Ok(found) => paths.extend(found),
            Err(cause) => {
                let fix = "give a file, a folder or a pattern such as `src/**/*.cs`, from the plan's folder";
                mistakes.add(&format!("/rules_files/{index}"), format!("`{pattern}` {cause}"), fix);
            }
        }
    }
    paths.sort();
    paths.dedup();
    Some(paths)
}

/// The file that a word of the command names. An installed program, such as `/usr/bin/python3`, is not the rules.
pub(super) fn named_file(draft: &Draft, files: &dyn Files, word: &str, is_program: bool) -> Option<String> {
    let is_absolute = std::path::Path::new(word).is_absolute();
    // What a build makes is missing from a fresh clone, and differs between compilers.
    if (is_absolute && is_program) || draft.file.build.is_some() {
        return None;
    }
    let path = if is_absolute { word.to_owned() } else { draft.paths.file(&word.replace('\\', "/")) };
    if files.is_file(&path) { Some(path) } else { None }
}
