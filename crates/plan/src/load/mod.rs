//! Reads a project's contracts and plans.

mod contract;
mod curation;
mod levels_file;
mod mistakes;
mod plan;
mod rules_files;
mod rules_key;
mod schedule;
mod search;
mod seating;
mod settings;
mod shape;
mod tuning;

use std::sync::Arc;

use levelwright_engine::Engine;

use self::mistakes::Mistakes;
pub use self::rules_key::{RulesKey, RulesOrigin};
pub use self::search::memory_size;
use crate::finding::{BareFinding, of_game, some_of};
use crate::formats::contract::{CONTRACT, Contract, GOLDENS, GameContract, GoldenContract};
use crate::formats::lock::{LOCK, Lock};
use crate::game::Paths;
use crate::input::{Document, MAX_GENERATED_BYTES, read_text, same_word};
use crate::{Files, Finding, LevelFile, LevelReader, PlannedGame, Rule, nearest};

/// The games that a plan can name.
pub trait Engines {
    /// Every registered engine, by name.
    fn registered(&self) -> &[(String, Arc<dyn Engine>)];

    /// A game in another language.
    fn command(&self, launch: &Launch) -> Arc<dyn Engine>;

    /// One of those, behind a cache of the answers that these rules have given, if there is one.
    fn cached(&self, engine: Arc<dyn Engine>, _rules: &RulesKey) -> Arc<dyn Engine> {
        engine
    }

    /// The levels in a file's text. A game may have formats of its own.
    fn read_levels(&self, reader: LevelReader, text: &str) -> Result<LevelFile, Box<Finding>> {
        reader.read(text)
    }
}

/// How a plan starts a game in another language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Launch {
    /// The folder to run it from, within the project.
    pub folder: String,
    /// The program and its arguments.
    pub command: Vec<String>,
    /// What compiles it first, if anything does.
    pub build: Option<Vec<String>>,
    /// The seconds that it may take over a reply.
    pub timeout: Option<u32>,
    /// How many copies of it may run at once.
    pub max_copies: Option<u32>,
    /// The longest line that it can read.
    pub max_request_bytes: Option<u32>,
    /// Whether the plan has `[search]`. If not, its ids stay those of whole boards, whatever methods the game lists.
    pub has_search: bool,
}

/// A project's games, and what was wrong in reading them.
pub struct Project {
    pub(crate) files: Arc<dyn Files>,
    pub(crate) games: Vec<PlannedGame>,
    /// Every id in the contract, read or not; `None` when the contract itself is unreadable.
    pub(crate) contracted: Option<Vec<String>>,
    pub(crate) lock: Lock,
    pub(crate) is_narrowed: bool,
    pub(crate) malformed: Vec<Finding>,
    pub(crate) disagreements: Vec<Finding>,
}

impl Project {
    /// Reads the games named in `only`, or all when it is empty. An `Err` names a game that the contract lacks.
    pub fn load(files: Arc<dyn Files>, engines: &dyn Engines, only: &[String]) -> Result<Self, String> {
        let mut project = Self {
            files,
            games: Vec::new(),
            contracted: None,
            lock: Lock::default(),
            is_narrowed: !only.is_empty(),
            malformed: Vec::new(),
            disagreements: Vec::new(),
        };
        let (source, contract) = match project.read_contract() {
            Ok(read) => read,
            Err(findings) => return Ok(Self { malformed: findings, ..project }),
        };
        let ids: Vec<String> = contract.games.iter().map(|game| game.id.clone()).collect();
        if let Some(name) = only.iter().find(|name| !ids.iter().any(|id| same_word(id, name))) {
            return Err(match nearest(name, ids.iter().map(String::as_str)) {
                Some(meant) => format!("this project has no game `{name}`; did you mean `{meant}`?"),
                None => format!("this project has no game `{name}`; it has {}", some_of(&ids)),
            });
        }
        project.read_lock(&ids);
        // Without the lock, every released level would seem to be gone, and the plans wrong to name one.
        if !project.malformed.is_empty() {
            return Ok(Self { contracted: Some(ids), ..project });
        }
        let pins = match project.read_pins(&ids) {
            Ok(pins) => pins,
            Err(findings) => {
                project.malformed.extend(findings);
                GoldenContract::default()
            }
        };
        let mut salts = contract::Salts::default();
        for (index, (id, contract)) in ids.iter().zip(contract.games).enumerate() {
            let is_wanted = only.is_empty() || only.iter().any(|name| same_word(name, id));
            match project.read_game(contract, engines) {
                Ok(mut game) => {
                    project.disagreements.extend(of_game(id, salts.claim(&game)));
                    if is_wanted {
                        game.pins = pins.games.get(id).cloned().unwrap_or_default();
                        project.disagreements.extend(of_game(id, contract::compare(&source, index, &game)));
                        project.malformed.extend(of_game(id, unreadable_folders(&*project.files, &game)));
                        project.games.push(game);
                    }
                }
                Err(findings) if is_wanted => project.malformed.extend(of_game(id, findings)),
                Err(_) => {}
            }
        }
        project.contracted = Some(ids);
        Ok(project)
    }

