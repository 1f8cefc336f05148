//! Tells an edit to a game's rules from what its running command writes beside them.

use std::path::Path;
use std::time::{Duration, SystemTime};

/// Folders that engines and compilers fill, also while they idle.
const BUILT_FOLDERS: [&str; 6] = ["temp", "tmp", "library", "logs", "bin", "obj"];
/// File times come from a coarser clock than ours.
const CLOCK_TICK: Duration = Duration::from_millis(20);

/// When the games' commands were last at work.
#[derive(Clone, Copy)]
pub(super) struct Round {
    pub(super) start: SystemTime,
    pub(super) end: SystemTime,
}

/// Whether a change to `path`, in the folder of a game that runs `command`, is a person's.
pub(super) fn is_an_edit(folder: &Path, command: &[String], path: &Path, round: Round) -> bool {
    let (Ok(within), Some(name)) = (path.strip_prefix(folder), path.file_name()) else { return false };
    if path.is_dir() {
        return false;
    }
    let plan = std::fs::read_to_string(folder.join("plan.toml")).unwrap_or_default();
    let mut words = plan.split(['"', '\'']).map(|word| word.replace('\\', "/"));
    if words.any(|word| Path::new(&word).ends_with(name) && folder.join(word.trim_start_matches("./")) == path) {
        return true;
    }
    if within.iter().any(|part| BUILT_FOLDERS.iter().any(|built| part.eq_ignore_ascii_case(built))) {
        return false;
    }
    let is_source =
        path.extension().is_some() && command.iter().any(|word| Path::new(word).extension() == path.extension());
    // A file that is gone has no time of its own, but the folder that it left has.
    let changed = path.ancestors().find_map(|place| place.metadata().ok()?.modified().ok());
    is_source || !changed.is_some_and(|time| (round.start - CLOCK_TICK..=round.end).contains(&time))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_command_writes_is_no_edit() {
        let folder = tempfile::tempdir().unwrap();
        let (folder, command) = (folder.path(), ["python3".to_owned(), "bin/rules.py".to_owned()]);
        let at = |seconds: u64| SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000 + seconds);
        std::fs::write(folder.join("plan.toml"), "command = [\"python3\", \"./bin/rules.py\"]").unwrap();
        let (during, after) = (15, 25);
        for (name, changed, is_edit) in [
            ("Temp/state", after, false),
            ("obj/Debug/rules.py", after, false),
            ("cache/7f.dat", during, false),
            ("state.json", during, false),
            ("weights.json", after, true),
            ("helper.py", during, true),
            ("bin/rules.py", during, true),
        ] {
            let path = folder.join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::File::create(&path).unwrap().set_modified(at(changed)).unwrap();
            assert_eq!(is_an_edit(folder, &command, &path, Round { start: at(10), end: at(20) }), is_edit, "{name}");
        }
    }
}
