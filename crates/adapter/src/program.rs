//! Finds the program that a command names, so that one plan serves on every system.

use std::io;
use std::path::{Path, PathBuf};

/// What to start for `program`, in a command that runs from `folder`.
pub(crate) fn find(folder: &Path, program: &str) -> PathBuf {
    // Whether a relative program is found from the old or the new folder differs between systems.
    if Path::new(program).components().count() > 1 { with_extension(folder.join(program)) } else { installed(program) }
}

/// Words to add to the error of a program that did not start.
pub(crate) fn advice(program: &str, error: &io::Error) -> &'static str {
    if error.kind() == io::ErrorKind::NotFound && matches!(program, "python" | "py") {
        "; `python3` finds Python on every system"
    } else {
        ""
    }
}

#[cfg(not(windows))]
fn with_extension(path: PathBuf) -> PathBuf {
    path
}

#[cfg(not(windows))]
fn installed(program: &str) -> PathBuf {
    program.into()
}

#[cfg(windows)]
fn with_extension(path: PathBuf) -> PathBuf {
    which::which(&path).unwrap_or(path)
}

/// Left to itself, Windows tries only `.exe`, and `npm` and `npx` are `.cmd` files.
#[cfg(windows)]
fn installed(program: &str) -> PathBuf {
    let folders: Vec<PathBuf> = std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect();
    let look = |folder: &Path, name: &str| which::which(folder.join(name)).ok();
    on_windows(program, &folders, look).unwrap_or_else(|| program.into())
}

/// `look` gives the program of that name in one folder, with any extension that can be run.
#[cfg(any(windows, test))]
fn on_windows(program: &str, folders: &[PathBuf], look: impl Fn(&Path, &str) -> Option<PathBuf>) -> Option<PathBuf> {
    let first = |folders: &[&PathBuf], names: &[&str]| {
        folders.iter().find_map(|folder| names.iter().find_map(|name| look(folder, name)))
    };
    if program != "python3" {
        return first(&Vec::from_iter(folders), &[program]);
    }
    // Python's installer and its virtual environments make no `python3`. The one that Windows comes with only opens
    // the Store, unless Python was installed from there.
    let (store, others): (Vec<_>, Vec<_>) = folders.iter().partition(|folder| folder.ends_with("WindowsApps"));
    first(&others, &["python3", "python"]).or_else(|| first(&others, &["py"])).or_else(|| first(&store, &["python3"]))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `files` are in the order of the path.
    fn found(program: &str, files: &[&'static str]) -> Option<&'static str> {
        let folders: Vec<PathBuf> = files.iter().map(|file| Path::new(file).parent().unwrap().to_owned()).collect();
        let look = |folder: &Path, name: &str| {
            files.iter().map(PathBuf::from).find(|file| file.with_extension("") == folder.join(name))
        };
        let found = on_windows(program, &folders, look)?;
        files.iter().copied().find(|file| Path::new(file) == found)
    }

    #[test]
    fn python3_is_whichever_python_windows_has() {
        const STORE: &str = "Microsoft/WindowsApps/python3.exe";
        assert_eq!(found("python3", &[STORE, "Python313/python.exe"]), Some("Python313/python.exe"));
        assert_eq!(found("python3", &["Windows/py.exe", STORE]), Some("Windows/py.exe"));
        assert_eq!(found("python3", &[STORE]), Some(STORE));
        let path = ["Windows/py.exe", "venv/Scripts/python.exe", "msys/python3.exe"];
        assert_eq!(found("python3", &path), Some("venv/Scripts/python.exe"));
        assert_eq!(found("python3", &["nodejs/node.exe"]), None);
    }

    #[test]
    fn other_programs_keep_their_names() {
        assert_eq!(found("npx", &["Python313/python.exe", "nodejs/npx.cmd"]), Some("nodejs/npx.cmd"));
        assert_eq!(found("python2", &["Python313/python.exe"]), None);
    }
}
