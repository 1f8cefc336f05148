//! Rounds: try every level on a small budget, learn from those that are won, raise the budget, and repeat.
//!
//! Levels are searched in groups, and the guide changes only between groups. So the outcome is the same on any number
//! of threads.

use levelwright_engine::{
    Aim, Answer, Engine, EngineError, Fault, Guide, Lesson, Limits, Method, Question, Request, Verdict,
};
use rayon::prelude::*;
use serde_json::Value;

use super::race::Race;
use super::trainer::Trainer;

/// The nodes for each level in the first round, and what each round multiplies them by.
const FIRST_BUDGET: u32 = 1000;
const GROWTH: u32 = 3;
const SMALLEST_GROUP: usize = 16;
/// One round teaches no more than this, however many levels it wins.
const MOST_LESSONS_A_ROUND: u32 = 1000;
/// Practice ends when it has won this share of its levels, in per cent.
const PRACTICE_TO_WIN: usize = 95;

/// A level to learn from.
#[derive(Clone, Copy)]
pub struct Exercise<'a> {
    /// The board.
    pub board: &'a Value,
    /// What is asked of it.
    pub question: Question<'a>,
    /// A line that is said to win it.
    pub known: Option<&'a [String]>,
}

/// What the rounds did on one level.
#[derive(Clone, Debug, Default)]
pub struct Studied {
    /// The first answer that was a win or a proof that there is none; or the game's refusal of the board.
    pub answer: Option<Result<Answer, EngineError>>,
    /// The nodes of every round together.
    pub nodes: u32,
    /// The children that those had.
    pub generated: u64,
    /// The highest lower bound of any round.
    pub lower_bound: u32,
    /// The methods of the rounds that proved nothing.
    pub tried: Vec<Method>,
}

/// How far the rounds have come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// Whether these are practice levels.
    pub is_practice: bool,
    /// The round, from 1.
    pub round: u32,
    /// The nodes that each level has in this round.
    pub budget: u32,
    /// How many levels are won, or proved to have no win.
    pub solved: usize,
    /// How many there are.
    pub levels: usize,
    /// Whether this round is over.
    pub is_round_over: bool,
    /// The nodes of all rounds so far.
    pub nodes: u64,
    /// The most nodes that the levels not yet solved may still use to find a win.
    pub most_nodes_left: u64,
}

/// What learning did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// How many won lines it learned from.
    pub lessons: u32,
    /// How many levels were first won with the guide.
    pub won_by_guide: u32,
    /// On how many levels search was tried both with the guide and without, on one budget.
    pub races: u32,
    /// How many of those each side won.
    pub races_won_with: u32,
    /// The same, without the guide.
    pub races_won_without: u32,
    /// Whether the guide is used to find wins.
    pub guide_leads: bool,
}

/// One game's learning.
pub struct Course<'a> {
    engine: &'a dyn Engine,
    limits: Limits,
    on_progress: &'a (dyn Fn(Progress) + Sync),
    trainer: Option<Trainer>,
    guide: Option<Guide>,
    race: Race,
    summary: Summary,
    nodes: u64,
    bears_failures: bool,
}

/// One level's part in a round.
struct Turn {
    /// By the side that leads, or in a race by the guide and then without it.
    answers: Vec<Answer>,
    is_guided: bool,
}

impl<'a> Course<'a> {
    /// A course in which each level has these limits.
    pub fn new(engine: &'a dyn Engine, limits: Limits, on_progress: &'a (dyn Fn(Progress) + Sync)) -> Self {
        let (trainer, guide, race, summary) = Default::default();
        Self { engine, limits, on_progress, trainer, guide, race, summary, nodes: 0, bears_failures: false }
    }

    /// The same, where a crash or a hang is one level's answer, unless the game fails on the whole of the first group.
    pub fn bearing_failures(self) -> Self {
        Self { bears_failures: true, ..self }
    }

    /// What has been learned, if anything has.
    pub fn guide(&self) -> Option<&Guide> {
        self.guide.as_ref()
    }

    /// What learning has done so far.
    pub fn summary(&self) -> Summary {
        Summary { guide_leads: self.guide.is_some() && self.race.guide_leads(), ..self.summary }
    }

