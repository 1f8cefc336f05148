//! A puzzle as a list of marks.

use levelwright_grid::notation::{figures, undrawn_rules};
use levelwright_grid::rules::Rule;
use levelwright_grid::{Cell, Progress, Puzzle};
use serde::{Deserialize, Serialize};

use crate::fog::{Cover, hidden_cells};
use crate::mark::{INK, rgb, rough_width, union};
use crate::{Layer, Mark, Shape, board};

const MARGIN: f32 = 0.12;
const CAGE_DASH: f32 = 0.065;

/// What a scene shows. By default: givens, fog and the caption, and no progress.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    /// Draw the givens.
    pub givens: bool,
    /// Draw the player's entries, notes and colours.
    pub progress: bool,
    /// Draw fog, and leave out all that it hides.
    pub fog: bool,
    /// Let correct entries clear fog even when progress is not drawn, for a player that draws its own digits.
    pub live: bool,
    /// Name the rules that have no drawing, such as anti-knight, under the grid.
    pub caption: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { givens: true, progress: false, fog: true, live: false, caption: true }
    }
}

impl Options {
    /// For a player that draws its own digits, notes and colours: clues, borders and the fog as it now lies.
    #[doc(hidden)]
    pub fn player() -> Self {
        Self { givens: false, live: true, caption: false, ..Self::default() }
    }
}

/// All that is drawn for a puzzle, in cells from the grid's top-left corner.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Scene {
    /// The puzzle's title, for those who cannot see the picture. It is not drawn.
    pub title: String,
    /// The number of rows and of columns.
    pub size: u8,
    /// The left, top, width and height of a box that holds every mark: an SVG `viewBox`.
    pub view: [f32; 4],
    /// The cells under fog, in reading order. No mark tells what they hold.
    pub hidden: Vec<Cell>,
    /// The marks, in the order to paint them, which is by layer.
    pub marks: Vec<Mark>,
}

impl Scene {
    /// Lays out a puzzle.
    pub fn new(puzzle: &Puzzle, options: &Options) -> Self {
        let (size, side) = (puzzle.size, f32::from(puzzle.size));
        let entries = if options.progress || options.live { &puzzle.progress.values[..] } else { &[] };
        let hidden = if options.fog { hidden_cells(puzzle, entries) } else { Vec::new() };
        let clues = clue_marks(puzzle);
        let mut bounds = clues.iter().map(painted_extent).fold([0.0, 0.0, side, side], union);

        let mut marks =
            vec![Mark::filled(board::block([side / 2.0; 2], side, side), Layer::Paper, "paper", rgb(0xffffff))];
        marks.extend(board::borders(puzzle, Layer::Grid, |_| true));
        let cover = Cover { size, hidden: &hidden };
        marks.extend(clues.into_iter().flat_map(|mark| cover.visible_parts(mark)));
        marks.extend(hidden.iter().copied().map(board::fog));
        marks.extend(board::borders(puzzle, Layer::Fog, |cell| hidden.contains(&cell)));
        for cell in Cell::all(size).filter(|cell| !hidden.contains(cell)) {
            let given = puzzle.givens[cell.index(size)];
            marks.extend((options.givens && given != 0).then(|| board::given(cell, given)));
            if options.progress {
                marks.extend(board::progress(puzzle, cell));
            }
        }
        let caption = undrawn_rules(puzzle).join(", ");
        if options.caption && !caption.is_empty() {
            let height = (side / rough_width(&caption)).min(side * 0.04);
            marks.push(Mark::text([side / 2.0, bounds[3] + 0.1 + height], caption, height, "caption", INK));
            bounds[3] += 0.1 + height * 1.6;
        }
        marks.sort_by_key(|mark| mark.layer);

        let [left, top, right, bottom] = bounds;
        let view = [left - MARGIN, top - MARGIN, right - left + 2.0 * MARGIN, bottom - top + 2.0 * MARGIN];
        Self { title: puzzle.metadata.title.clone(), size, view, hidden, marks }
    }

    /// Lays out a puzzle with an answer entered, and no fog. There is none unless the digits solve it.
    pub fn solved(puzzle: &Puzzle, answer: &[u8]) -> Option<Self> {
        let mut document = puzzle.is_solved_by(answer).then(|| puzzle.clone().into_document())?;
        document.progress = Progress::default();
        document.progress.values = answer.iter().zip(&puzzle.givens).map(|(digit, given)| digit - given).collect();
        let options = Options { progress: true, fog: false, caption: false, ..Options::default() };
        Some(Self::new(&Puzzle::new(document).ok()?, &options))
    }
}

fn painted_extent(mark: &Mark) -> [f32; 4] {
    let ([left, top, right, bottom], reach) = (mark.extent(), mark.thickness / 2.0);
    [left - reach, top - reach, right + reach, bottom + reach]
}

/// The setter's underlays, then the rules, then the setter's overlays.
fn clue_marks(puzzle: &Puzzle) -> Vec<Mark> {
    let mut marks = Vec::new();
    for (index, (clue, figure)) in puzzle.rules.iter().zip(figures(puzzle)).enumerate() {
        for mut mark in figure.iter().flat_map(|drawing| Mark::of_drawing(drawing, clue.rule.kind().id, Some(index))) {
            if matches!((&clue.rule, &mark.shape), (Rule::Killer(_), Shape::Line { points }) if points.len() > 2) {
                mark.dash = Some(CAGE_DASH);
            }
            marks.push(mark);
        }
    }
    marks.sort_by(|a, b| depth(a).total_cmp(&depth(b)));
    let drawings = puzzle.drawings.iter().flat_map(|drawing| Mark::of_drawing(drawing, "drawing", None));
    let (under, over): (Vec<Mark>, Vec<Mark>) = drawings.partition(|mark| mark.layer == Layer::Under);
    [under, marks, over].concat()
}

/// Among clues, tints lie lowest and broad lines lie under narrow ones, so that crossing clues all show.
fn depth(mark: &Mark) -> f32 {
    match mark.shape {
        _ if mark.layer == Layer::Over => f32::from(mark.dash.is_none()),
        Shape::Rectangle { width: 1.0, height: 1.0, .. } => -3.0,
        Shape::Text { .. } => 1.0,
        Shape::Line { .. } if mark.thickness < 0.5 => -mark.thickness,
        _ if mark.stroke.is_some() => 0.0,
        _ => -2.0,
    }
}
