//! A throwaway project.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use serde_json::{Value, json};

pub(crate) const CACHE: &str = ".levelwright/cache";
pub(crate) const CONTRACT: &str = "contracts/levels.json";
pub(crate) const PLAN: &str = "packs/lights-out/plan.toml";
pub(crate) const PACK_1: &str = "packs/lights-out/pack-1.json";
pub(crate) const PROOFS: &str = "packs/lights-out/proofs.json";

pub(crate) struct Project {
    folder: tempfile::TempDir,
    pub(crate) today: &'static str,
}

pub(crate) struct Run {
    pub(crate) status: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Run {
    pub(crate) fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { status: output.status.code().unwrap_or(-1), out: text(&output.stdout), err: text(&output.stderr) }
    }

    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("not JSON:\n{}{}", self.out, self.err))
    }

    pub(crate) fn findings(&self) -> Vec<Value> {
        self.json()["findings"].as_array().unwrap().clone()
    }

    #[track_caller]
    pub(crate) fn expect(self, status: i32, words: &[&str]) -> Self {
        let all = format!("{}{}", self.out, self.err);
        assert_eq!(self.status, status, "{all}");
        words.iter().for_each(|word| assert!(all.contains(word), "no `{word}` in:\n{all}"));
        self
    }
}

/// Our `levelwright`, then Python's own folder, then the usual path.
static PATH: LazyLock<OsString> = LazyLock::new(|| {
    let python = Run::of(Command::new("python3").args(["-c", "import sys; print(sys.executable)"])).out;
    let programs = [env!("CARGO_BIN_EXE_levelwright"), python.trim()];
    let mut folders: Vec<PathBuf> = programs.iter().map(|it| Path::new(it).parent().unwrap().to_owned()).collect();
    folders.extend(env::split_paths(&env::var_os("PATH").unwrap()));
    env::join_paths(folders).unwrap()
});

/// The tests start games thousands of times. A version manager's shim takes longer than Python itself to start, and so
/// does reading extra certificates for Node.js.
fn start_games_quickly(command: &mut Command) {
    command.env("PATH", &*PATH).env_remove("NODE_EXTRA_CA_CERTS");
}

impl Project {
    pub(crate) fn empty() -> Self {
        Self { folder: tempfile::tempdir().unwrap(), today: "2026-12-25" }
    }

    /// What `init` makes: for Lights Out, two packs of five, and dailies from 2026-12-01 to 2027-06-30.
    pub(crate) fn new(engine: &str) -> Self {
        let project = Self::empty();
        project.ok(&format!("init --engine {engine}"));
        project
    }

    /// Lights Out with a short calendar, for tests that run it many times.
    pub(crate) fn small() -> Self {
        let project = Self::new("lights-out");
        project.replace(PLAN, "2027-06-30", "2027-01-15");
        project.settle();
        project
    }

    /// One pack of a game in Python, not yet generated. `prelude` may replace the functions of `walk.py`.
    pub(crate) fn walk(levels: u32, prelude: &str, plan: &str) -> Self {
        let project = Self::empty();
        let game = json!({"id": "walk", "packCount": 1, "levelsPerPack": levels, "starRule": "par"});
        project.write(CONTRACT, json!({"games": [game]}).to_string());
        project.write("packs/walk/names/en.json", r#"{"walk.pack-name.1": "Walks"}"#);
        project.write("packs/walk/plan.toml", format!("command = [\"python3\", \"walk.py\"]\n{plan}"));
        project.append("packs/walk/plan.toml", &format!("[[pack]]\nid = \"walks\"\nlevels = {levels}\ndifficulty = 0"));
        project.set_rules(prelude);
        project
    }

    /// The same, with many boards, and with its calls noted for [`calls`](Self::calls).
    pub(crate) fn counted_walk(levels: u32, prelude: &str, plan: &str) -> Self {
        Self::walk(levels, &format!("{}\n{prelude}", include_str!("marks.py")), plan)
    }

    /// How many times a counted walk was asked for `method` since this was last called for it. `expand` counts positions.
    pub(crate) fn calls(&self, method: &str) -> usize {
        let path = self.path(&format!("packs/walk/{method}.calls"));
        let count = fs::read(&path).map_or(0, |marks| marks.len());
        let _ = fs::remove_file(path);
        count
    }

    /// The cache's logs, by name.
    pub(crate) fn cache(&self) -> BTreeMap<String, Vec<u8>> {
        let mut logs = if self.path(CACHE).exists() { files_in(&self.path(CACHE)) } else { BTreeMap::new() };
        logs.remove(".gitignore");
        logs
    }

    pub(crate) fn clear_cache(&self) {
        fs::remove_dir_all(self.path(CACHE)).unwrap();
    }

    pub(crate) fn set_rules(&self, prelude: &str) {
        self.write("packs/walk/walk.py", include_str!("walk.py").replace("# A test's own code goes here.", prelude));
    }

    pub(crate) fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_levelwright"));
        command.args(["--today", self.today]).args(line.split_whitespace()).current_dir(self.folder.path());
        command.env_remove("CLICOLOR_FORCE");
        start_games_quickly(&mut command);
        command
    }

