//! Goldens: boundary levels written for a person to read, stored as insta snapshots.

mod pins;
mod review;
mod snapshot;

use levelwright_engine::{ENDLESS, EngineError, seed};

pub(crate) use self::pins::Pin;
pub use self::review::Pending;
pub(crate) use self::snapshot::{newer_goldens, try_read_body};
use crate::finding::BareFinding;
use crate::formats::compact;
use crate::{Content, Entry, Finding, PlannedGame};

/// What a golden should hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Golden {
    /// The snapshot's name in `goldens/<game>/`.
    pub name: String,
    /// Its body.
    pub text: String,
    pub(crate) pin: Pin,
}

impl PlannedGame {
    /// The seed and difficulty of each golden's board, less hand-made ones.
    pub(crate) fn golden_recipes(&self, content: &Content) -> Vec<(Pin, u32, u8)> {
        let recipe = |pin: Pin| match pin {
            Pin::Endless => Some((pin, self.endless_seed(), ENDLESS)),
            Pin::At(place) => {
                let entry = &content.get(place)?.entry;
                Some((pin, entry.seed?, entry.difficulty))
            }
        };
        self.all_pins().into_iter().filter_map(recipe).collect()
    }

    /// The seed of the endless run that goldens and `show` use.
    pub fn endless_seed(&self) -> u32 {
        seed::hash(&format!("{}:endless", self.id()))
    }

    /// The goldens of `content`, with each generated board made again from its seed. Released boards stand as they are.
    pub fn remade_goldens(&self, mut content: Content) -> Result<Vec<Golden>, Box<Finding>> {
        let pinned = self.all_pins();
        let levels = content.packs.iter_mut().flat_map(|pack| &mut pack.levels).chain(&mut content.days);
        for level in levels.filter(|level| pinned.contains(&Pin::At(level.place)) && !self.is_released(level)) {
            let Some(seed) = level.entry.seed else { continue };
            let board = self.create_again(level, seed);
            level.entry.board =
                board.map_err(|error| self.in_plan(level.place, BareFinding::from(error).of(level.place)))?;
        }
        self.goldens(&content)
    }

    pub(crate) fn goldens(&self, content: &Content) -> Result<Vec<Golden>, Box<Finding>> {
        let mut goldens = Vec::new();
        for pin in self.all_pins() {
            let text = match pin {
                Pin::Endless => self.describe_endless(),
                Pin::At(place) => {
                    let Some(level) = content.get(place) else { continue };
                    self.describe(&level.entry)
                }
            };
            let name = pin.name();
            let text = text.map_err(|error| BareFinding::from(error).of(&name).in_file(&self.source.path))?;
            goldens.push(Golden { name, text, pin });
        }
        Ok(goldens)
    }

    /// An entry as its golden shows it.
    pub fn describe(&self, entry: &Entry) -> Result<String, EngineError> {
        let origin = entry.seed.map_or("hand-made".to_owned(), |seed| format!("seed {seed}"));
        let mut head =
            format!("{origin} difficulty {} id {}\nstars {}", entry.difficulty, entry.id, compact(&entry.stars));
        for (label, text) in [("title", &entry.title), ("author", &entry.author)] {
            if let Some(text) = text {
                head += &format!("\n{label} {}", compact(text));
            }
        }
        Ok(with_picture(&head, &self.engine.describe(&entry.board, &[])?))
    }

    /// The endless run as its golden shows it.
    pub fn describe_endless(&self) -> Result<String, EngineError> {
        let seed = self.endless_seed();
        let picture = self.engine.describe(&self.create(seed, ENDLESS)?, &[])?;
        Ok(with_picture(&format!("seed {seed} difficulty {ENDLESS}"), &picture))
    }
}

fn with_picture(head: &str, picture: &str) -> String {
    format!("{head}\n{}", picture.replace("\r\n", "\n").replace('\r', "\n")).trim_end().to_owned()
}
