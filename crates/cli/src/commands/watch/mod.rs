//! `watch`.

mod inputs;
mod memo;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, SystemTime};

use levelwright_plan::{CONTRACT, Content, Keeping, Level, PlannedGame, Project, is_generated_name};
use notify_debouncer_full::new_debouncer;
use notify_debouncer_full::notify::RecursiveMode;

use self::inputs::{Round, is_an_edit};
use self::memo::Memos;
use super::generate;
use crate::context::{Context, Opened};
use crate::failure::Failure;
use crate::folder::{Access, Folder};
use crate::terminal::{self, BOLD, note, say};

const SETTLING_TIME: Duration = Duration::from_millis(100);
const MOST_BOARDS_SHOWN: usize = 5;

#[expect(clippy::disallowed_methods, reason = "the time tells only who changed a file")]
pub(crate) fn run(context: &Context) -> Result<(), Failure> {
    let root = Folder::find(context.global.root.as_deref())?.root;
    let root = dunce::canonicalize(&root).unwrap_or(root);
    let failed = |error| Failure::job(format!("cannot watch {}: {error}", root.display()));
    let (sender, events) = mpsc::channel();
    let mut debouncer = new_debouncer(SETTLING_TIME, None, sender).map_err(failed)?;
    for folder in ["contracts", "packs"] {
        debouncer.watch(root.join(folder), RecursiveMode::Recursive).map_err(failed)?;
    }
    let mut watcher = Watcher {
        context,
        memos: Memos::new(context.cached_registry(&root)),
        outside: BTreeMap::new(),
        commands: BTreeMap::new(),
        compiled: BTreeSet::new(),
    };
    let mut watched = BTreeSet::new();
    let mut games = context.global.games.clone();
    let mut start = SystemTime::now();
    loop {
        if let Err(failure) = watcher.round(&root, &games) {
            failure.print();
        }
        let round = Round { start, end: SystemTime::now() };
        for folder in watcher.outside.keys().filter_map(|file| file.parent()) {
            if watched.insert(folder.to_path_buf()) {
                debouncer.watch(folder, RecursiveMode::NonRecursive).map_err(failed)?;
            }
        }
        note("Watching for changes; Ctrl-C stops.");
        games = loop {
            let Ok(first) = events.recv() else { return Ok(()) };
            let batch = [first].into_iter().chain(events.try_iter()).flatten().flatten();
            let paths: BTreeSet<_> = batch.filter(|it| !it.kind.is_access()).flat_map(|it| it.event.paths).collect();
            // A command whose rules changed is stopped here, and may write as it ends.
            start = SystemTime::now();
            if let Some(games) = watcher.affected(&root, &paths, round) {
                break games;
            }
        };
    }
}

struct Watcher<'a> {
    context: &'a Context,
    memos: Memos<'a>,
    /// Files outside `packs/` that a plan's command, `rules_files` or `levels_file` names, with the games that use each.
    outside: BTreeMap<PathBuf, BTreeSet<String>>,
    /// The command of each game that has one; or, if the game is compiled, its source files.
    commands: BTreeMap<String, Vec<String>>,
    /// What the commands of compiled games name. A build writes these in every round.
    compiled: BTreeSet<PathBuf>,
}

