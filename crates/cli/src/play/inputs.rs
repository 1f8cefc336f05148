//! The files that a game's levels are made from, and whether any has been saved.
//!
//! They are listed, where `watch` follows whole folders, because here the game's command runs all the time and may
//! write beside its rules at any moment.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use levelwright_plan::{CONTRACT, LOCK, PlannedGame, is_generated_name};

/// When each file was last written, and its length.
#[derive(PartialEq)]
pub(super) struct Stamps(BTreeMap<PathBuf, (SystemTime, u64)>);

impl Stamps {
    pub(super) fn take(root: &Path, game: &PlannedGame) -> Self {
        let folder = root.join("packs").join(game.id());
        let mut paths = vec![root.join(CONTRACT), root.join(LOCK), folder.join("plan.toml")];
        paths.extend(game.rules_files().iter().map(|path| root.join(path)));
        paths.extend(files_in(&folder.join("names")));
        paths.extend(files_in(&folder).filter(|path| is_generated(path)));
        // Any text in the plan may name a file: of levels, of a board, of a picture.
        let plan = fs::read_to_string(folder.join("plan.toml")).unwrap_or_default();
        paths.extend(plan.split(['"', '\'']).filter(|word| !word.contains('\n')).map(|word| folder.join(word)));
        let is_compiled = plan.lines().any(|line| line.split('=').next().is_some_and(|key| key.trim() == "build"));
        for source in game.command().into_iter().flatten().map(|word| folder.join(word)) {
            if is_compiled {
                // Each reload builds it again.
                paths.retain(|path| *path != source);
            } else if source.is_file()
                && let (Some(beside), Some(extension)) = (source.parent(), source.extension())
            {
                paths.extend(files_in(beside).filter(|path| path.extension() == Some(extension)));
            }
        }
        let mut stamps = BTreeMap::new();
        for path in paths {
            if let Ok(metadata) = path.metadata()
                && metadata.is_file()
                && let Ok(time) = metadata.modified()
            {
                stamps.insert(path, (time, metadata.len()));
            }
        }
        Self(stamps)
    }

    /// Whether something was saved after `generate` last wrote.
    pub(super) fn outdate_the_levels(&self) -> bool {
        let latest = |generated: bool| {
            self.0.iter().filter(|(path, _)| is_generated(path) == generated).map(|(_, (time, _))| *time).max()
        };
        latest(false) > latest(true)
    }
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn is_generated(path: &Path) -> bool {
    path.file_name().is_some_and(|name| is_generated_name(&name.to_string_lossy()))
}
