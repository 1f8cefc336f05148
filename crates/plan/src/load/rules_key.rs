//! Tells one game's rules from another's, and from its own after an edit, for a cache of its answers.

use levelwright_engine::sorted_json;
use serde_json::json;

use super::plan::Draft;
use super::rules_files::{digest, matching};
use super::search::named_file;
use crate::Files;
use crate::game::EngineChoice;

/// All that a plan knows of its game's rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RulesKey {
    /// The plan's folder, within the project.
    pub folder: String,
    /// Differs whenever the rules do, as far as `origin` can tell.
    pub digest: String,
    /// How the plan knows.
    pub origin: RulesOrigin,
}

/// Where a game's rules are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RulesOrigin {
    /// In the executable, which the digest does not cover.
    Compiled,
    /// In the files that `rules_files` lists.
    Listed,
    /// In the files that `command` names, and perhaps in others that those read.
    CommandOnly,
}

/// `None` for a game that must not be cached, because nothing says what its rules depend on.
pub(super) fn read(draft: &Draft, files: &dyn Files) -> Option<RulesKey> {
    let (plan, folder) = (draft.file, &draft.paths.folder);
    let mut paths = Vec::new();
    for pattern in plan.rules_files.iter().flatten() {
        paths.extend(matching(files, folder, pattern).ok()?);
    }
    let origin = match &draft.choice {
        EngineChoice::Registered(_) => RulesOrigin::Compiled,
        EngineChoice::Command(_) if plan.rules_files.is_none() && plan.search.is_none() => return None,
        EngineChoice::Command(command) => {
            let words = command.iter().enumerate();
            paths.extend(words.filter_map(|(index, word)| named_file(draft, files, word, index == 0)));
            if plan.rules_files.as_ref().is_some_and(|patterns| !patterns.is_empty()) {
                RulesOrigin::Listed
            } else {
                RulesOrigin::CommandOnly
            }
        }
    };
    let mut contents = Vec::new();
    for path in paths {
        contents.push((digest(files, &path).ok()?, path));
    }
    // `[search]` decides whether a command's `identity` is used.
    let parts = json!([folder, plan.engine, plan.command, plan.build, plan.search.is_some(), contents]);
    Some(RulesKey { folder: folder.clone(), digest: sorted_json(&parts), origin })
}
