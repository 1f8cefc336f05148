//! Counts the shortest lines.
//!
//! Positions with one key have one future, so the lines that reach any of them are counted together and go on from
//! one. Lines that differ only in which of two like pieces moves are therefore still counted apart. A position that is
//! met again after more moves is on no shortest line, whatever a move counter in its state says.

use levelwright_engine::{Fault, Limits, Outcome};

use super::line::Line;
use super::registry::{Registry, Room, Tag};
use crate::rules::{Child, Fallible, Rules};

/// How many shortest lines win, saturating; `None` when the limits are too low to tell. `line` must win.
pub fn count_lines<R: Rules>(rules: &mut R, line: &[String], limits: Limits) -> Fallible<Option<u64>> {
    let line = Line::winning(rules, line)?;
    line.test_min_moves(rules)?;
    if line.len() == 0 {
        return Ok(Some(1));
    }
    let (root, room) = (&line.positions[0], Room::of(limits));
    let most_nodes = limits.max_nodes.saturating_add(limits.prove_nodes);
    let mut registry = Registry::<R>::new(R::state(root), Tag::of(rules, root));
    let (mut lines_to, mut children) = (vec![1u64], Vec::new());
    let (mut next, mut wins) = (0, 0u64);
    for depth in 1..=line.len() {
        let layer_end = registry.len();
        if layer_end > most_nodes {
            return Ok(None);
        }
        while next < layer_end {
            let first = next;
            next = layer_end.min(first + rules.batch_size(registry.state(first)) as u32);
            rules.request((first..next).map(|id| registry.state(id)));
            rules.receive(&mut children)?;
            for Child { parent, position, .. } in children.drain(..) {
                let parent = first + parent as u32;
                let lines = lines_to[parent as usize];
                let outcome = rules.outcome(&position);
                if outcome == Outcome::Won {
                    wins = wins.saturating_add(lines);
                }
                let moves_left = rules.min_moves(&position).unwrap_or(1).max(1);
                if outcome != Outcome::Playing || wins > 0 || moves_left > line.len() - depth {
                    continue;
                }
                let (state, tag) = (R::state(&position), Tag::of(rules, &position));
                match registry.find(state, tag) {
                    Some(id) if id >= layer_end => lines_to[id as usize] = lines_to[id as usize].saturating_add(lines),
                    Some(_) => {}
                    None if registry.overflow(room)?.is_some() => return Ok(None),
                    None => {
                        registry.add(state, tag, parent, depth);
                        lines_to.push(lines);
                    }
                }
            }
        }
        if wins > 0 {
            return Ok(Some(wins));
        }
    }
    let what =
        format!("has keys by which no line wins in {} moves, yet this one does: {}", line.len(), line.moves.join(" "));
    Err(rules.blame(Fault::UnsoundKey, what))
}