    /// Learns from levels whose own answers are not needed. An `Err` is a failure of the game, with the level's index.
    pub fn practise(&mut self, exercises: &[Exercise]) -> Result<(), (usize, EngineError)> {
        self.run(exercises, true, &|_, _| {}).map(drop)
    }

    /// Looks for a win on each level, and shows `on_solved` each one that is won or settled, as soon as it is.
    pub fn study(
        &mut self,
        exercises: &[Exercise],
        on_solved: &(dyn Fn(usize, &Studied) + Sync),
    ) -> Result<Vec<Studied>, (usize, EngineError)> {
        self.run(exercises, false, on_solved)
    }

    fn run(
        &mut self,
        exercises: &[Exercise],
        is_practice: bool,
        on_solved: &(dyn Fn(usize, &Studied) + Sync),
    ) -> Result<Vec<Studied>, (usize, EngineError)> {
        let mut studied = vec![Studied::default(); exercises.len()];
        let mut waiting: Vec<usize> = (0..exercises.len()).collect();
        // Levels with a line teach at once, and small boards are usually the easy ones.
        waiting
            .sort_by_cached_key(|&index| (exercises[index].known.is_none(), exercises[index].board.to_string().len()));
        let max_nodes = self.limits.max_nodes;
        let mut budget = FIRST_BUDGET.min(max_nodes / 8);
        let mut progress = Progress {
            is_practice,
            round: 0,
            budget,
            solved: 0,
            levels: exercises.len(),
            is_round_over: false,
            nodes: self.nodes,
            most_nodes_left: 0,
        };
        let nodes_left = |studied: &[Studied], indices: &[usize]| -> u64 {
            let unsolved = indices.iter().map(|&index| &studied[index]).filter(|it| it.answer.is_none());
            unsolved.map(|it| u64::from(max_nodes.saturating_sub(it.nodes))).sum()
        };
        while budget > 0 && !waiting.is_empty() {
            (progress.round, progress.budget) = (progress.round + 1, budget);
            let (lessons_before, solved_before) = (self.summary.lessons, progress.solved);
            let mut rest = &waiting[..];
            progress.most_nodes_left = nodes_left(&studied, &waiting);
            while !rest.is_empty() {
                let lessons = self.summary.lessons - lessons_before;
                // Groups grow, since each new lesson then adds less.
                let size = SMALLEST_GROUP.max((waiting.len() - rest.len()) / 6);
                let group;
                (group, rest) = rest.split_at(size.min(rest.len()));
                let aim = if lessons < MOST_LESSONS_A_ROUND { Aim::Lesson } else { Aim::BestLine };
                progress.most_nodes_left -= nodes_left(&studied, group);
                self.run_group(exercises, &mut studied, group, budget, aim)?;
                for &index in group.iter().filter(|&&index| studied[index].answer.is_some()) {
                    progress.solved += 1;
                    on_solved(index, &studied[index]);
                }
                progress.most_nodes_left += nodes_left(&studied, group);
                (progress.nodes, progress.is_round_over) = (self.nodes, rest.is_empty());
                (self.on_progress)(progress);
            }
            waiting.retain(|&index| studied[index].answer.is_none() && studied[index].nodes < max_nodes);
            budget = budget.saturating_mul(GROWTH);
            let is_practised = is_practice && progress.solved * 100 >= exercises.len() * PRACTICE_TO_WIN;
            // A round starts each search again, which only pays while there is something to learn.
            let is_cheap = budget <= max_nodes / 8;
            let is_worth_it = self.summary().guide_leads && (!is_practice || progress.solved > solved_before);
            if is_practised || !(is_cheap || is_worth_it) {
                break;
            }
        }
        Ok(studied)
    }

