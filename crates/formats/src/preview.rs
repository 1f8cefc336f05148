//! What became of everything in an import.

use std::fmt;

use levelwright_grid::rules::KINDS;
use levelwright_grid::{Puzzle, Regions, Shape};
use serde::Serialize;

use crate::Import;

/// How many items of one of the source's lists of drawings were kept.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The list's name in the source, such as `overlays`.
    pub name: &'static str,
    /// Items that became drawings.
    pub kept: usize,
    /// Items that were left out, with a warning.
    pub left_out: usize,
}

/// An import's mapping in four parts, each a list of lines for a person to read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Preview {
    /// The name of the format that was read.
    pub format: &'static str,
    /// What the solver enforces.
    pub rules: Vec<String>,
    /// Drawings and fog: shown, never enforced.
    pub drawings: Vec<String>,
    /// Words, the stored solution and progress.
    pub metadata: Vec<String>,
    /// What was left out or is not enforced.
    pub warnings: Vec<String>,
}

impl Import {
    /// Says what is enforced, what is only kept, and what is not.
    pub fn preview(&self) -> Preview {
        let (puzzle, warnings) = (&self.puzzle, self.warnings.clone());
        let mut drawings: Vec<String> = self.drawn.iter().filter_map(|tally| counted(tally.name, tally.kept)).collect();
        if drawings.is_empty() {
            drawings = shapes(puzzle);
        }
        drawings.extend(puzzle.fog.iter().map(|fog| format!("fog, lit cells: {}", fog.lights.len())));
        Preview { format: self.format.name(), rules: rules(puzzle), drawings, metadata: metadata(puzzle), warnings }
    }
}

fn counted(name: &str, count: usize) -> Option<String> {
    (count > 0).then(|| format!("{name}: {count}"))
}

fn filled(digits: &[u8]) -> usize {
    digits.iter().filter(|&&digit| digit != 0).count()
}

fn rules(puzzle: &Puzzle) -> Vec<String> {
    let houses = match puzzle.regions {
        Regions::None => "rows and columns",
        Regions::Boxes => "rows, columns and boxes",
        _ => "rows, columns and irregular regions",
    };
    let mut lines = vec![format!("{0}x{0} {houses}", puzzle.size)];
    lines.extend(counted("givens", filled(&puzzle.givens)));
    for (kind, negated) in KINDS.iter().flat_map(|kind| [(kind, false), (kind, true)]) {
        let count = puzzle.rules.iter().filter(|clue| clue.rule.kind() == *kind && clue.negated == negated).count();
        lines.extend(counted(&format!("{}{}", if negated { "false " } else { "" }, kind.id), count));
    }
    lines
}

fn shapes(puzzle: &Puzzle) -> Vec<String> {
    let name = |shape: &Shape| match shape {
        Shape::Line { .. } => "lines",
        Shape::Text { .. } => "texts",
        _ => "shapes",
    };
    let count =
        |wanted| counted(wanted, puzzle.drawings.iter().filter(|drawing| name(&drawing.shape) == wanted).count());
    ["lines", "shapes", "texts"].into_iter().filter_map(count).collect()
}

fn metadata(puzzle: &Puzzle) -> Vec<String> {
    let (words, progress) = (&puzzle.metadata, &puzzle.progress);
    let known =
        [("title", &words.title), ("author", &words.author), ("rules", &words.rules), ("source", &words.source)];
    let entries = known.into_iter().chain(words.other.iter().map(|(name, text)| (&name[..], text)));
    let line = |(name, text): (&str, &String)| {
        let more = if text.chars().count() > 80 { "…" } else { "" };
        format!("{name:.40}: {text:.80}{more}").replace(char::is_control, " ")
    };
    let mut lines: Vec<String> = entries.filter(|(_, text)| !text.is_empty()).map(line).collect();
    lines.extend(puzzle.solution.iter().map(|_| "stored solution".to_owned()));
    lines.extend(counted("entered digits", filled(&progress.values)));
    lines.extend(counted("notes", progress.centre.len() + progress.corner.len()));
    lines.extend(counted("coloured cells", progress.colours.len()));
    lines
}

impl fmt::Display for Preview {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Read as {}", self.format)?;
        for (heading, lines) in [
            ("Rules that the solver enforces", &self.rules),
            ("Drawings kept", &self.drawings),
            ("Metadata kept", &self.metadata),
            ("Warnings", &self.warnings),
        ] {
            writeln!(f, "{heading}:{}", if lines.is_empty() { " none" } else { "" })?;
            lines.iter().try_for_each(|line| writeln!(f, "  {line}"))?;
        }
        Ok(())
    }
}
