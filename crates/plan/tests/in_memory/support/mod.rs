//! A project in memory, with a method for each command.

mod files;
mod hop;
mod releases;
mod walk;

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::civil::{Date, date};
use levelwright_engine::Engine;
use levelwright_plan::{
    CONTRACT, Change, Changes, Clock, Depth, Engines, Finding, Keeping, Launch, Level, Project, Rule,
};
use serde_json::{Value, json};

use self::files::MemoryFiles;
use self::walk::Walk;

pub(crate) const PLAN: &str = "packs/walk/plan.toml";
pub(crate) const PACK_1: &str = "packs/walk/pack-1.json";
pub(crate) const PROOFS: &str = "packs/walk/proofs.json";
pub(crate) const LOCK: &str = "contracts/released.json";

#[derive(Clone)]
pub(crate) struct Sandbox {
    pub(crate) files: MemoryFiles,
    pub(crate) rules: Walk,
    /// A game that stands in for `rules`.
    pub(crate) other_game: Option<Arc<dyn Engine>>,
    /// The day after it has begun somewhere.
    pub(crate) today: Date,
}

struct Registry([(String, Arc<dyn Engine>); 1]);

impl Engines for Registry {
    fn registered(&self) -> &[(String, Arc<dyn Engine>)] {
        &self.0
    }

    /// Any command is the same game.
    fn command(&self, _: &Launch) -> Arc<dyn Engine> {
        self.0[0].1.clone()
    }
}

/// Projects to start from.
impl Sandbox {
    /// Two packs of five, and dailies from 2026-12-01 to 2027-06-30, generated and accepted.
    pub(crate) fn new() -> Self {
        let game = json!({"id": "walk", "packCount": 2, "levelsPerPack": 5, "starRule": "par", "daily": true});
        let mut project = Self::of(game, include_str!("plan.toml"));
        project.settle();
        project
    }

    /// One pack, not yet generated. `settings` go at the top of the plan.
    pub(crate) fn one_pack(levels: u32, settings: &str) -> Self {
        let game = json!({"id": "walk", "packCount": 1, "levelsPerPack": levels, "starRule": "par"});
        let pack = format!("[[pack]]\nid = \"walks\"\nlevels = {levels}\ndifficulty = 0");
        Self::of(game, &format!("engine = \"walk\"\ngenerator = 1\n{settings}\n{pack}\n"))
    }

    fn of(game: Value, plan: &str) -> Self {
        let mut project =
            Self { files: MemoryFiles::default(), rules: Walk::default(), other_game: None, today: date(2026, 12, 25) };
        project.write(CONTRACT, json!({"games": [game]}).to_string());
        project.write("packs/walk/names/en.json", r#"{"walk.pack-name.1": "One", "walk.pack-name.2": "Two"}"#);
        project.write(PLAN, plan);
        project
    }
}

/// Commands.
impl Sandbox {
    pub(crate) fn load(&self) -> Project {
        let game = self.other_game.clone().unwrap_or_else(|| Arc::new(self.rules.clone()));
        let engines = Registry([("walk".to_owned(), game)]);
        Project::load(Arc::new(self.files.clone()), &engines, &[]).unwrap()
    }

    fn clock(&self) -> Clock<'static> {
        Clock {
            today: self.today,
            begun: self.today.tomorrow().unwrap(),
            progress: &|_, _, _| {},
            learning: &|_, _| {},
        }
    }

    fn apply(&mut self, changes: Changes) {
        for write in changes.writes {
            self.files.0.insert(write.path, write.text);
        }
        for path in changes.removals {
            self.files.0.remove(&path);
        }
    }

    pub(crate) fn generate(&mut self) -> Result<(), Vec<Finding>> {
        self.apply(self.load().generate(Keeping::Committed, self.clock())?.changes);
        Ok(())
    }

    pub(crate) fn accept(&mut self) {
        self.apply(self.load().accept_goldens());
    }

    pub(crate) fn check(&self) -> Vec<Finding> {
        self.load().check(Depth::Replay, self.clock()).findings
    }

    pub(crate) fn release(&mut self, name: &str) -> Result<(), Vec<Finding>> {
        self.apply(self.load().release(name, self.clock())?);
        Ok(())
    }