    fn run_group(
        &mut self,
        exercises: &[Exercise],
        studied: &mut [Studied],
        group: &[usize],
        budget: u32,
        aim: Aim,
    ) -> Result<(), (usize, EngineError)> {
        let race_every = if self.race.is_won() { 16 } else { 2 };
        let may_race = self.guide.is_some() && budget <= self.limits.max_nodes / 8;
        let take_turn = |(place, &index): (usize, &usize)| {
            let left = self.limits.max_nodes.saturating_sub(studied[index].nodes);
            // A last round that would be smaller than this one is joined to it.
            let nodes = if left / GROWTH < budget { left } else { budget };
            let is_race = may_race && place % race_every == 0 && exercises[index].known.is_none() && nodes <= left / 2;
            // A race runs two searches, of which either may go on to a lesson.
            let spare = left - if is_race { 2 * nodes } else { nodes };
            self.take_turn(
                &exercises[index],
                Limits { max_nodes: nodes, prove_nodes: spare, ..self.limits },
                is_race,
                aim,
            )
        };
        let turns: Vec<_> = group.par_iter().enumerate().with_max_len(1).map(take_turn).collect();
        let failures = turns.iter().filter(|turn| turn.as_ref().is_err_and(|error| error.fault != Fault::Input));
        let is_hopeless = self.nodes == 0 && failures.count() == SMALLEST_GROUP;
        let is_borne = self.bears_failures && !is_hopeless;
        let mut lessons = Vec::new();
        for (&index, turn) in group.iter().zip(turns) {
            match turn {
                Ok(turn) => lessons.extend(self.record(turn, &mut studied[index])),
                Err(error)
                    if matches!(error.fault, Fault::Input | Fault::OutOfMemory)
                        || is_borne && error.fault.spares_other_boards() =>
                {
                    studied[index].answer = Some(Err(error));
                }
                Err(error) => return Err((index, error)),
            }
        }
        self.learn(&lessons);
        Ok(())
    }

    fn take_turn(&self, exercise: &Exercise, limits: Limits, is_race: bool, aim: Aim) -> Result<Turn, EngineError> {
        let nodes = limits.max_nodes;
        let search = |guide: Option<&Guide>, max_nodes: u32, aim: Aim| {
            let limits =
                Limits { max_nodes, prove_nodes: if aim == Aim::Lesson { limits.prove_nodes } else { 0 }, ..limits };
            let request = Request { known: exercise.known, guide, aim, ..Request::new(exercise.question, limits) };
            self.engine.search(exercise.board, &request)
        };
        let is_guided = is_race || self.summary().guide_leads;
        let guide = if is_guided { self.guide.clone().map(|guide| Guide { leads: true, ..guide }) } else { None };
        let mut answers = vec![search(guide.as_ref(), nodes, aim)?];
        if is_race {
            answers.push(match answers[0].nodes_to_win {
                Some(taken) => search(None, nodes.min(taken.saturating_mul(2)), Aim::BestLine)?,
                None => search(None, nodes, aim)?,
            });
        }
        Ok(Turn { answers, is_guided })
    }

    /// Returns the turn's lesson, if it has one.
    fn record(&mut self, turn: Turn, studied: &mut Studied) -> Option<Lesson> {
        if let [guided, plain] = &turn.answers[..] {
            self.race.record(guided.nodes_to_win, plain.nodes_to_win);
            self.summary.races += 1;
            self.summary.races_won_with += u32::from(guided.nodes_to_win.is_some());
            self.summary.races_won_without += u32::from(plain.nodes_to_win.is_some());
        }
        let mut lesson = None;
        for (index, mut answer) in turn.answers.into_iter().enumerate() {
            self.nodes += u64::from(answer.nodes);
            studied.nodes = studied.nodes.saturating_add(answer.nodes);
            studied.generated += answer.generated;
            studied.lower_bound = studied.lower_bound.max(answer.lower_bound);
            for method in answer.shortfall.iter().flat_map(|shortfall| &shortfall.tried) {
                if !studied.tried.contains(method) {
                    studied.tried.push(*method);
                }
            }
            if studied.answer.is_none() && answer.verdict != Verdict::Unknown {
                let is_guides = index == 0 && turn.is_guided && answer.nodes_to_win.is_some_and(|nodes| nodes > 0);
                self.summary.won_by_guide += u32::from(is_guides);
                lesson = answer.lesson.take().filter(|lesson| lesson.line > 1);
                studied.answer = Some(Ok(answer));
            }
        }
        lesson
    }

    fn learn(&mut self, lessons: &[Lesson]) {
        let leads = self.race.guide_leads();
        if let Some(guide) = &mut self.guide {
            guide.leads = leads;
        }
        if lessons.is_empty() {
            return;
        }
        self.summary.lessons += lessons.len() as u32;
        let trainer = self.trainer.get_or_insert_with(Trainer::new);
        trainer.add(lessons);
        trainer.train();
        self.guide = Some(trainer.guide(self.summary.lessons, leads));
    }
}
