//! What goes where on a page, in points from its top-left corner.

use levelwright_grid::Colour;

use super::font::width;
use crate::Scene;
use crate::mark::plain;

/// Baselines are this many font sizes apart.
pub(super) const LEADING: f32 = 1.32;

pub(super) enum Item {
    /// `at` is the left end of the baseline.
    Text { at: [f32; 2], size: f32, text: String, colour: Colour },
    /// `at` is the top-left corner of the scene's view, and `scale` the points to a cell.
    Picture { at: [f32; 2], scale: f32, scene: Scene },
}

#[derive(Default)]
pub(super) struct Page {
    pub(super) bookmark: Option<String>,
    pub(super) items: Vec<Item>,
}

impl Page {
    /// Sets lines under one another, from their top-left corner.
    pub(super) fn write(&mut self, [x, y]: [f32; 2], size: f32, lines: &[String], colour: Colour) {
        for (row, text) in lines.iter().enumerate().filter(|(_, text)| !text.is_empty()) {
            self.items.push(Item::Text {
                at: [x, y + size * (1.0 + row as f32 * LEADING)],
                size,
                text: text.clone(),
                colour,
            });
        }
    }
}

/// Breaks a text into lines no wider than `room`: at spaces, or inside a word that is too long by itself.
pub(super) fn wrap(text: &str, size: f32, room: f32) -> Vec<String> {
    let (mut lines, room) = (Vec::new(), room / size);
    for paragraph in text.lines().map(plain).filter(|paragraph| !paragraph.trim().is_empty()) {
        let (mut line, mut used) = (String::new(), 0.0);
        for word in paragraph.split_whitespace() {
            let mut add = |piece: &str, space: &str| {
                if !line.is_empty() && used + width(space) + width(piece) > room {
                    lines.push(std::mem::take(&mut line));
                    used = 0.0;
                }
                let space = if line.is_empty() { "" } else { space };
                used += width(space) + width(piece);
                line.extend([space, piece]);
            };
            if width(word) <= room {
                add(word, " ");
            } else {
                word.split_inclusive(|_| true)
                    .enumerate()
                    .for_each(|(index, it)| add(it, if index == 0 { " " } else { "" }));
            }
        }
        lines.push(line);
    }
    lines
}

/// At most `most` lines, with an ellipsis if there were more.
pub(super) fn shortened(text: &str, size: f32, room: f32, most: usize) -> Vec<String> {
    let whole = wrap(text, size, room);
    if whole.len() <= most {
        return whole;
    }
    let mut lines = wrap(text, size, room - size * width("…"));
    lines.truncate(most);
    lines[most - 1].push('…');
    lines
}