    pub(crate) fn unpin(&mut self, place: &str, reason: &str) -> Result<String, String> {
        let project = self.load();
        let (changes, id) = project.unpin(&project.games()[0], place.parse()?, reason, self.clock())?;
        self.apply(changes);
        Ok(id)
    }

    pub(crate) fn check_deep(&self) -> Vec<Finding> {
        self.load().check(Depth::Deep, self.clock()).findings
    }

    pub(crate) fn rerate(&mut self) {
        let project = self.load();
        self.apply(project.rerate(&project.games()[0], &[], "new stars", self.clock()).unwrap().changes);
    }

    pub(crate) fn diff(&self) -> Vec<Change> {
        self.load().diff(self.clock()).unwrap().remove(0).1.changes
    }

    /// Each exported file, by its path in the export.
    pub(crate) fn export(&self) -> Result<BTreeMap<String, Value>, Vec<Finding>> {
        let files = self.load().export(Vec::new(), self.clock())?;
        Ok(files.into_iter().map(|file| (file.path, serde_json::from_str(&file.text).unwrap())).collect())
    }

    /// Generates, accepts, and sees `check` pass.
    #[track_caller]
    pub(crate) fn settle(&mut self) {
        self.generate().unwrap();
        self.accept();
        let findings = self.check();
        assert!(!findings.iter().any(Finding::is_error), "{findings:#?}");
    }

    /// Sees `check` fail with `rule` in `file`, with `fix` in its fix, and returns that finding.
    #[track_caller]
    pub(crate) fn finds(&self, rule: Rule, file: &str, fix: &str) -> Finding {
        let findings = self.check();
        let Some(found) = findings.iter().find(|it| it.rule == rule && it.file == file) else {
            panic!("no {rule} in {file}: {findings:#?}");
        };
        assert!(found.is_error() && found.fix.contains(fix), "{found:#?}");
        found.clone()
    }
}

/// Files.
impl Sandbox {
    pub(crate) fn read(&self, file: &str) -> String {
        self.files.0[file].clone()
    }

    pub(crate) fn json(&self, file: &str) -> Value {
        serde_json::from_str(&self.read(file)).unwrap()
    }

    pub(crate) fn write(&mut self, file: &str, text: impl Into<String>) {
        self.files.0.insert(file.to_owned(), text.into());
    }

    pub(crate) fn append(&mut self, file: &str, text: &str) {
        self.write(file, format!("{}\n{text}\n", self.read(file)));
    }

    #[track_caller]
    pub(crate) fn replace(&mut self, file: &str, old: &str, new: &str) {
        assert!(self.read(file).contains(old), "no `{old}` in {file}");
        self.write(file, self.read(file).replacen(old, new, 1));
    }

    pub(crate) fn edit(&mut self, file: &str, change: impl FnOnce(&mut Value)) {
        let mut value = self.json(file);
        change(&mut value);
        self.write(file, value.to_string());
    }

    /// Every committed entry, by its level number or date.
    pub(crate) fn entries(&self) -> BTreeMap<String, Value> {
        let project = self.load();
        let content = project.committed(&project.games()[0]).unwrap();
        let place = |level: &Level| level.place.to_string().split(' ').nth(1).unwrap().to_owned();
        content.all().map(|level| (place(level), json!(level.entry))).collect()
    }

    pub(crate) fn id(&self, place: &str) -> String {
        self.entries()[place]["id"].as_str().unwrap().to_owned()
    }

    /// The committed proof of a level or date.
    pub(crate) fn proof(&self, place: &str) -> Value {
        self.json(PROOFS)["proofs"][self.id(place)].take()
    }

    /// The places whose entries are not as in `before`.
    pub(crate) fn changed_since(&self, before: &BTreeMap<String, Value>) -> Vec<String> {
        self.entries().into_iter().filter(|(place, entry)| before.get(place) != Some(entry)).map(|it| it.0).collect()
    }
}

/// Sees a command refused for `rule`, with `words` in the message.
#[track_caller]
pub(crate) fn assert_refused<T>(result: Result<T, Vec<Finding>>, rule: Rule, words: &str) {
    let Err(findings) = result else { panic!("it was not refused") };
    assert!(findings.iter().any(|it| it.rule == rule && it.message.contains(words)), "{findings:#?}");
}
