//! Teaches the guide before a plan's boards are searched: on practice boards from the easiest tuning upward, and then
//! on the hand-made levels. It depends on no slot's outcome, so it is the same in whatever order slots are filled.

use std::collections::BTreeSet;

use levelwright_engine::{EngineError, Fault, seed};
use levelwright_solver::{Course, Exercise, Progress};
use rayon::prelude::*;
use serde_json::Value;

use super::{Searches, Subject};
use crate::finding::BareFinding;
use crate::formats::lock::Locked;
use crate::game::{Slot, Source, slot_at};
use crate::{Clock, Finding, Place, PlannedGame};

const PRACTICE_BOARDS: usize = 120;
const FEWEST_FOR_A_STEP: usize = 12;
const MOST_STEPS: usize = 12;

/// A board that a person chose, with a line that is said to win it.
struct Chosen<'a> {
    place: Place,
    difficulty: u8,
    board: &'a Value,
    line: Option<Vec<String>>,
}

impl Searches {
    /// Learns, if the plan asks for it. `needs` is the hardest slot of those that will be searched.
    pub(crate) fn learn(&mut self, game: &PlannedGame, needs: &Slot, clock: Clock) -> Result<(), Box<Finding>> {
        let wants_to = game.settings.search.as_ref().is_some_and(|search| search.learns && !search.needs_proof());
        if !wants_to || game.engine.about().has_own_prover {
            return Ok(());
        }
        let on_progress = |progress: Progress| (clock.learning)(game.id(), progress);
        let mut course = Course::new(game.engine(), game.settings.limits, &on_progress);
        let chosen = self.chosen(game);
        let slots = game.schedule.slots();
        let listed = game.curations.iter().filter(|curation| curation.listing().is_some());
        let hand_made: BTreeSet<Place> = chosen.iter().map(|it| it.place).chain(listed.map(|it| it.place)).collect();
        let generated = slots.iter().filter(|slot| !hand_made.contains(&slot.place));
        if let Some(hardest) = generated.map(|slot| slot.difficulty).max() {
            practise(game, &mut course, hardest).map_err(|error| {
                let finding = BareFinding::from(error).of(format_args!("a practice board for {}", needs.place));
                game.in_plan(needs.place, finding).at(needs.place)
            })?;
        }
        let exercises: Vec<Exercise> = chosen
            .iter()
            .map(|it| Exercise { board: it.board, question: game.question(it.difficulty), known: it.line.as_deref() })
            .collect();
        let studied = course
            .study(&exercises, &|_, _| {})
            .map_err(|(index, error)| game.failure_at(chosen[index].place, error))?;
        self.studied = exercises.iter().map(|it| Subject::new(it.board, &it.question)).zip(studied).collect();
        (self.guide, self.learned) = (course.guide().cloned(), Some(course.summary()));
        Ok(())
    }

    /// The hand-made boards, in the order of their places.
    fn chosen<'a>(&self, game: &'a PlannedGame) -> Vec<Chosen<'a>> {
        let slots = game.schedule.slots();
        let mut chosen = Vec::new();
        for curation in &game.curations {
            let Source::HandMade { board, line, .. } = &curation.source else { continue };
            let Some(slot) = slot_at(&slots, curation.place) else { continue };
            // Its dial has yet to be turned.
            if slot.shape.dial.is_some() && curation.listing().is_some() {
                continue;
            }
            let difficulty = curation.difficulty.unwrap_or(slot.difficulty);
            let recalled = self.recall(&Subject::new(board, &game.question(difficulty)));
            let line = recalled.map(|it| it.proof.line.clone()).or(line.clone());
            chosen.push(Chosen { place: curation.place, difficulty, board, line });
        }
        for (id, &(place, _)) in &game.released_listings {
            let Locked { entry, proof, .. } = &game.lock.entries[id];
            chosen.push(Chosen {
                place,
                difficulty: entry.difficulty,
                board: &entry.board,
                line: Some(proof.line.to_vec()),
            });
        }
        chosen.sort_by_key(|it| it.place);
        chosen
    }
}

fn practise(game: &PlannedGame, course: &mut Course, hardest: u8) -> Result<(), EngineError> {
    let steps = steps_up_to(game, hardest);
    let count = FEWEST_FOR_A_STEP.max(PRACTICE_BOARDS / steps.len().max(4));
    for difficulty in steps {
        let create = |number| match game
            .create(seed::hash(&format!("{}:practice:{difficulty}:{number}", game.id())), difficulty)
        {
            Ok(board) => Ok(Some(board)),
            Err(error) if matches!(error.fault, Fault::NoBoard | Fault::Input) => Ok(None),
            Err(error) => Err(error),
        };
        let boards: Vec<Option<Value>> = (0..count).into_par_iter().map(create).collect::<Result<_, _>>()?;
        let question = game.question(difficulty);
        let exercises: Vec<Exercise> =
            boards.iter().flatten().map(|board| Exercise { board, question, known: None }).collect();
        course.practise(&exercises).map_err(|(_, error)| error)?;
    }
    Ok(())
}

/// The difficulties to practise at: where each tuning row starts, or even steps for a game that has no rows to climb.
fn steps_up_to(game: &PlannedGame, hardest: u8) -> Vec<u8> {
    let mut steps: Vec<u8> =
        game.settings.tuning.rows.iter().map(|(from, _)| *from).filter(|&from| from <= hardest).collect();
    if steps.len() <= 1 {
        let easiest = steps.first().copied().unwrap_or(0);
        steps = (0..=3).map(|step| easiest + (u32::from(hardest - easiest) * step / 3) as u8).collect();
        steps.dedup();
    }
    let stride = steps.len().div_ceil(MOST_STEPS);
    steps.into_iter().step_by(stride).collect()
}
