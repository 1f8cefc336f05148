//! A plan's `[tiles]`: how `play` draws the characters of a view. No level depends on it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::plan::PlanFile;
use crate::finding::BareFinding;
use crate::{Files, Finding, PlannedGame, Project, Rule};

const MAX_PICTURE_BYTES: u64 = 1 << 20;
const MOST_TILES: usize = 256;
const MEDIA_TYPES: [(&str, &str); 6] = [
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("gif", "image/gif"),
    ("webp", "image/webp"),
    ("svg", "image/svg+xml"),
];

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Tile")]
pub(crate) struct TileTable {
    /// Such as "#e4572e", or a CSS name such as "tomato".
    #[serde(alias = "color")]
    colour: Option<String>,
    /// An emoji, or other short text, in place of the character.
    emoji: Option<String>,
    /// A PNG, JPEG, GIF, WebP or SVG file, from the plan's folder.
    picture: Option<String>,
    /// What a screen reader calls it.
    name: Option<String>,
}

/// How one character is drawn.
pub struct Tile {
    /// A CSS colour.
    pub colour: Option<String>,
    /// Text in place of the character.
    pub emoji: Option<String>,
    /// A picture's media type and bytes.
    pub picture: Option<(&'static str, Vec<u8>)>,
    /// What a screen reader calls it.
    pub name: Option<String>,
}

impl Project {
    /// A game's tiles by character, with their pictures read.
    pub fn tiles(&self, game: &PlannedGame) -> Result<BTreeMap<String, Tile>, Vec<Finding>> {
        let plan: PlanFile = game.source.read()?;
        let mistake = |pointer: &str, message: String, fix: &str| {
            vec![game.source.at(pointer, BareFinding::new(Rule::LevelsConfig, message, fix))]
        };
        if plan.tiles.len() > MOST_TILES {
            return Err(mistake("/tiles", format!("there are more than {MOST_TILES} tiles"), "keep fewer"));
        }
        let mut tiles = BTreeMap::new();
        for (symbol, TileTable { colour, emoji, picture, name }) in plan.tiles {
            let colour = colour.map(|colour| colour.trim().to_owned());
            if let Some(colour) = &colour
                && !is_a_colour(colour)
            {
                let fix = "write it as \"#e4572e\", or as a CSS name such as \"tomato\"";
                return Err(mistake(&format!("/tiles/{symbol}/colour"), format!("`{colour}` is not a colour"), fix));
            }
            let read = |path: String| {
                read_picture(&*self.files, &game.paths.file(&path.replace('\\', "/"))).map_err(|cause| {
                    let fix = "name a PNG, JPEG, GIF, WebP or SVG file of at most 1 MiB, from the plan's folder";
                    mistake(&format!("/tiles/{symbol}/picture"), format!("cannot use `{path}`: {cause}"), fix)
                })
            };
            let picture = picture.map(read).transpose()?;
            tiles.insert(symbol, Tile { colour, emoji, picture, name });
        }
        Ok(tiles)
    }
}

fn is_a_colour(text: &str) -> bool {
    match text.strip_prefix('#') {
        Some(digits) => matches!(digits.len(), 3 | 4 | 6 | 8) && digits.bytes().all(|digit| digit.is_ascii_hexdigit()),
        None => !text.is_empty() && text.bytes().all(|letter| letter.is_ascii_alphabetic()),
    }
}

fn read_picture(files: &dyn Files, path: &str) -> Result<(&'static str, Vec<u8>), String> {
    let extension = path.rsplit('.').next().unwrap_or_default();
    let Some((_, media_type)) = MEDIA_TYPES.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(extension)) else {
        return Err("it is not named like a picture".to_owned());
    };
    Ok((media_type, files.read(path, MAX_PICTURE_BYTES)?.ok_or("there is no such file")?))
}
