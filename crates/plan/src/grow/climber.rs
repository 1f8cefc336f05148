//! One climber: it deals some boards, changes the best a little at a time, and starts again when it is stuck.
//!
//! A board that has twice the positions takes twice as long to judge, and so do its neighbours. So a search may be only
//! a little larger than the last one was, and of two boards with one par the smaller is preferred.

use std::collections::HashMap;

use levelwright_engine::{Bot, EngineError, Rng, Sweep};
use serde_json::Value;

use super::means::Means;
use super::scout::{Foothold, Scout, Sighting};
use super::standing::Standing;
use super::{GrownLevel, Growth, GrowthEffort, GrowthError};
use crate::game::DuplicateKey;

/// A search may always expand so many positions, and otherwise twice what the board that was changed took.
const LEAST_NODES: u32 = 2000;
const BOARDS_DEALT: u32 = 5;
/// A climb is stuck after so many changes that set no record. Walks alone have far fewer places to go.
const MUTATIONS_IN_VAIN: u32 = 600;
const WALKS_IN_VAIN: u32 = 80;
/// Each time that so many climbs in a row have failed, later ones get more patience and larger searches.
const FAILURES_TO_GROW: u32 = 4;
const LONGEST_WALK: u32 = 4;

pub(super) struct Climber<'a> {
    growth: &'a Growth<'a>,
    means: Means,
    scout: Scout<'a>,
    rng: Rng,
    climb: Option<Climb>,
    /// The best of the boards that have been dealt for the next climb, and how many could be won.
    dealt: Option<(Foothold, u32)>,
    /// What the search of a dealt board may expand. It settles where about half of them are too large.
    nodes_for_a_deal: u32,
    failures: u32,
}

struct Climb {
    at: Foothold,
    best: Foothold,
    /// Changes since the last record, and how many of them were too large to judge.
    in_vain: u32,
    too_large: u32,
    least_nodes: u32,
    /// Whether it has arrived at a level that was taken, so that any other start with the right par will do.
    has_repeated: bool,
    seen: HashMap<DuplicateKey, Sighting>,
}

impl<'a> Climber<'a> {
    pub(super) fn new(growth: &'a Growth<'a>, means: Means, seed: u32) -> Self {
        let (scout, rng) = (Scout::new(growth), Rng::new(seed));
        Self { growth, means, scout, rng, climb: None, dealt: None, nodes_for_a_deal: LEAST_NODES, failures: 0 }
    }

    /// Climbs until it arrives or has spent `usual`. A search may run past that, but never past `allowance`.
    pub(super) fn climb(
        &mut self,
        usual: u64,
        allowance: u64,
        highest_par: u32,
    ) -> Result<Option<GrownLevel>, GrowthError> {
        (self.scout.allowance, self.scout.effort.highest_par) = (allowance, highest_par);
        while self.scout.effort.spent() < usual.min(allowance) {
            self.scout.effort.boards += 1;
            self.climb = match self.climb.take() {
                None => self.deal()?,
                Some(climb) => self.step(climb)?,
            };
            if let Some(level) = self.climb.as_ref().and_then(|climb| climb.at.level()) {
                return Ok(Some(level));
            }
        }
        Ok(None)
    }

    pub(super) fn take_effort(&mut self) -> GrowthEffort {
        std::mem::take(&mut self.scout.effort)
    }

    /// After an arrival. Each level comes from a climb of its own, so that no two are a small change apart.
    pub(super) fn set_out_again(&mut self, was_new: bool) {
        match &mut self.climb {
            Some(climb) if !was_new && !climb.has_repeated && self.means.can_move_the_start => {
                climb.has_repeated = true
            }
            _ => (self.climb, self.failures) = (None, 0),
        }
    }

    pub(super) fn moves_to_go(&self) -> u32 {
        self.climb.as_ref().map_or(u32::MAX, |climb| self.growth.par_gap(climb.best.par))
    }

    fn standing(&self, foothold: &Foothold) -> Standing {
        Standing::of(foothold, self.growth)
    }

    fn sweep(&mut self, far_enough: u32) -> Option<Sweep> {
        let sweep = Sweep { farthest: self.growth.max_par, far_enough, seed: self.rng.next_u32() };
        if self.means.can_move_the_start { Some(sweep) } else { None }
    }

    /// Deals one board. Returns a climb once there is a board to start it from.
    fn deal(&mut self) -> Result<Option<Climb>, GrowthError> {
        let Some(board) = self.growth.deal(self.rng.next_u32())? else { return Ok(None) };
        let (nodes, sweep) = (self.nodes_for_a_deal, self.sweep(u32::MAX));
        let sighting = self.scout.look(board, nodes, 0, sweep)?;
        self.nodes_for_a_deal = match sighting {
            Sighting::TooLarge => nodes.saturating_add(nodes / 2).min(self.scout.most_nodes()),
            Sighting::Foothold(_) | Sighting::Useless => (nodes - nodes / 3).max(LEAST_NODES),
        };
        let Sighting::Foothold(new) = sighting else { return Ok(None) };
        let (best, count) = match self.dealt.take() {
            Some((best, count)) if self.standing(&best) >= self.standing(&new) => (best, count + 1),
            Some((_, count)) => (new, count + 1),
            None => (new, 1),
        };
        let has_choice = self.means.can_mutate && self.growth.starts.is_empty();
        if has_choice && count < BOARDS_DEALT && best.level().is_none() {
            self.dealt = Some((best, count));
            return Ok(None);
        }
        // With nothing but the start to change, the farthest position is the whole point.
        let best = if self.means.can_mutate || best.is_swept { best } else { self.swept(best, u32::MAX)? };
        self.scout.effort.climbs += 1;
        let (least_nodes, seen) = (LEAST_NODES.saturating_mul(self.stamina()), HashMap::new());
        Ok(Some(Climb { at: best.clone(), best, in_vain: 0, too_large: 0, least_nodes, has_repeated: false, seen }))
    }

