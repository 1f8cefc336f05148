//! Turns a won search into examples of which position to prefer.

use levelwright_engine::{Lesson, Outcome};

use super::best_first::BestFirst;
use super::compass::sight;
use super::work::Work;
use crate::rules::{Fallible, Rules};

const MOST_SIBLINGS: usize = 4;
const DETOURS_A_MOVE: usize = 12;
/// A longer line is learned from its end.
const MOST_STEPS: usize = 600;

/// A position that was expanded in vain, while one on the way to the win waited.
pub(super) struct Detour<R: Rules> {
    waiting: R::Position,
    in_vain: R::Position,
}

/// The detours of a pass that has just found the best line; none if it has not.
pub(super) fn detours<R: Rules>(work: &Work<R>, pass: &mut BestFirst<R>) -> Vec<Detour<R>> {
    let (Some(win), Some(line)) = (pass.win(), &work.best) else { return Vec::new() };
    let path = pass.registry.path_to(win.parent);
    if path.len() + 1 != line.moves.len() {
        return Vec::new();
    }
    let mut detours = Vec::new();
    for (id, in_vain) in pass.sample.take().into_iter().flat_map(|sample| sample.kept) {
        if !pass.was_expanded(id) || path.contains(&id) {
            continue;
        }
        // Positions are numbered as they are met, so the last one of the line that is older was waiting then.
        if let Some(step) = path.iter().rposition(|&on_line| on_line < id) {
            detours.push(Detour { waiting: line.positions[step + 1].clone(), in_vain });
        }
    }
    detours
}

/// The moves that the line passed over cost a node for each of its own, so they are left out if it cannot `expand`.
pub(super) fn lesson<R: Rules>(work: &mut Work<R>, detours: Vec<Detour<R>>, can_expand: bool) -> Fallible<Lesson> {
    let mut lesson = Lesson::default();
    let Some(line) = &work.best else { return Ok(lesson) };
    let positions = &line.positions[line.moves.len().saturating_sub(MOST_STEPS)..];
    lesson.sights = positions.iter().map(|position| sight(work.rules, position)).collect();
    lesson.line = positions.len();
    let parents = if can_expand { &positions[..positions.len() - 1] } else { &[] };
    let mut children = Vec::new();
    work.rules.request(parents.iter().map(R::state));
    work.rules.receive(&mut children)?;
    work.nodes = work.nodes.saturating_add(parents.len() as u32);
    work.generated += children.len() as u64;
    let rules = &*work.rules;
    for family in children.chunk_by(|a, b| a.parent == b.parent) {
        let step = family[0].parent;
        let around = &positions[step.saturating_sub(1)..=step + 1];
        let mut siblings = Vec::new();
        for child in family {
            let is_on_line = around.iter().any(|position| rules.have_one_key(position, &child.position));
            if rules.outcome(&child.position) == Outcome::Playing && !is_on_line {
                siblings.push(&child.position);
            }
        }
        let stride = siblings.len().div_ceil(MOST_SIBLINGS).max(1);
        for sibling in siblings.into_iter().skip(step % stride).step_by(stride) {
            lesson.pairs.push((step as u32 + 1, lesson.sights.len() as u32));
            lesson.sights.push(sight(rules, sibling));
        }
    }
    let wanted = DETOURS_A_MOVE * positions.len();
    let stride = detours.len().div_ceil(wanted).max(1);
    for Detour { waiting, in_vain } in detours.iter().step_by(stride) {
        let first = lesson.sights.len() as u32;
        lesson.pairs.push((first, first + 1));
        lesson.sights.extend([sight(rules, waiting), sight(rules, in_vain)]);
    }
    Ok(lesson)
}
