//! Which passes are run, and how a level's budget is shared among them.

use levelwright_engine::{Aim, Fault, Lesson, Limit, Limits, Method, Request};

use super::best_first::{BestFirst, Order};
use super::compass::Basis;
use super::lesson::{Detour, detours, lesson};
use super::registry::{Room, Tag};
use super::sample::Sample;
use super::work::{Goal, Stop, Work};
use super::{beam, improve, neighbourhood};
use crate::rules::{Fallible, Rules};
use crate::twins::{Doubt, doubt_keys};

/// The exact search goes first for so many nodes, which settles a tiny level and shows whether scores vary.
const OPENING_NODES: u32 = 48;
/// Best first has this many nodes before the first beam is tried; and then four for each of the beams'.
const FIRST_SLICE: u32 = 3000;
/// A blind dive that has gone further has lost its way.
const DEEPEST_DIVE: u32 = 400;
/// The positions round a line on which the game's least numbers of moves are tested, beyond the line's own.
const HINTS_TESTED: u32 = 100;

/// A guide that has had this many lessons learns little from a win that took it so few nodes for each move.
const PRACTISED_LESSONS: u32 = 100;
const EASY_NODES_A_MOVE: u32 = 4;
const TIDYING_NODES_A_MOVE: u32 = 8;

/// How a search ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    /// The best line is the best there is, or there is no win.
    Settled,
    Cut(Limit),
}

pub(super) struct Strategy<R: Rules> {
    limits: Limits,
    aim: Aim,
    /// What earlier rounds have left of `max_nodes`.
    finding_nodes: u32,
    has_guide: bool,
    guide_leads: bool,
    is_guide_practised: bool,
    room: Room,
    /// The exact search, until it is settled, has run out of room or is given up.
    exact: Option<BestFirst<R>>,
    exact_nodes: u32,
    ending: Ending,
    /// What the game itself gives to steer by.
    own_basis: Basis,
    detours: Vec<Detour<R>>,
}

impl<R: Rules> Strategy<R> {
    pub(super) fn new(work: &Work<R>, request: &Request) -> Self {
        let mut exact = BestFirst::new(work, Order::Exact, u32::MAX);
        exact.sample = Some(Sample::new());
        Self {
            limits: request.limits,
            aim: request.aim,
            finding_nodes: request.limits.max_nodes.saturating_sub(request.spent),
            has_guide: request.guide.is_some(),
            guide_leads: request.guide.is_some_and(|guide| guide.leads),
            is_guide_practised: request.guide.is_some_and(|guide| guide.lessons >= PRACTISED_LESSONS),
            room: work.room,
            exact: Some(exact),
            exact_nodes: 0,
            ending: Ending::Cut(Limit::Nodes),
            own_basis: Basis::Nothing,
            detours: Vec::new(),
        }
    }

    pub(super) fn run(&mut self, work: &mut Work<R>) -> Fallible<Ending> {
        let is_content = work.best.is_some() && (self.limits.prove_nodes == 0 || self.aim == Aim::Lesson);
        self.run_exact(work, if is_content { 0 } else { OPENING_NODES.min(self.finding_nodes / 4) })?;
        self.choose_basis(work);
        if self.aim == Aim::Proof {
            self.run_exact(work, self.pool(work))?;
        } else {
            if self.wants_a_win(work) {
                self.find(work)?;
            }
            if self.ending != Ending::Settled && self.limits.prove_nodes > 0 && self.aim != Aim::Lesson {
                self.improve(work)?;
            }
        }
        self.exact = None;
        work.room = self.room;
        if let Some(moves) = work.best.as_ref().map(|line| line.len()) {
            if work.goal == Goal::FewestMoves && (self.ending == Ending::Settled || moves <= work.lower_bound) {
                (self.ending, work.lower_bound) = (Ending::Settled, moves);
            }
            let is_final = self.aim != Aim::Lesson || self.ending == Ending::Settled;
            if is_final && work.goal == Goal::FewestMoves && work.rules.min_moves(&work.root).is_some() {
                neighbourhood::test_min_moves(work, moves + HINTS_TESTED + self.exact_nodes / 100)?;
            }
        }
        Ok(self.ending)
    }

    /// Tidies the win with what is left of the budget, and makes a lesson of it.
    pub(super) fn lesson(self, work: &mut Work<R>) -> Fallible<Option<Lesson>> {
        let Some(moves) = work.best.as_ref().map(|line| line.len()) else { return Ok(None) };
        let spare = self.pool(work).checked_sub(moves);
        let was_easy = (1..OPENING_NODES.saturating_add(moves.saturating_mul(EASY_NODES_A_MOVE))).contains(&work.nodes);
        if was_easy && work.compass.basis == Basis::Guide && self.is_guide_practised {
            return Ok(None);
        }
        if let Some(spare) = spare
            && self.ending != Ending::Settled
            && work.goal == Goal::FewestMoves
        {
            improve::tidy(work, spare.min((work.nodes / 4).max(moves.saturating_mul(TIDYING_NODES_A_MOVE))))?;
        }
        lesson(work, self.detours, spare.is_some()).map(Some)
    }