    fn stamina(&self) -> u32 {
        1 + self.failures / FAILURES_TO_GROW
    }

    /// The board with a better start, if the largest search that the plan allows finds one.
    fn swept(&mut self, from: Foothold, far_enough: u32) -> Result<Foothold, GrowthError> {
        let sweep = self.sweep(far_enough);
        Ok(match self.scout.look(from.board.clone(), u32::MAX, 0, sweep)? {
            Sighting::Foothold(found) => found,
            Sighting::TooLarge | Sighting::Useless => from,
        })
    }

    /// Tries one change. Returns the climb, unless it is given up.
    fn step(&mut self, mut climb: Climb) -> Result<Option<Climb>, GrowthError> {
        if climb.has_repeated {
            climb.at = self.swept(climb.at, self.growth.min_par)?;
            return Ok(if climb.at.level().is_some() { Some(climb) } else { None });
        }
        let patience = if self.means.can_mutate { MUTATIONS_IN_VAIN } else { WALKS_IN_VAIN };
        let is_at_the_top = !self.means.can_mutate && climb.best.is_swept && climb.best.par < self.growth.min_par;
        if is_at_the_top || climb.in_vain >= patience.saturating_mul(self.stamina()) {
            return Ok(self.unstick(climb));
        }
        climb.in_vain += 1;
        let new = match self.neighbour(&mut climb)? {
            Sighting::Foothold(new) => new,
            Sighting::TooLarge => {
                climb.too_large += 1;
                return Ok(Some(climb));
            }
            Sighting::Useless => return Ok(Some(climb)),
        };
        let (standing, best) = (self.standing(&new), self.standing(&climb.best));
        if standing > best {
            (climb.best, climb.at, climb.in_vain, climb.too_large) = (new.clone(), new, 0, 0);
        } else if standing.is_near(best) {
            let chance = standing.chance_from(self.standing(&climb.at), new.size, climb.at.size);
            if f64::from(self.rng.next_u32()) <= chance * f64::from(u32::MAX) {
                climb.at = new;
            }
        }
        Ok(Some(climb))
    }

    /// A climb that the size of its searches held back goes on with larger ones. Any other is given up.
    fn unstick(&mut self, mut climb: Climb) -> Option<Climb> {
        let nodes = climb.least_nodes.max(climb.best.size);
        if 2 * climb.too_large <= climb.in_vain || nodes >= self.scout.most_nodes() {
            self.failures += 1;
            return None;
        }
        (climb.least_nodes, climb.in_vain, climb.too_large) = (nodes.saturating_mul(4), 0, 0);
        climb.at = climb.best.clone();
        climb.seen.clear();
        Some(climb)
    }

    /// Changes the board or, where not every start on it has been seen, perhaps moves the start a little.
    fn neighbour(&mut self, climb: &mut Climb) -> Result<Sighting, GrowthError> {
        let Means { can_mutate, can_move_the_start } = self.means;
        let (from, seed) = (&climb.at, self.rng.next_u32());
        let walks = !can_mutate || (can_move_the_start && !from.is_swept && self.rng.below(4) == 0);
        let changed = if walks { self.walk(&from.board, seed) } else { self.growth.mutate(&from.board, seed) };
        let (key, board) = match changed.and_then(|it| it.map(|it| Ok((self.growth.game.key_of(&it)?, it))).transpose())
        {
            Ok(Some(changed)) => changed,
            Ok(None) => return Ok(Sighting::Useless),
            Err(error) => return self.scout.note_refusal(error),
        };
        if let Some(sighting) = climb.seen.get(&key) {
            return Ok(sighting.clone());
        }
        // A board that has lost much of its par seldom hides a start that is farther than the old one.
        let worth_from = (u64::from(from.par.min(self.growth.max_par)) * 7 / 10) as u32;
        let sweep = if walks { None } else { self.sweep(u32::MAX) };
        let sighting = self.scout.look(board, climb.least_nodes.max(from.size.saturating_mul(2)), worth_from, sweep)?;
        climb.seen.insert(key, sighting.clone());
        Ok(sighting)
    }

    /// The board that starts a few random moves on.
    fn walk(&mut self, board: &Value, seed: u32) -> Result<Option<Value>, EngineError> {
        let (engine, most_moves) = (&self.growth.game.engine, 1 + self.rng.below(LONGEST_WALK));
        engine.board_at(board, &engine.playout(board, Bot::Random, seed, most_moves)?.unwrap_or_default())
    }
}
