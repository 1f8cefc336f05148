//! A puzzle as its player knows it. What is worked out from this alone cannot tell what lies under the fog.

use levelwright_grid::logic::{Position, Step};
use levelwright_grid::rules::{Clue, Maximum, Minimum, Rule};
use levelwright_grid::{Cell, Document, Puzzle};
use levelwright_render::fogged;

use crate::text;

/// What the fog leaves in view. With no fog, that is everything.
pub struct Seen {
    /// The givens, and the rules that are wholly in view. Every solution of the whole puzzle solves it.
    pub puzzle: Puzzle,
    /// The place of each of its rules among those of the whole puzzle.
    pub places: Vec<usize>,
    /// The givens, which always clear their cells, and the player's own digits and centre notes, under fog or not.
    pub position: Position,
}

impl Seen {
    /// Reads the fog as the progress of `whole` leaves it.
    pub fn of(whole: &Puzzle) -> Result<Self, String> {
        let (size, hidden) = (whole.size, fogged(whole));
        let is_covered = |clue: &Clue| {
            !is_always_shown(&clue.rule) && clue.rule.cells(whole).iter().any(|cell| hidden.contains(cell))
        };
        // Whether a mark lies under the fog must make no difference, or it would show.
        let may_loosen = |mark: &&Clue| match &mark.rule {
            Rule::Minimum(Minimum { cell, .. }) | Rule::Maximum(Maximum { cell, .. }) => {
                is_covered(mark) && !hidden.contains(cell)
            }
            _ => !hidden.is_empty(),
        };
        let marks: Vec<&Clue> = whole.rules.iter().filter(may_loosen).collect();
        let is_known = |clue: &Clue| !is_covered(clue) && !marks.iter().any(|it| exempts(&it.rule, &clue.rule));
        let places: Vec<usize> = (0..whole.rules.len()).filter(|&at| is_known(&whole.rules[at])).collect();

        let mut document = Document::new(size, whole.regions.clone());
        document.givens.clone_from(&whole.givens);
        document.rules = places.iter().map(|&at| whole.rules[at].clone()).collect();

        let mut position = Position::new(whole.givens.clone());
        position.candidates = vec![0; whole.givens.len()];
        for cell in Cell::all(size) {
            let (at, notes) = (cell.index(size), whole.progress.centre.get(&cell).into_iter().flatten());
            position.digits[at] = position.digits[at].max(whole.progress.values.get(at).copied().unwrap_or(0));
            position.candidates[at] = notes.fold(0, |mask, digit| mask | 1 << (digit - 1));
        }
        position.hidden = hidden;
        Ok(Self { puzzle: Puzzle::new(document).map_err(text)?, places, position })
    }
}

/// Rules of the whole grid, and clues that stand outside it.
fn is_always_shown(rule: &Rule) -> bool {
    match rule {
        Rule::ExtraRegion(_) => false,
        Rule::Skyscraper(_) | Rule::XSum(_) | Rule::Sandwich(_) | Rule::LittleKiller(_) => true,
        _ => !rule.kind().negatable,
    }
}

/// Whether `mark` can loosen `rule`, which would then claim too much without it.
fn exempts(mark: &Rule, rule: &Rule) -> bool {
    matches!(
        (mark, rule),
        (Rule::WhiteDot(_) | Rule::BlackDot(_), Rule::NonConsecutive(_) | Rule::NegativeRatio(_))
            | (Rule::Xv(_), Rule::NegativeXv(_))
            | (Rule::Minimum(_), Rule::Minimum(_))
            | (Rule::Maximum(_), Rule::Maximum(_))
    )
}

/// Turns places among the clues in view into places among all the puzzle's rules.
pub fn renumber(step: &mut Step, places: &[usize]) {
    step.evidence.clues.iter_mut().for_each(|clue| *clue = places[*clue]);
    if let Some(supposition) = &mut step.supposition {
        supposition.contradiction.clues.iter_mut().for_each(|clue| *clue = places[*clue]);
        supposition.steps.iter_mut().for_each(|inner| renumber(inner, places));
    }
}
