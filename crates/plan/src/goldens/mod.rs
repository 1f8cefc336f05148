//! Goldens: boundary levels written for a person to read, stored as insta snapshots.

mod pins;

use levelwright_engine::{ENDLESS, EngineError, seed};

use crate::finding::Flaw;
use crate::formats::{FORMAT, compact};
use crate::input::{MAX_WRITTEN_BYTES, decode, refuse_newer};
use crate::{Changes, Content, Entry, Files, Finding, Game, Place, Project, Rule, Write};

/// What a golden should hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Golden {
    /// The snapshot's name in `goldens/<game>/`.
    pub name: String,
    /// Its body.
    pub text: String,
    /// `None` for the endless run.
    pub(crate) place: Option<Place>,
}

/// A change to a golden that waits for a person.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pending {
    /// The accepted snapshot's path.
    pub path: String,
    /// Its body, unless the golden is new.
    pub accepted: Option<String>,
    /// The body to come, unless the golden is no longer pinned.
    pub proposed: Option<String>,
}

impl Golden {
    pub(crate) fn path(&self, game: &Game) -> String {
        format!("{}/{}.snap", game.goldens_folder(), self.name)
    }
}

pub(crate) fn snapshot(game: &Game, body: &str) -> String {
    format!("---\nsource: {}\nformat: {FORMAT}\n---\n{body}\n", game.source.path)
}

/// The body of a snapshot file, as insta compares it.
pub(crate) fn try_read_body(files: &dyn Files, path: &str) -> Result<Option<String>, String> {
    Ok(read(files, path)?.map(|text| header_and_body(&text).1.trim_end().to_owned()))
}

/// The same, where a file that cannot be read is as good as none.
pub(crate) fn read_body(files: &dyn Files, path: &str) -> Option<String> {
    try_read_body(files, path).ok()?
}

fn header_and_body(text: &str) -> (&str, &str) {
    text.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---\n")).unwrap_or(("", text))
}

fn read(files: &dyn Files, path: &str) -> Result<Option<String>, String> {
    Ok(files.read(path, MAX_WRITTEN_BYTES)?.map(|bytes| decode(&bytes).unwrap_or_default()))
}

fn name_of(place: Option<Place>) -> String {
    place.map_or("endless".to_owned(), |place| place.to_string().replace(' ', "-"))
}

/// Whether a file in a game's goldens has a name that we give. Others are the user's own snapshots.
fn is_ours(file: &str) -> bool {
    let Some(name) = file.trim_end_matches(".new").strip_suffix(".snap") else { return false };
    name == name_of(name.split_once('-').and_then(|(_, place)| place.parse().ok()))
}

impl Game {
    /// The seed and difficulty of each golden's board, less hand-made ones.
    pub(crate) fn golden_recipes(&self, content: &Content) -> Vec<(Option<Place>, u32, u8)> {
        let recipe = |place: Option<Place>| match place {
            None => Some((None, self.endless_seed(), ENDLESS)),
            Some(at) => content.get(at).and_then(|level| Some((place, level.entry.seed?, level.entry.difficulty))),
        };
        self.pinned_places().into_iter().filter_map(recipe).collect()
    }

    /// The seed of the endless run that goldens and `show` use.
    pub fn endless_seed(&self) -> u32 {
        seed::hash(&format!("{}:endless", self.id()))
    }

    /// The goldens of `content`, with each generated board made again from its seed. Released boards stand as they are.
    pub fn remade_goldens(&self, mut content: Content) -> Result<Vec<Golden>, Box<Finding>> {
        let pinned = self.pinned_places();
        let levels = content.packs.iter_mut().flat_map(|pack| &mut pack.levels).chain(&mut content.days);
        for level in levels.filter(|level| pinned.contains(&Some(level.place)) && !self.is_released(level)) {
            let Some(seed) = level.entry.seed else { continue };
            let board = self.create(seed, level.entry.difficulty);
            level.entry.board = board.map_err(|error| self.in_plan(level.place, Flaw::from(error).of(level.place)))?;
        }
        self.goldens(&content)
    }