    fn wants_a_win(&self, work: &Work<R>) -> bool {
        work.best.is_none() && self.ending != Ending::Settled && self.ending != Ending::Cut(Limit::DoubtfulKey)
    }

    fn finding_left(&self, work: &Work<R>) -> u32 {
        self.finding_nodes.saturating_sub(work.nodes)
    }

    /// All that is left of both budgets.
    fn pool(&self, work: &Work<R>) -> u32 {
        self.finding_nodes.saturating_add(self.limits.prove_nodes).saturating_sub(work.nodes)
    }

    /// Where `prove_nodes` allows it, the exact search is owed `max_nodes`, so that steering never costs a proof that
    /// a plain search of that size would give.
    fn owed_to_exact(&self) -> Option<u32> {
        let Limits { max_nodes, prove_nodes, .. } = self.limits;
        if prove_nodes >= max_nodes { Some(max_nodes.saturating_sub(self.exact_nodes)) } else { None }
    }

    fn choose_basis(&mut self, work: &mut Work<R>) {
        let (rules, root) = (&*work.rules, &work.root);
        let mut scores_vary = false;
        if let Some(exact) = &mut self.exact {
            let sampled = exact.sample.iter().flat_map(|sample| &sample.kept);
            scores_vary = sampled.into_iter().any(|(_, position)| rules.score(position) != rules.score(root));
            if self.aim != Aim::Lesson {
                exact.sample = None;
            }
        }
        self.own_basis = if rules.distance(root).is_some() {
            Basis::Distance
        } else if rules.min_moves(root).is_some() {
            Basis::MinMoves
        } else if scores_vary {
            Basis::Score
        } else {
            Basis::Nothing
        };
        work.compass.basis = if self.guide_leads { Basis::Guide } else { self.own_basis };
    }

    fn find(&mut self, work: &mut Work<R>) -> Fallible<()> {
        let left = self.finding_left(work);
        match work.compass.basis {
            Basis::Guide | Basis::Distance | Basis::MinMoves => self.steer(work, left)?,
            // A score need not lead to a win.
            Basis::Score => self.steer(work, left / 2)?,
            // A first lesson may have to come from a level that is too deep for breadth first.
            Basis::Nothing if self.aim == Aim::Lesson => {
                self.find_exactly(work, left - left / 4)?;
                if self.wants_a_win(work) {
                    self.steer(work, self.finding_left(work))?;
                }
            }
            Basis::Nothing => {}
        }
        if self.wants_a_win(work) {
            self.find_exactly(work, self.finding_left(work))?;
        }
        if self.wants_a_win(work) && work.compass.basis == Basis::Nothing && self.aim != Aim::Lesson {
            let spare = self.pool(work).saturating_sub(self.owed_to_exact().unwrap_or(0));
            self.steer(work, spare.min(self.limits.prove_nodes / 4))?;
        }
        Ok(())
    }

    /// Under the score rule the exact search goes on past its wins, so it is run in slices, to stop soon after the first.
    fn find_exactly(&mut self, work: &mut Work<R>, nodes: u32) -> Fallible<()> {
        let until = work.nodes.saturating_add(nodes);
        while self.wants_a_win(work) && self.exact.is_some() && work.nodes < until {
            let slice = if work.goal == Goal::FewestMoves { u32::MAX } else { OPENING_NODES + self.exact_nodes / 8 };
            self.run_exact(work, slice.min(until - work.nodes))?;
        }
        Ok(())
    }

    /// Looks for a first win by the compass. Best first suits most games, and a beam those where early moves decide.
    fn steer(&mut self, work: &mut Work<R>, nodes: u32) -> Fallible<()> {
        let (until, basis) = (work.nodes.saturating_add(nodes), work.compass.basis);
        let (per_move, method) = basis.finding();
        let bound = if basis == Basis::Nothing { DEEPEST_DIVE } else { u32::MAX };
        let room = self.exact.as_ref().map_or(self.room, |exact| exact.registry.leaves(self.room));
        let mut pass = BestFirst::new(work, Order::Guided { per_move, explores: true }, bound);
        if self.aim == Aim::Lesson {
            pass.sample = Some(Sample::new());
        }
        let (mut slice, mut beam_depth) = (FIRST_SLICE, 100);
        while work.best.is_none() && work.nodes < until {
            work.room = room;
            work.note(method);
            let stop = pass.run(work, slice.min(until - work.nodes))?;
            self.detours.extend(detours(work, &mut pass));
            match stop {
                Stop::Found => break,
                Stop::Exhausted if pass.saw_everything() => return self.settle(work, &pass),
                Stop::Limit(Limit::Nodes) => {}
                Stop::Exhausted => break,
                Stop::Limit(limit) => {
                    self.ending = Ending::Cut(limit);
                    break;
                }
            }
            if basis != Basis::Nothing && work.nodes < until {
                work.room = pass.registry.leaves(room);
                let share = (slice / 4).min(until - work.nodes);
                let reach = beam::run(work, share / beam_depth, share, u32::MAX)?;
                beam_depth = if reach.stop == Stop::Exhausted { reach.depth.max(1) } else { beam_depth.max(100) };
            }
            slice = slice.saturating_mul(3);
        }
        Ok(())
    }

