//! What a game ships: packs, calendars, names and a manifest. No proofs, since they spoil.

use std::collections::BTreeMap;

use jiff::civil::Date;
use levelwright_engine::ENDLESS;
use serde::Serialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::id_map::id_map;
use crate::build::unapproved_changes;
use crate::check::{replay_stored, shape};
use crate::content::{calendar_file, pack_file};
use crate::formats::lock::RolloverChange;
use crate::formats::{FORMAT, compact, one_to_a_line};
use crate::game::Settings;
use crate::stored::Stored;
use crate::{Clock, Content, Finding, PlannedGame, Project, Rollover, Write, names};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct GameManifest<'a> {
    id: &'a str,
    /// The registered engine; null for a game in another language.
    engine: Option<&'a str>,
    /// The release that this content is, if it is exactly the last one.
    release: Option<&'a str>,
    packs: Vec<String>,
    daily: Option<Daily>,
    endless: Option<Value>,
    names: BTreeMap<String, String>,
    /// The id map: for each release, its packs with their gates and level ids in order, whole or as edits.
    releases: Vec<Value>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Daily {
    from: Date,
    until: Date,
    rollover: Rollover,
    #[serde(skip_serializing_if = "Option::is_none")]
    rollover_change: Option<RolloverChange>,
    years: BTreeMap<i16, String>,
}

impl Project {
    /// The files of an export of the committed content, by path within it, with `manifest.json` last.
    /// `extras` are shipped and checksummed too. It refuses content that is out of shape, whose proofs do not
    /// replay, or that would take from players what they have.
    pub fn export(&self, extras: Vec<Write>, clock: Clock) -> Result<Vec<Write>, Vec<Finding>> {
        let mut refusals = self.mistakes();
        let (mut files, mut games) = (extras, Vec::new());
        for game in &self.games {
            refusals.extend(names::check(&*self.files, game));
            let stored = Stored::read(&*self.files, game);
            refusals.extend(replay_stored(game, &stored));
            if stored.unreadable.is_empty() {
                refusals.extend(shape(game, &stored));
                refusals.extend(unapproved_changes(game, &stored.content, clock.begun));
                games.push(self.export_game(game, &stored.content, &mut files));
                refusals.extend(stored.mislabelled);
            }
        }
        if !refusals.is_empty() {
            return Err(refusals);
        }
        let sha256 = |text: &str| Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect::<String>();
        let checksums: BTreeMap<_, _> = files.iter().map(|file| (&file.path, sha256(&file.text))).collect();
        let manifest = json!({"format": FORMAT, "games": games, "sha256": checksums});
        files.push(Write::new("manifest.json", one_to_a_line(&manifest, &["games", "sha256"])));
        Ok(files)
    }

    fn export_game<'a>(&self, game: &'a PlannedGame, content: &Content, files: &mut Vec<Write>) -> GameManifest<'a> {
        let path = |name: &str| format!("{}/{name}", game.id());
        files.extend(content.shipped_files(game).into_iter().map(|(name, text)| Write::new(path(&name), text)));
        let mut names = BTreeMap::new();
        for (locale, catalog) in self.pack_names(game) {
            let catalog: BTreeMap<_, _> = (1..).map(|number| game.name_key(number)).zip(catalog).collect();
            let file = path(&format!("names/{locale}.json"));
            files.push(Write::new(&file, compact(&catalog) + "\n"));
            names.insert(locale, file);
        }
        let slots = || content.all().map(|level| (level.place, &level.entry.id));
        let is_unchanged = game.lock.last().is_some_and(|last| !last.is_merge())
            && content.all().all(|it| game.lock.entries.get(&it.entry.id).is_some_and(|old| old.entry == it.entry));
        let release = match game.lock.last() {
            Some(last) if is_unchanged && last.slots().eq(slots()) && last.packs == content.outline() => {
                Some(last.name.as_str())
            }
            _ => None,
        };
        let mut endless = None;
        if game.is_endless() {
            let Settings { generator, tuning, .. } = &game.settings;
            endless = Some(json!({"difficulty": ENDLESS, "generator": generator, "tuning": tuning.knobs(ENDLESS)}));
        }
        GameManifest {
            id: game.id(),
            engine: game.engine_name(),
            release,
            packs: content.packs.iter().map(|pack| path(&pack_file(pack.number))).collect(),
            daily: game.schedule.calendar.as_ref().map(|daily| Daily {
                from: daily.settings.from,
                until: daily.until,
                rollover: daily.settings.rollover,
                rollover_change: game.rollover_change(),
                years: (daily.settings.from.year()..=daily.until.year())
                    .map(|year| (year, path(&calendar_file(year))))
                    .collect(),
            }),
            endless,
            names,
            releases: id_map(&game.lock),
        }
    }
}