    pub(crate) fn run(&self, line: &str) -> Run {
        Run::of(&mut self.command(line))
    }

    /// Runs a shell script that stops at its first failure, with our `levelwright` on its path.
    pub(crate) fn shell(&self, script: &str) -> Run {
        let mut shell = Command::new("sh");
        start_games_quickly(&mut shell);
        Run::of(shell.args(["-ec", script]).current_dir(self.folder.path()))
    }

    #[track_caller]
    pub(crate) fn ok(&self, line: &str) -> Run {
        self.run(line).expect(0, &[])
    }

    /// Generates, accepts, and sees `check` pass.
    #[track_caller]
    pub(crate) fn settle(&self) {
        for command in ["generate", "accept", "check"] {
            self.ok(command);
        }
    }

    /// Sees `check` report `rule` in `file`, with `fix` in its fix, and returns that finding.
    #[track_caller]
    pub(crate) fn finds(&self, rule: &str, file: &str, fix: &str) -> Value {
        let run = self.run("check --json");
        let findings = run.findings();
        let found = findings.iter().find(|it| it["rule"] == rule && it["file"] == file);
        let found = found.unwrap_or_else(|| panic!("no {rule} in {file}: {findings:#?}"));
        assert!(found["fix"].as_str().unwrap().contains(fix), "{found:#}");
        assert_eq!(run.status, i32::from(findings.iter().any(|it| it["severity"] == "error")));
        found.clone()
    }

    pub(crate) fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    pub(crate) fn json(&self, file: &str) -> Value {
        serde_json::from_str(&self.read(file)).unwrap()
    }

    pub(crate) fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), content).unwrap();
    }

    pub(crate) fn append(&self, file: &str, text: &str) {
        self.write(file, format!("{}\n{text}\n", self.read(file)));
    }

    #[track_caller]
    pub(crate) fn replace(&self, file: &str, old: &str, new: &str) {
        assert!(self.read(file).contains(old), "no `{old}` in {file}");
        self.write(file, self.read(file).replacen(old, new, 1));
    }

    pub(crate) fn edit(&self, file: &str, change: impl FnOnce(&mut Value)) {
        let mut value = self.json(file);
        change(&mut value);
        self.write(file, value.to_string());
    }

    pub(crate) fn remove(&self, file: &str) {
        fs::remove_file(self.path(file)).unwrap();
    }

    /// Every file but the cache's, by its path in the project.
    pub(crate) fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let mut files = files_in(self.folder.path());
        files.retain(|path, _| !Path::new(path).starts_with(CACHE));
        files
    }

    /// Every committed entry, by its level number or date.
    pub(crate) fn entries(&self) -> BTreeMap<String, Value> {
        let is_shipped =
            |path: &&String| path.starts_with("packs/") && (path.contains("/pack-") || path.contains("/daily-"));
        let mut entries = BTreeMap::new();
        for mut file in self.files().keys().filter(is_shipped).map(|path| self.json(path)) {
            let (list, key) = if file["levels"].is_array() { ("levels", "level") } else { ("days", "date") };
            for entry in file[list].as_array_mut().unwrap() {
                let place = entry.as_object_mut().unwrap().shift_remove(key).unwrap();
                entries.insert(place.to_string().replace('"', ""), entry.take());
            }
        }
        entries
    }

    pub(crate) fn id(&self, place: &str) -> String {
        self.entries()[place]["id"].as_str().unwrap().to_owned()
    }
}

/// Every file in a folder, by its path from there.
pub(crate) fn files_in(root: &Path) -> BTreeMap<String, Vec<u8>> {
    let (mut files, mut folders) = (BTreeMap::new(), vec![root.to_owned()]);
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else {
                let name =
                    path.strip_prefix(root).unwrap().display().to_string().replace(std::path::MAIN_SEPARATOR, "/");
                files.insert(name, fs::read(path).unwrap());
            }
        }
    }
    files
}

/// Waits for something that another process does. The limit only keeps a broken test from hanging.
#[track_caller]
pub(crate) fn eventually(condition: impl Fn() -> bool) {
    for _ in 0..6000 {
        if condition() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    panic!("it never happened");
}