    pub(crate) fn goldens(&self, content: &Content) -> Result<Vec<Golden>, Box<Finding>> {
        let mut goldens = Vec::new();
        for place in self.pinned_places() {
            let text = match place.map(|place| content.get(place)) {
                None => self.describe_endless(),
                Some(Some(level)) => self.describe(&level.entry),
                Some(None) => continue,
            };
            let name = name_of(place);
            let text = text.map_err(|error| Flaw::from(error).of(&name).in_file(&self.source.path))?;
            goldens.push(Golden { name, text, place });
        }
        Ok(goldens)
    }

    /// An entry as its golden shows it.
    pub fn describe(&self, entry: &Entry) -> Result<String, EngineError> {
        let origin = entry.seed.map_or("hand-made".to_owned(), |seed| format!("seed {seed}"));
        let head = format!("{origin} difficulty {} id {}\nstars {}", entry.difficulty, entry.id, compact(&entry.stars));
        Ok(with_picture(&head, &self.engine.describe(&entry.board, &[])?))
    }

    /// The endless run as its golden shows it.
    pub fn describe_endless(&self) -> Result<String, EngineError> {
        let seed = self.endless_seed();
        let picture = self.engine.describe(&self.create(seed, ENDLESS)?, &[])?;
        Ok(with_picture(&format!("seed {seed} difficulty {ENDLESS}"), &picture))
    }

    /// A finding for each golden that a later release wrote.
    pub(crate) fn newer_goldens(&self, files: &dyn Files) -> Vec<Finding> {
        let folder = self.goldens_folder();
        let newer = |file: String| {
            let path = format!("{folder}/{file}");
            let text = read(files, &path).ok()??;
            let format = header_and_body(&text).0.lines().find_map(|line| line.strip_prefix("format:"))?;
            refuse_newer(Some(&format.into()), Rule::GoldenDrift).err().map(|flaw| flaw.in_file(path))
        };
        files.list(&folder).into_iter().filter(|file| is_ours(file)).filter_map(newer).collect()
    }

    /// Our snapshot files that no pin asks for any more.
    pub(crate) fn unpinned_snapshots(&self, files: &dyn Files) -> Vec<String> {
        let wanted: Vec<String> = self.pinned_places().into_iter().map(|place| name_of(place) + ".snap").collect();
        let folder = self.goldens_folder();
        let is_stale =
            |file: &String| is_ours(file) && !wanted.iter().any(|name| name == file.trim_end_matches(".new"));
        files.list(&folder).into_iter().filter(is_stale).map(|file| format!("{folder}/{file}")).collect()
    }
}

fn with_picture(head: &str, picture: &str) -> String {
    format!("{head}\n{}", picture.replace("\r\n", "\n").replace('\r', "\n")).trim_end().to_owned()
}

impl Project {
    /// The golden changes that wait for review.
    pub fn pending_goldens(&self) -> Vec<Pending> {
        let files = &*self.files;
        let mut pending = Vec::new();
        for game in &self.games {
            for place in game.pinned_places() {
                let path = format!("{}/{}.snap", game.goldens_folder(), name_of(place));
                if let Some(proposed) = read_body(files, &format!("{path}.new")) {
                    pending.push(Pending { accepted: read_body(files, &path), proposed: Some(proposed), path });
                }
            }
            let unpinned = game.unpinned_snapshots(files).into_iter().filter(|path| path.ends_with(".snap"));
            pending.extend(unpinned.map(|path| Pending { accepted: read_body(files, &path), proposed: None, path }));
        }
        pending
    }

    /// What accepting every pending golden does.
    pub fn accept_goldens(&self) -> Changes {
        let mut changes = Changes::default();
        for Pending { path, proposed, .. } in self.pending_goldens() {
            let game = self.games.iter().find(|game| path.starts_with(&format!("{}/", game.goldens_folder())));
            match game.zip(proposed) {
                Some((game, body)) => {
                    changes.removals.push(format!("{path}.new"));
                    changes.writes.push(Write::new(path, snapshot(game, &body)));
                }
                None => changes.removals.push(path),
            }
        }
        changes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_that_we_give_are_ours() {
        assert!(["level-7.snap", "daily-2027-01-01.snap.new", "endless.snap"].into_iter().all(is_ours));
        assert!(!["level-07.snap", "mine.snap", "level-7.txt", "boss-7.snap"].into_iter().any(is_ours));
    }
}
