//! Whether levels get harder as they go.

use levelwright_engine::StarRule;

use crate::finding::BareFinding;
use crate::game::{Curation, Source, Table};
use crate::{Content, Finding, Level, Place, PlannedGame, Rule};

/// The first levels may be one-movers, to teach the move.
const TUTORIAL_LEVELS: u32 = 3;

pub(crate) fn is_past_the_tutorial(place: Place) -> bool {
    place > Place::Level(TUTORIAL_LEVELS)
}

pub(super) fn of(game: &PlannedGame, content: &Content) -> Vec<Finding> {
    let fix = |remedy: &str, rule: Rule| format!("{remedy}, or `[[allow]]` {rule} in the plan, with a reason");
    let mut findings = Vec::new();
    let levels: Vec<&Level> = content.levels().collect();
    let difficulties = game.difficulty_curve(content);
    for (&[before, level], &[from, to]) in levels.array_windows().zip(difficulties.array_windows()) {
        if to < from {
            let message = format!("difficulty falls from {from} at {} to {to} at {}", before.place, level.place);
            let placed = [(level, from), (before, to)].into_iter().find(|(it, _)| is_placed_by_id(game, it));
            let remedy = match placed {
                Some((it, fitting)) => format!(
                    "a released level keeps its difficulty when it moves, so add `difficulty = {fitting}` to the \
                     `[[curate]]` table of {}",
                    it.place
                ),
                None if game.is_released(before) || game.is_released(level) => {
                    "a released level keeps its difficulty, so list the pack's difficulties to fit round it".to_owned()
                }
                None => "make the plan's curve rise".to_owned(),
            };
            let finding = BareFinding::new(Rule::DifficultyCurve, message, fix(&remedy, Rule::DifficultyCurve));
            let is_history = game.is_released(before) && game.is_released(level);
            findings.push(game.on_level(level, finding).about(before).about(level).warning_if(is_history));
        }
    }
    for level in &levels {
        let is_one_mover = match level.entry.stars {
            StarRule::Par { par } => par <= 1,
            _ => level.proof.as_ref().is_some_and(|proof| proof.line.len() == 1),
        };
        if is_one_mover && is_past_the_tutorial(level.place) {
            let message = format!("{} is won in one move", level.place);
            let advice = |remedy| BareFinding::new(Rule::TrivialLevel, message, fix(remedy, Rule::TrivialLevel));
            let finding = match maker_of(game, level) {
                _ if game.is_released(level) => game.on_level(level, advice("`unpin` or `[[retire]]` it")),
                Some(curation) if curation.listing().is_some() => {
                    game.in_curation(curation, advice("make it harder, leave it out with `skip` in `take`"))
                }
                Some(curation) => game
                    .in_curation(curation, advice("choose a harder board, move it to one of the first three levels")),
                None => game.on_level(level, advice("give its pack `min_moves = 2`")),
            };
            findings.push(finding.about(level).warning_if(game.is_released(level)));
        }
    }
    findings.extend(super::pack_means::falls(game, content));
    findings.extend(listed_pars(game, content));
    findings
}

fn curation_at<'a>(game: &'a PlannedGame, level: &Level) -> Option<&'a Curation> {
    game.curations.iter().find(|curation| curation.place == level.place)
}

fn is_placed_by_id(game: &PlannedGame, level: &Level) -> bool {
    curation_at(game, level).is_some_and(|curation| curation.released_id().is_some())
}

/// The curation that names this level's very board. Sorting moves the levels of a file, so they are known by theirs.
fn maker_of<'a>(game: &'a PlannedGame, level: &Level) -> Option<&'a Curation> {
    game.curations.iter().find(|curation| match (curation.listing(), &curation.source) {
        (Some(_), Source::HandMade { board, .. }) => *board == level.entry.board,
        _ => curation.place == level.place && curation.fixes_a_board(),
    })
}

/// Falls within and between the plan's lists of pars.
fn listed_pars(game: &PlannedGame, content: &Content) -> Vec<Finding> {
    let is_released = |place| content.get(place).is_some_and(|level| game.is_released(level));
    let mut findings = Vec::new();
    for [before, slot] in game.schedule.slots().array_windows() {
        if slot.table != Table::Daily
            && let (Some(from), Some(to)) = (before.listed_par(), slot.listed_par())
            && to < from
        {
            let message = format!("the listed par falls from {from} at {} to {to} at {}", before.place, slot.place);
            let fix = "reorder the list, or `[[allow]]` par-curve in the plan, with a reason";
            let pointer = format!("{}/par/{}", slot.table.pointer(), slot.index);
            let finding = game.source.at(&pointer, BareFinding::new(Rule::ParCurve, message, fix));
            let is_history = is_released(before.place) && is_released(slot.place);
            findings.push(finding.at(before.place).at(slot.place).warning_if(is_history));
        }
    }
    findings
}

/// For each value that stands out from the median of the five before it, by at least 2 and by a third: its index, that
/// median, and whether it is a dip or a spike. The first values are too few to judge by.
pub fn dips(values: &[u32]) -> Vec<(usize, u32, std::cmp::Ordering)> {
    let mut dips = Vec::new();
    for index in 2..values.len() {
        let mut recent = values[index.saturating_sub(5)..index].to_vec();
        recent.sort_unstable();
        let (usual, value) = (recent[recent.len() / 2], values[index]);
        let gap = usual.abs_diff(value);
        // A rise that the next level keeps up is a step in the curve, not a spike.
        let is_a_step = value > usual && values.get(index + 1).is_none_or(|&next| next + gap / 2 >= value);
        if gap >= 2 && gap * 3 >= usual && !is_a_step {
            dips.push((index, usual, value.cmp(&usual)));
        }
    }
    dips
}

#[cfg(test)]
mod tests {
    use std::cmp::Ordering::{Greater, Less};

    use super::*;

    #[test]
    fn dips_and_spikes_stand_out_and_steps_do_not() {
        assert_eq!(dips(&[5, 6, 6, 2, 7, 15, 7, 8]), [(3, 6, Less), (5, 6, Greater)]);
        assert_eq!(dips(&[2, 2, 2, 6, 6, 6, 7]), []);
        assert_eq!(dips(&[30, 31, 33, 29, 34]), []);
    }
}
