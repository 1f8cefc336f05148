//! Reads a project's contracts and plans.

mod contract;
mod curation;
mod plan;

use std::sync::Arc;

use levelwright_engine::Engine;
use serde_json::json;

use crate::finding::{Flaw, some_of};
use crate::formats::contract::{CONTRACT, Contract, GOLDENS, GameContract, GoldenContract};
use crate::formats::lock::{LOCK, Lock};
use crate::formats::plan::Plan;
use crate::input::{Document, MAX_MISTAKES, same_word};
use crate::stored::read_generated;
use crate::{Files, Finding, Game, Rule, nearest};

/// The games that a plan can name.
pub trait Engines {
    /// Every registered engine, by name.
    fn registered(&self) -> &[(String, Arc<dyn Engine>)];

    /// A game in another language, run from `folder`, which may take `timeout` seconds over a reply.
    fn command(&self, folder: &str, command: &[String], timeout: Option<u32>) -> Arc<dyn Engine>;
}

/// A project's games, and what was wrong in reading them.
pub struct Project {
    pub(crate) files: Arc<dyn Files>,
    pub(crate) games: Vec<Game>,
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
        let pins = project.read_pins(&ids).unwrap_or_else(|findings| {
            project.malformed.extend(findings);
            GoldenContract::default()
        });
        let mut salts = contract::Salts::default();
        for (index, contract) in contract.games.into_iter().enumerate() {
            let id = contract.id.clone();
            let is_wanted = only.is_empty() || only.iter().any(|name| same_word(name, &id));
            let of_game = |finding| Finding { game: Some(id.clone()), ..finding };
            match project.read_game(contract, engines) {
                Ok(mut game) => {
                    project.disagreements.extend(salts.claim(&game).map(of_game));
                    if is_wanted {
                        game.pins = pins.games.get(&id).cloned().unwrap_or_default();
                        project.disagreements.extend(contract::compare(&source, index, &game).into_iter().map(of_game));
                        project.malformed.extend(unreadable_folders(&*project.files, &game).into_iter().map(of_game));
                        project.games.push(game);
                    }
                }
                Err(findings) if is_wanted => project.malformed.extend(findings.into_iter().map(of_game)),
                Err(_) => {}
            }
        }
        project.contracted = Some(ids);
        Ok(project)
    }

    /// The games that were read without a mistake.
    pub fn games(&self) -> &[Game] {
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
        let damaged = |cause| Finding::new(Rule::LevelsConfig, LOCK, cause, "restore the lock from version control");
        match read_generated(&*self.files, LOCK, Rule::LevelsConfig) {
            Ok(None) => {}
            Ok(Some(file)) => match file.parse::<Lock>() {
                Ok(lock) => match lock.validate() {
                    Ok(()) => self.lock = lock,
                    Err(cause) => self.malformed.push(damaged(cause)),
                },
                Err(finding) => self.malformed.push(damaged(finding.message).on_line(finding.line)),
            },
            Err(finding) => self.malformed.push(*finding),
        }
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
                let flaw = Flaw::new(
                    Rule::LevelsConfig,
                    format!("there is no game `{name}`"),
                    format!("use {}", some_of(ids)),
                );
                return Err(vec![source.at(&format!("/games/{name}"), flaw)]);
            };
            pins.games.insert(id.clone(), pinned);
        }
        Ok(pins)
    }

    fn read_game(&self, contract: GameContract, engines: &dyn Engines) -> Result<Game, Vec<Finding>> {
        let folder = format!("packs/{}", contract.id);
        let fix = format!("write the plan, or take `{}` out of {CONTRACT}", contract.id);
        let source = self.open(&format!("{folder}/plan.toml"), &fix)?;
        let (plan, mut mistakes): (Plan, _) = source.read_past_slips()?;
        let engine =
            plan::engine(&source, &plan, &folder, engines).map_err(|finding| [&mistakes[..], &[*finding]].concat())?;
        let lock = self.lock.games.get(&contract.id).cloned().unwrap_or_default();
        let (tuning, no_knobs, pins) = (Vec::new(), json!({}), Default::default());
        let mut game = Game { contract, plan, source, engine, tuning, no_knobs, pins, lock };
        mistakes.extend(plan::read_tuning(&mut game));
        mistakes.extend(plan::validate(&game));
        mistakes.extend(curation::read_boards(&mut game, &*self.files));
        mistakes.extend(curation::validate(&game));
        mistakes.extend(game.newer_goldens(&*self.files));
        if mistakes.is_empty() { Ok(game) } else { Err(mistakes) }
    }
}

/// Collects `levels-config` findings in one file.
struct Mistakes<'a> {
    source: &'a Document,
    found: Vec<Finding>,
}

impl<'a> Mistakes<'a> {
    fn new(source: &'a Document) -> Self {
        Self { source, found: Vec::new() }
    }

    fn add(&mut self, pointer: &str, message: impl Into<String>, fix: impl Into<String>) {
        self.add_as(Rule::LevelsConfig, pointer, message, fix);
    }

    fn add_as(&mut self, rule: Rule, pointer: &str, message: impl Into<String>, fix: impl Into<String>) {
        if !self.is_full() {
            self.found.push(self.source.at(pointer, Flaw::new(rule, message, fix)));
        }
    }

    fn is_full(&self) -> bool {
        self.found.len() >= MAX_MISTAKES
    }

    /// Ids become folder names, keys of saves and parts of share codes.
    fn check_id<'b>(&mut self, pointer: &str, id: &str, mut earlier: impl Iterator<Item = &'b String>) {
        let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-' || c == '_';
        if id.is_empty() || id.len() > 64 || id.starts_with('-') || !id.chars().all(is_plain) {
            self.add(pointer, format!("`{id}` cannot be an id"), "use 1 to 64 lower-case letters, digits, `-` and `_`");
        } else if earlier.any(|other| other == id) {
            self.add(pointer, format!("the id `{id}` is used twice"), "give each its own id");
        }
    }
}

/// Folders that would otherwise pass for empty.
fn unreadable_folders(files: &dyn Files, game: &Game) -> Vec<Finding> {
    let check = |folder: String| {
        let message = format!("cannot read the folder: {}", files.cannot_list(&folder)?);
        Some(Finding::new(Rule::LevelsConfig, folder, message, "check its permissions"))
    };
    [game.path("names"), game.goldens_folder()].into_iter().filter_map(check).collect()
}
