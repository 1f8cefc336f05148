//! A picture that stands alone: the title above the grid, and the rules below it.

use levelwright_grid::Puzzle;
use levelwright_grid::notation::rules_in_words;

use super::font::width;
use super::layout::{LEADING, shortened};
use crate::mark::INK;
use crate::{Mark, Scene};

/// Enough for any real rules, and few enough that the grid stays legible.
const MOST_LINES: usize = 60;

impl Scene {
    /// Adds the puzzle's title, its author, and its rules in the setter's words or else in ours.
    #[doc(hidden)]
    pub fn with_words(mut self, puzzle: &Puzzle) -> Self {
        let [left, top, across, down] = self.view;
        let (small, large, margin) = (across / 36.0, across / 22.0, across / 40.0);
        let words = &puzzle.metadata;
        let heading = match (words.title.trim(), words.author.trim()) {
            (title, "") => title.to_owned(),
            ("", author) => format!("By {author}"),
            (title, author) => format!("{title}, by {author}"),
        };
        let rules = if words.rules.trim().is_empty() { rules_in_words(puzzle).join(" ") } else { words.rules.clone() };
        let heading = shortened(&heading, large, across - 2.0 * margin, 3);
        let rules = shortened(&rules, small, across - 2.0 * margin, MOST_LINES);
        let height = |lines: &[String], size: f32| lines.len() as f32 * size * LEADING + margin;
        let (above, below) = (height(&heading, large), height(&rules, small));
        for (lines, size, from) in [(heading, large, top - above + margin), (rules, small, top + down)] {
            for (row, line) in lines.into_iter().enumerate() {
                let centre = [left + margin + size * width(&line) / 2.0, from + (row as f32 + 0.5) * size * LEADING];
                self.marks.push(Mark::text(centre, line, size, "caption", INK));
            }
        }
        self.view = [left, top - above, across, above + down + below];
        self
    }
}
