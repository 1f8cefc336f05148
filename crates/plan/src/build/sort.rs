//! Sorts the packs that ask for it. Released levels, and those that a `[[curate]]` table places, stay where they are.

use super::Builder;
use crate::finding::BareFinding;
use crate::game::{Order, Slot, SortKey};
use crate::shaping::arrange;
use crate::{Finding, Level, Rule};

impl Builder<'_> {
    pub(super) fn sort_packs(&mut self) -> Result<(), Vec<Finding>> {
        let slots = self.slots.clone();
        for pack in slots.chunk_by(|a, b| a.table == b.table) {
            if let Some(order) = &pack[0].shape.order {
                self.sort(pack, order).map_err(|finding| vec![*finding])?;
            }
        }
        Ok(())
    }

    fn sort(&mut self, pack: &[Slot], order: &Order) -> Result<(), Box<Finding>> {
        let (game, layout) = (self.game, &self.layout);
        let is_free = |slot: &&Slot| {
            !layout.pinned.contains_key(&slot.place)
                && layout.pending.get(&slot.place).is_none_or(|it| it.listing().is_some())
        };
        let seats: Vec<&Slot> = pack.iter().filter(is_free).collect();
        let (mut values, mut candidates) = (Vec::new(), Vec::new());
        for candidate in seats.iter().filter_map(|seat| self.filled.remove(&seat.place)) {
            let Some(value) = value_of(&candidate.level, &order.by) else {
                let message = "the game gives this pack's levels nothing of that name to sort by";
                let fix = "sort by `par` or `win_rate`, or give the game a `measure` that has `rating`";
                let pointer = pack[0].table.pointer() + "/order";
                return Err(game.source.at(&pointer, BareFinding::new(Rule::PlanFailure, message, fix)).into());
            };
            values.push(value);
            candidates.push(Some(candidate));
        }
        let is_rest: Vec<bool> = seats.iter().map(|seat| seat.is_rest()).collect();
        for (seat, item) in seats.into_iter().zip(arrange(&values, &is_rest)) {
            let Some(mut candidate) = candidates[item].take() else { continue };
            let (entry, tuning) = (&mut candidate.level.entry, &game.settings.tuning);
            // A generated level's difficulty is part of its recipe, and a tuning row is part of what a prover is asked.
            if entry.seed.is_none() && tuning.knobs(entry.difficulty) == tuning.knobs(seat.difficulty) {
                entry.difficulty = seat.difficulty;
            }
            candidate.level.place = seat.place;
            self.filled.insert(seat.place, candidate);
        }
        Ok(())
    }
}

/// A number that rises with difficulty.
fn value_of(level: &Level, key: &SortKey) -> Option<i64> {
    let proof = level.proof.as_ref()?;
    match key {
        SortKey::Par => Some(proof.line.len() as i64),
        SortKey::Rating => proof.rating(),
        SortKey::WinRate => Some(-i64::from(proof.facts.bot?.win_rate)),
        SortKey::Measure(name) => proof.facts.measures.get(name).copied(),
    }
}