    fn improve(&mut self, work: &mut Work<R>) -> Fallible<()> {
        let (pool, prove_nodes) = (self.pool(work), self.limits.prove_nodes);
        let allowance = if self.owed_to_exact().is_some() { pool } else { pool.min(prove_nodes) };
        let until = work.nodes.saturating_add(allowance);
        if work.best.is_none() {
            self.run_exact(work, allowance)?;
            return Ok(());
        }
        let share = self.owed_to_exact().unwrap_or(0).max(allowance / 2).min(allowance);
        match work.goal {
            Goal::FewestMoves => {
                self.run_exact(work, share / 4)?;
                // Where nothing is owed, a bound that is still far from the line is not worth the rest.
                if self.owed_to_exact().is_some() || work.lower_bound.saturating_mul(2) >= work.moves_to_beat() {
                    self.run_exact(work, share - share / 4)?;
                }
            }
            Goal::HighestScore => self.try_to_exhaust(work, share)?,
        }
        if self.ending == Ending::Settled {
            return Ok(());
        }
        self.exact = None;
        work.room = self.room;
        let nodes = until.saturating_sub(work.nodes).min(prove_nodes);
        let mut bases = Vec::new();
        if self.has_guide {
            bases.push(Basis::Guide);
        }
        if self.own_basis != Basis::Nothing {
            bases.push(self.own_basis);
        }
        match work.goal {
            Goal::FewestMoves => improve::shorten(work, nodes, &bases),
            Goal::HighestScore => improve::raise_score(work, nodes),
        }
    }

    /// A best score is proved only by expanding every position, so this gives up once it knows of too many.
    fn try_to_exhaust(&mut self, work: &mut Work<R>, nodes: u32) -> Fallible<()> {
        let until = self.exact_nodes.saturating_add(nodes);
        while self.exact_nodes < until && self.exact.as_ref().is_some_and(|exact| exact.registry.len() <= until) {
            self.run_exact(work, (OPENING_NODES + self.exact_nodes / 8).min(until - self.exact_nodes))?;
        }
        Ok(())
    }

    fn run_exact(&mut self, work: &mut Work<R>, nodes: u32) -> Fallible<()> {
        let Some(mut exact) = self.exact.take() else { return Ok(()) };
        let is_informed = work.goal == Goal::FewestMoves && work.rules.min_moves(&work.root).is_some();
        work.note(if is_informed { Method::AStar } else { Method::BreadthFirst });
        work.room = self.room;
        let stop = exact.run(work, nodes)?;
        self.exact_nodes = exact.expanded;
        self.detours.extend(detours(work, &mut exact));
        match stop {
            Stop::Found => self.ending = Ending::Settled,
            Stop::Exhausted => self.settle(work, &exact)?,
            Stop::Limit(Limit::Nodes) => self.exact = Some(exact),
            Stop::Limit(limit) => self.ending = Ending::Cut(limit),
        }
        Ok(())
    }

    /// Draws the conclusion from a pass that has no position left, unless the game's keys may have hidden some.
    fn settle(&mut self, work: &mut Work<R>, pass: &BestFirst<R>) -> Fallible<()> {
        (self.exact, self.ending) = (None, Ending::Settled);
        let registry = &pass.registry;
        if pass.win().is_some() || !pass.saw_everything() || !registry.has_keys() {
            return Ok(());
        }
        let was_met =
            |rules: &R, position: &R::Position| registry.find(R::state(position), Tag::of(rules, position)).is_some();
        if doubt_keys(work.rules, &work.root, registry.len(), was_met)? == Doubt::Remains {
            (self.ending, work.lower_bound) = (Ending::Cut(Limit::DoubtfulKey), 1);
        }
        match &work.best {
            Some(line) => {
                let what = format!("has keys by which no line wins, yet this one does: {}", line.moves.join(" "));
                Err(work.rules.blame(Fault::UnsoundKey, what))
            }
            None => Ok(()),
        }
    }
}