impl Watcher<'_> {
    fn round(&mut self, root: &Path, games: &[String]) -> Result<(), Failure> {
        let opened = Opened::new(Folder { root: root.to_owned() }, Access::Write, games, &self.memos)?.readable()?;
        let project = &opened.project;
        self.note_outside_files(root, project);
        let before: Vec<Option<Content>> = project.games().iter().map(|game| project.committed(game).ok()).collect();
        let update = generate::write(&opened, Keeping::Committed, self.context)?;
        for ((game, before), built) in project.games().iter().zip(before).zip(&update.games) {
            if let Some(before) = before {
                show_changes(game, &before, &built.content);
            }
        }
        generate::summarise(&opened, &update);
        Ok(())
    }

    fn note_outside_files(&mut self, root: &Path, project: &Project) {
        for game in project.games() {
            let folder = root.join("packs").join(game.id());
            let mut named: Vec<PathBuf> = game.levels_files().iter().map(|path| root.join(path)).collect();
            // A Rust game's rules are compiled in, so a change to their source means nothing until a restart.
            if let Some(command) = game.command() {
                let words = command.iter().map(|word| folder.join(word));
                if self.memos.is_compiled(game.id()) {
                    self.compiled.extend(words);
                    self.commands.insert(game.id().to_owned(), game.rules_files().to_vec());
                } else {
                    named.extend(words);
                    self.commands.insert(game.id().to_owned(), command.to_vec());
                }
                named.extend(game.rules_files().iter().map(|path| root.join(path)));
            } else {
                self.commands.remove(game.id());
            }
            let named = named.into_iter().filter_map(|path| dunce::canonicalize(path).ok());
            for file in named.filter(|file| file.is_file() && !file.starts_with(&folder)) {
                self.outside.entry(file).or_default().insert(game.id().to_owned());
            }
        }
    }

    /// The games to make again, where none means all; or `None` when no input changed.
    fn affected(&self, root: &Path, paths: &BTreeSet<PathBuf>, round: Round) -> Option<Vec<String>> {
        let wanted = &self.context.global.games;
        let (mut games, mut is_everything) = (BTreeSet::new(), false);
        for path in paths.difference(&self.compiled) {
            let parts: Vec<_> =
                path.strip_prefix(root).into_iter().flatten().map(|part| part.to_string_lossy()).collect();
            let mut changed_rules: Vec<&str> =
                self.outside.get(path).into_iter().flatten().map(String::as_str).collect();
            match &parts.iter().map(AsRef::as_ref).collect::<Vec<&str>>()[..] {
                parts if parts.iter().any(|part| is_scratch(part)) => {}
                ["contracts", name] => is_everything |= name.ends_with(".json") && !name.ends_with(".schema.json"),
                ["packs", _, name] if is_generated_name(name) => {}
                ["packs", game, "plan.toml"] | ["packs", game, "names", ..] => {
                    games.insert((*game).to_owned());
                }
                ["packs", game, _, ..] if root.join("packs").join(game).join("plan.toml").exists() => {
                    let folder = root.join("packs").join(game);
                    if self.commands.get(*game).is_none_or(|command| is_an_edit(&folder, command, path, round)) {
                        changed_rules.push(game);
                    }
                }
                _ => {}
            }
            for game in changed_rules {
                self.memos.forget(game);
                games.insert(game.to_owned());
            }
        }
        games.retain(|game| wanted.is_empty() || wanted.contains(game));
        if is_everything && root.join(CONTRACT).exists() {
            return Some(wanted.clone());
        }
        if games.is_empty() { None } else { Some(games.into_iter().collect()) }
    }
}

/// What editors, interpreters and our own writes leave about.
fn is_scratch(name: &str) -> bool {
    name.starts_with(['.', '#'])
        || name.ends_with('~')
        || name.ends_with(".log")
        || matches!(name, "__pycache__" | "node_modules" | "target")
}

fn show_changes(game: &PlannedGame, before: &Content, after: &Content) {
    let old: BTreeMap<_, _> = before.all().map(|level| (level.place, &level.entry)).collect();
    let changed: Vec<&Level> = after.all().filter(|level| old.get(&level.place) != Some(&&level.entry)).collect();
    for level in changed.iter().take(MOST_BOARDS_SHOWN) {
        let picture = |entry| game.describe(entry).unwrap_or_else(|error| error.message);
        let diff = terminal::diff(
            &old.get(&level.place).map(|entry| picture(entry)).unwrap_or_default(),
            &picture(&level.entry),
        );
        say(format_args!("{BOLD}{} {}{BOLD:#}\n{diff}", game.id(), level.place));
    }
    if changed.len() > MOST_BOARDS_SHOWN {
        say(format_args!("… and {} more changed in {}", changed.len() - MOST_BOARDS_SHOWN, game.id()));
    }
}
