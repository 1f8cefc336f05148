//! Finds and hashes the files that a game's rules depend on.

use glob::Pattern;
use sha2::{Digest, Sha256};

use crate::{Files, is_generated_name};

const MOST_FILES: usize = 10_000;
const MOST_NAMES_TRIED: usize = 200_000;
const MAX_FILE_BYTES: u64 = 256 << 20;
/// Folders that tools fill, and that differ between clones. A wildcard does not enter them.
const BUILT_FOLDERS: [&str; 5] = ["node_modules/", "__pycache__/", "target/", "bin/", "obj/"];

/// The files that `pattern` matches from `folder`. An `Err` follows the pattern in a message.
pub(super) fn matching(files: &dyn Files, folder: &str, pattern: &str) -> Result<Vec<String>, String> {
    let pattern = pattern.trim().replace('\\', "/");
    let start = if pattern.starts_with('/') { "" } else { folder };
    let parts: Vec<&str> = pattern.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
    let mut walk = Walk { files, plan_folder: folder, found: Vec::new(), names_tried: 0 };
    walk.descend(start, &parts)?;
    if walk.found.is_empty() { Err("matches no file".to_owned()) } else { Ok(walk.found) }
}

struct Walk<'a> {
    files: &'a dyn Files,
    plan_folder: &'a str,
    found: Vec<String>,
    names_tried: usize,
}

impl Walk<'_> {
    fn descend(&mut self, path: &str, parts: &[&str]) -> Result<(), String> {
        let Some((&part, rest)) = parts.split_first() else {
            if self.files.is_file(path) {
                return self.add(path);
            }
            return self.descend(path, &["**", "*"]);
        };
        if Pattern::escape(part) == part {
            return self.descend(&format!("{path}/{part}"), rest);
        }
        if part == "**" {
            self.descend(path, rest)?;
        }
        let pattern = Pattern::new(part).map_err(|error| format!("is no pattern: {}", error.msg))?;
        for name in self.files.list(path).into_iter().filter(|name| !BUILT_FOLDERS.contains(&name.as_str())) {
            self.names_tried += 1;
            if self.names_tried > MOST_NAMES_TRIED {
                return Err(format!("leads through more than {MOST_NAMES_TRIED} names"));
            }
            match (name.strip_suffix('/'), rest) {
                (Some(folder), _) if part == "**" => self.descend(&format!("{path}/{folder}"), parts)?,
                (Some(folder), [_, ..]) if pattern.matches(folder) => {
                    self.descend(&format!("{path}/{folder}"), rest)?
                }
                (None, []) if part != "**" && pattern.matches(&name) => self.add(&format!("{path}/{name}"))?,
                _ => {}
            }
        }
        Ok(())
    }

    /// The plan, its names and what it makes are no rules: with them, each `generate` would outdate itself.
    fn add(&mut self, path: &str) -> Result<(), String> {
        let own_name = path.strip_prefix(self.plan_folder).and_then(|rest| rest.strip_prefix('/'));
        if !own_name.is_some_and(|name| name == "plan.toml" || name.starts_with("names/") || is_generated_name(name)) {
            self.found.push(path.to_owned());
        }
        if self.found.len() > MOST_FILES { Err(format!("matches more than {MOST_FILES} files")) } else { Ok(()) }
    }
}

/// A hash of a file that is the same in a Windows checkout.
pub(super) fn digest(files: &dyn Files, path: &str) -> Result<String, String> {
    let bytes = files.read(path, MAX_FILE_BYTES)?.ok_or("it is missing")?;
    let mut hasher = Sha256::new();
    for line in bytes.split(|&byte| byte == b'\n') {
        hasher.update(line.strip_suffix(b"\r").unwrap_or(line));
        hasher.update(b"\n");
    }
    Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
}