    /// The games that were read without a mistake.
    pub fn games(&self) -> &[PlannedGame] {
        &self.games
    }

    /// The mistakes that kept a file from being read.
    pub fn malformed(&self) -> &[Finding] {
        &self.malformed
    }

    /// Those, and where the contract, the plans and the lock disagree.
    pub(crate) fn mistakes(&self) -> Vec<Finding> {
        [&self.malformed[..], &self.disagreements].concat()
    }

    fn open(&self, path: &str, fix: &str) -> Result<Document, Vec<Finding>> {
        let missing = || vec![Finding::new(Rule::LevelsFileMissing, path, format!("{path} is missing"), fix)];
        Document::open(&*self.files, path, Rule::LevelsConfig).map_err(|finding| vec![*finding])?.ok_or_else(missing)
    }

    fn read_contract(&self) -> Result<(Document, Contract), Vec<Finding>> {
        let source = self.open(CONTRACT, "start a project with `levelwright init`")?;
        let contract: Contract = source.read()?;
        let mistakes = contract::validate(&source, &contract);
        if mistakes.is_empty() { Ok((source, contract)) } else { Err(mistakes) }
    }

    fn read_lock(&mut self, ids: &[String]) {
        let text = read_text(&*self.files, LOCK, MAX_GENERATED_BYTES, Rule::LevelsConfig);
        match text.and_then(|text| text.map(Lock::read).transpose()) {
            Ok(lock) => self.lock = lock.unwrap_or_default(),
            Err(finding) => self.malformed.push(*finding),
        }
        self.malformed.extend(self.lock.unmerged());
        for id in self.lock.games.keys().filter(|id| !ids.contains(id)) {
            let fix = format!("list it again; or, if the game is withdrawn for good, delete its part of {LOCK}");
            let message = format!("the released game `{id}` is no longer in the contract");
            self.disagreements.push(Finding::new(Rule::ReleasedChanged, CONTRACT, message, fix));
        }
    }

    fn read_pins(&self, ids: &[String]) -> Result<GoldenContract, Vec<Finding>> {
        let source = Document::open(&*self.files, GOLDENS, Rule::LevelsConfig).map_err(|finding| vec![*finding])?;
        let Some(source) = source else { return Ok(GoldenContract::default()) };
        let mut pins: GoldenContract = source.read()?;
        for (name, pinned) in std::mem::take(&mut pins.games) {
            let Some(id) = ids.iter().find(|id| same_word(id, &name)) else {
                let finding = BareFinding::new(
                    Rule::LevelsConfig,
                    format!("there is no game `{name}`"),
                    format!("use {}", some_of(ids)),
                );
                return Err(vec![source.at(&format!("/games/{name}"), finding)]);
            };
            pins.games.insert(id.clone(), pinned);
        }
        Ok(pins)
    }

    fn read_game(&self, contract: GameContract, engines: &dyn Engines) -> Result<PlannedGame, Vec<Finding>> {
        let fix = format!("write the plan, or take `{}` out of {CONTRACT}", contract.id);
        let source = self.open(&Paths::of(&contract.id).file("plan.toml"), &fix)?;
        let lock = self.lock.games.get(&contract.id).cloned().unwrap_or_default().less_withdrawn();
        plan::read(source, contract, lock, &*self.files, engines)
    }
}

/// Folders that would otherwise pass for empty.
fn unreadable_folders(files: &dyn Files, game: &PlannedGame) -> Vec<Finding> {
    let check = |folder: String| {
        let message = format!("cannot read the folder: {}", files.cannot_list(&folder)?);
        Some(Finding::new(Rule::LevelsConfig, folder, message, "check its permissions"))
    };
    [game.paths.file("names"), game.paths.goldens.clone()].into_iter().filter_map(check).collect()
}
