//! Making a win better where no proof is in reach.

use levelwright_engine::Method;

use super::best_first::{BestFirst, Order};
use super::compass::Basis;
use super::work::Work;
use super::{beam, neighbourhood};
use crate::rules::{Fallible, Rules};

/// A way to search again from the start, under the best line's length.
#[derive(Clone, Copy)]
enum Attempt {
    Beam(Basis),
    Weighted(Basis),
}

/// Tries each way briefly, gives most of `nodes` to the one that did best, and ends by searching round the line.
pub(super) fn shorten<R: Rules>(work: &mut Work<R>, nodes: u32, bases: &[Basis]) -> Fallible<()> {
    let until = work.nodes.saturating_add(nodes);
    tidy(work, nodes / 16)?;
    // The trials are compared with each other, so none is held to what another has found.
    let bound = work.moves_to_beat().saturating_add(work.moves_to_beat() / 8 + 1);
    let mut favourite: Option<(u32, Attempt)> = None;
    for &basis in bases {
        for attempt in [Attempt::Beam(basis), Attempt::Weighted(basis)] {
            if let Some(moves) = run(work, attempt, nodes / 16, bound)?
                && favourite.is_none_or(|(fewest, _)| moves < fewest)
            {
                favourite = Some((moves, attempt));
            }
        }
    }
    if let Some((_, attempt)) = favourite {
        run(work, attempt, until.saturating_sub(work.nodes) / 6 * 5, work.moves_to_beat())?;
    }
    tidy(work, until.saturating_sub(work.nodes))
}

/// Searches round the line, again for as long as that shortens it, and more widely when it does not.
pub(super) fn tidy<R: Rules>(work: &mut Work<R>, nodes: u32) -> Fallible<()> {
    let until = work.nodes.saturating_add(nodes);
    let mut slice = (nodes / 8).max(work.moves_to_beat().saturating_mul(4));
    while work.moves_to_beat() > work.lower_bound && until.saturating_sub(work.nodes) >= work.moves_to_beat() {
        let (before, left, nodes_before) = (work.moves_to_beat(), until - work.nodes, work.nodes);
        let size = if left / 2 < slice { left } else { slice };
        neighbourhood::shorten(work, size)?;
        if work.moves_to_beat() == before {
            if work.nodes - nodes_before < size {
                break;
            }
            slice = slice.saturating_mul(3);
        }
    }
    Ok(())
}

/// Returns the length of the shortest win that the attempt met.
fn run<R: Rules>(work: &mut Work<R>, attempt: Attempt, nodes: u32, bound: u32) -> Fallible<Option<u32>> {
    let moves = work.moves_to_beat();
    if moves <= work.lower_bound || nodes < moves {
        return Ok(None);
    }
    match attempt {
        Attempt::Beam(basis) => {
            work.compass.basis = basis;
            Ok(beam::run(work, nodes / moves, nodes, bound)?.win.map(|win| win.moves))
        }
        Attempt::Weighted(basis) => {
            work.compass.basis = basis;
            weighted(work, nodes, bound)
        }
    }
}

/// Best first again and again, caring more about length each time.
fn weighted<R: Rules>(work: &mut Work<R>, nodes: u32, mut bound: u32) -> Fallible<Option<u32>> {
    work.note(Method::Weighted);
    let (until, gain) = (work.nodes.saturating_add(nodes), gain_per_move(work));
    let mut fewest = None;
    for care in [0.3, 0.5, 0.7, 0.85, 1.0, 1.2, 1.5, 2.0, 3.0] {
        let mut pass = BestFirst::new(work, Order::Guided { per_move: care * gain, explores: false }, bound);
        pass.run(work, until.saturating_sub(work.nodes))?;
        let Some(win) = pass.win() else { break };
        (bound, fewest) = (win.moves, Some(win.moves));
    }
    Ok(fewest)
}

/// How much the compass's estimate falls with each move of the best line, which puts moves in its units.
fn gain_per_move<R: Rules>(work: &mut Work<R>) -> f32 {
    let Some(line) = &work.best else { return 0.0 };
    let before_the_win = &line.positions[line.moves.len() - 1];
    let fall = work.compass.estimate(work.rules, &work.root) - work.compass.estimate(work.rules, before_the_win);
    if fall.is_finite() { fall.abs() / line.len() as f32 } else { 0.0 }
}

/// A narrow beam learns how long the game is, and one as wide as `nodes` allows then plays it through.
pub(super) fn raise_score<R: Rules>(work: &mut Work<R>, nodes: u32) -> Fallible<()> {
    let until = work.nodes.saturating_add(nodes);
    let narrow = beam::run(work, 2, nodes / 4, u32::MAX)?;
    let depth = narrow.depth.max(work.best.as_ref().map_or(1, |line| line.len()));
    let left = until.saturating_sub(work.nodes);
    if left >= depth {
        beam::run(work, left / depth, left, u32::MAX)?;
    }
    Ok(())
}
