//! What every command starts from: the flags, the engines, the clock and the project.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use jiff::civil::Date;
use jiff::tz::{self, TimeZone};
use jiff::{Timestamp, ToSpan};
use levelwright_adapter::{Adapter, Build, Caps, Identity};
use levelwright_engine::Engine;
use levelwright_plan::{
    Changes, Clock, Engines, Finding, Launch, LevelFile, LevelReader, PlannedGame, Project, Rollover, RulesKey, nearest,
};

use crate::cache::Cache;
use crate::failure::Failure;
use crate::folder::{Access, Folder};
use crate::global::Global;
use crate::terminal::{self, Bars, Rounds};
use crate::transaction;

/// The zone in which a date begins first.
const EARLIEST_ZONE: TimeZone = TimeZone::fixed(tz::offset(14));
const USUAL_CACHE_BYTES: u64 = 512 << 20;

/// Reads a file of levels, in a game's own formats too.
type ReadLevels = fn(LevelReader, &str) -> Result<LevelFile, Box<Finding>>;

pub(crate) struct Context {
    pub(crate) global: Global,
    pub(crate) engines: Vec<(String, Arc<dyn Engine>)>,
    pub(crate) read_levels: ReadLevels,
}

/// A project, read under its lock.
pub(crate) struct Opened {
    pub(crate) project: Project,
    pub(crate) folder: Arc<Folder>,
    pub(crate) cache: Option<Cache>,
    _lock: File,
}

impl Context {
    pub(crate) fn new(global: Global, engines: Vec<(String, Arc<dyn Engine>)>, read_levels: ReadLevels) -> Self {
        Self { global, engines, read_levels }
    }

    /// The project, with the games that `--game` names, mistakes and all.
    pub(crate) fn open(&self, access: Access) -> Result<Opened, Failure> {
        self.open_games(access, &self.global.games)
    }

    pub(crate) fn open_games(&self, access: Access, games: &[String]) -> Result<Opened, Failure> {
        let folder = Folder::find(self.global.root.as_deref())?;
        let root = folder.root.clone();
        Opened::new(
            folder,
            access,
            games,
            &Registry { engines: &self.engines, read_levels: self.read_levels, root: &root, cache: None },
        )
    }

    /// The same as [`open`](Self::open), with the games behind the cache unless `--no-cache` is given.
    pub(crate) fn open_cached(&self, access: Access) -> Result<Opened, Failure> {
        let folder = Folder::find(self.global.root.as_deref())?;
        let root = folder.root.clone();
        let registry = self.cached_registry(&root);
        let opened = Opened::new(folder, access, &self.global.games, &registry)?;
        Ok(Opened { cache: registry.cache, ..opened })
    }

    pub(crate) fn cached_registry<'a>(&'a self, root: &'a Path) -> Registry<'a> {
        let most_bytes = self.global.max_cache.unwrap_or(USUAL_CACHE_BYTES);
        let cache = if self.global.no_cache { None } else { Some(Cache::new(root, most_bytes)) };
        Registry { engines: &self.engines, read_levels: self.read_levels, root, cache }
    }

    /// The registered engine of this name, in any letter case, with its own spelling.
    pub(crate) fn engine(&self, name: &str) -> Option<&(String, Arc<dyn Engine>)> {
        self.engines.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))
    }

    /// Refuses a name that is neither a registered engine nor one of `others`.
    pub(crate) fn no_such_engine(&self, name: &str, others: &[&str]) -> Failure {
        let known: Vec<&str> = self.engines.iter().map(|(name, _)| &**name).chain(others.iter().copied()).collect();
        let advice = match nearest(name, known.iter().copied()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("use one of {}", known.join(", ")),
        };
        Failure::input(format!("there is no engine `{name}`; {advice}"))
    }

    /// The date of a player under this policy.
    pub(crate) fn today(&self, rollover: Rollover) -> Date {
        let zone = || if rollover == Rollover::Utc { TimeZone::UTC } else { TimeZone::system() };
        self.global.today.unwrap_or_else(|| zone().to_datetime(Timestamp::now()).date())
    }

    /// Runs a long job with progress bars.
    pub(crate) fn with_clock<T>(&self, job: impl FnOnce(Clock) -> T) -> T {
        // A bare date has no hour, and for most of any day the next has begun somewhere.
        let begun = match self.global.today {
            Some(today) => today.saturating_add(1.day()),
            None => EARLIEST_ZONE.to_datetime(Timestamp::now()).date(),
        };
        let (bars, rounds) = (Bars::default(), Rounds::default());
        job(Clock {
            today: self.today(Rollover::Local),
            begun,
            progress: &|game, done, total| bars.set(game, done, total),
            learning: &|game, progress| rounds.show(&bars, game, progress),
        })
    }
}

impl Opened {
    pub(crate) fn new(
        folder: Folder,
        access: Access,
        games: &[String],
        engines: &dyn Engines,
    ) -> Result<Self, Failure> {
        let lock = folder.lock(access)?;
        let folder = Arc::new(folder);
        let project = Project::load(folder.clone(), engines, games).map_err(Failure::input)?;
        Ok(Self { project, folder, cache: None, _lock: lock })
    }

    /// Refuses a project whose contracts or plans have mistakes.
    pub(crate) fn readable(self) -> Result<Self, Failure> {
        match self.project.malformed() {
            [] => Ok(self),
            mistakes => Err(Failure::rendered(2, self.render(mistakes))),
        }
    }

    /// The game of a project that was opened for one.
    pub(crate) fn only_game(&self) -> &PlannedGame {
        &self.project.games()[0]
    }

    pub(crate) fn render(&self, findings: &[Finding]) -> String {
        terminal::findings(findings, |path| self.folder.text(path))
    }

    /// A failure that lists `findings` and ends with what did not happen.
    pub(crate) fn refusal(&self, findings: &[Finding], outcome: &str) -> Failure {
        Failure::rendered(1, format!("{}{outcome}\n", self.render(findings)))
    }

    pub(crate) fn apply(&self, changes: &Changes) -> Result<(), Failure> {
        for folder in ["contracts", "packs", "goldens"] {
            transaction::sweep(&self.folder.root.join(folder), 2);
        }
        transaction::apply(&self.folder.root, changes)
    }
}

/// The engines of a project at `root`.
pub(crate) struct Registry<'a> {
    pub(crate) engines: &'a [(String, Arc<dyn Engine>)],
    read_levels: ReadLevels,
    root: &'a Path,
    cache: Option<Cache>,
}

impl Engines for Registry<'_> {
    fn registered(&self) -> &[(String, Arc<dyn Engine>)] {
        self.engines
    }

    fn command(&self, launch: &Launch) -> Arc<dyn Engine> {
        let identity = if launch.has_search { Identity::AskTheGame } else { Identity::WholeBoard };
        let build = launch.build.clone().map(|command| Build::new(command, self.root.join(".levelwright/build")));
        let adapter = Adapter::new(self.root.join(&launch.folder), launch.command.clone(), launch.timeout, identity);
        Arc::new(
            adapter.built_by(build).capped(Caps { copies: launch.max_copies, request_bytes: launch.max_request_bytes }),
        )
    }

    fn read_levels(&self, reader: LevelReader, text: &str) -> Result<LevelFile, Box<Finding>> {
        (self.read_levels)(reader, text)
    }

    fn cached(&self, engine: Arc<dyn Engine>, rules: &RulesKey) -> Arc<dyn Engine> {
        match &self.cache {
            Some(cache) => cache.wrap(engine, rules),
            None => engine,
        }
    }
}
