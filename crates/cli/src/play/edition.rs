//! A game's rules and levels, as they stood at one time.

use std::sync::Arc;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use jiff::ToSpan;
use jiff::civil::Date;
use levelwright_engine::Engine;
use levelwright_plan::{Content, Level, PlannedGame, Project, Tile};
use serde_json::{Value, json};

use crate::context::{Context, Opened};
use crate::failure::Failure;
use crate::folder::{Access, Folder};

const DAILIES_SHOWN: i32 = 7;

/// A plan that was read, with its game's command ready to start.
pub(super) struct Plan {
    pub(super) project: Project,
    /// As the page takes them.
    pub(super) tiles: Value,
    pub(super) pack_names: Vec<String>,
    today: Date,
}

impl Plan {
    /// The project's lock is held only while it is read, so that other commands can run beside the page.
    pub(super) fn read(id: &str, context: &Context) -> Result<Arc<Self>, Failure> {
        let folder = Folder::find(context.global.root.as_deref())?;
        let root = folder.root.clone();
        let opened =
            Opened::new(folder, Access::Read, &[id.to_owned()], &context.cached_registry(&root))?.readable()?;
        let game = opened.only_game();
        let tiles = opened.project.tiles(game).map_err(|mistakes| Failure::rendered(2, opened.render(&mistakes)))?;
        let tiles = tiles.into_iter().map(|(symbol, tile)| (symbol, for_the_page(tile))).collect();
        let mut names = opened.project.pack_names(game);
        let pack_names = names.remove("en").or(names.into_values().next()).unwrap_or_default();
        let today = context.today(game.rollover().unwrap_or_default());
        Ok(Arc::new(Self { project: opened.project, tiles, pack_names, today }))
    }

    pub(super) fn game(&self) -> &PlannedGame {
        &self.project.games()[0]
    }

    pub(super) fn engine(&self) -> &dyn Engine {
        self.game().engine()
    }

    /// The levels that `generate` last wrote, if they can be read.
    pub(super) fn committed(&self) -> Option<Content> {
        self.project.committed(self.game()).ok()
    }
}

fn for_the_page(Tile { colour, emoji, picture, name }: Tile) -> Value {
    let picture =
        picture.map(|(media_type, bytes)| format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(bytes)));
    json!({"colour": colour, "emoji": emoji, "picture": picture, "name": name})
}

#[derive(Clone)]
pub(super) struct Edition {
    pub(super) plan: Arc<Plan>,
    pub(super) content: Arc<Content>,
}

impl Edition {
    /// The dailies of a week from today, or from the calendar's first day if that is later.
    pub(super) fn dailies(&self) -> Vec<(Date, &Level)> {
        let mut dailies = Vec::new();
        let first = match self.content.days.first().map(|level| level.place) {
            Some(levelwright_plan::Place::Date(first)) => first.max(self.plan.today),
            _ => return dailies,
        };
        for date in (0..DAILIES_SHOWN).map(|days| first.saturating_add(days.days())) {
            dailies.extend(self.content.served_on(date).map(|level| (date, level)));
        }
        dailies
    }

    pub(super) fn level(&self, id: &str) -> Option<&Level> {
        self.content.all().find(|level| level.entry.id == id)
    }
}
