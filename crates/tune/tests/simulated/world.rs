//! A game whose true difficulty is known, and players who go through it.

use std::collections::BTreeMap;
use std::fmt::Write;

use levelwright_engine::{Rng, StarRule};
use levelwright_tune::{Evidence, Kind, Level, Numbering, Outline, Pack, Review, Seat, review};

pub(crate) const PACK: usize = 10;

/// What is true of a level, for a typical player.
#[derive(Clone, Copy)]
pub(crate) struct Truth {
    pub(crate) seconds: f64,
    /// The log odds that an attempt wins.
    pub(crate) ease: f64,
    /// The share of wins that take no more than par.
    pub(crate) at_par: f64,
}

pub(crate) struct World {
    pub(crate) outline: Outline,
    pub(crate) truths: Vec<Truth>,
    rng: Rng,
}

impl World {
    /// Two packs of ten. Time follows par, which rises, give or take 10%.
    pub(crate) fn sound(seed: u32) -> Self {
        let mut world = Self { outline: Outline::default(), truths: Vec::new(), rng: Rng::new(seed) };
        for index in 0..2 * PACK {
            let par = 4 + index as u32 * (10 + index as u32) / 16;
            world.outline.levels.push(Level {
                id: format!("{:016x}", 0xabc0_0000_0000_0000 + index as u64),
                date: None,
                difficulty: index as u8,
                stars: StarRule::Par { par },
                line_length: par,
                best_score: None,
                measures: BTreeMap::new(),
                is_released: false,
                seat: Seat::Free,
            });
            let seconds = 4.0 * f64::from(par) * (0.1 * world.normal()).exp();
            let ease = 2.6 - 0.08 * index as f64 + 0.2 * world.normal();
            world.truths.push(Truth { seconds, ease, at_par: 0.7 - 0.02 * index as f64 });
        }
        let pack = |id: &str, gate, levels| Pack { id: id.to_owned(), gate, levels };
        world.outline.packs = vec![pack("first", 0, 0..PACK), pack("second", 15, PACK..2 * PACK)];
        world
    }

    fn uniform(&mut self) -> f64 {
        (f64::from(self.rng.next_u32()) + 0.5) / 2f64.powi(32)
    }

    pub(crate) fn normal(&mut self) -> f64 {
        (-2.0 * self.uniform().ln()).sqrt() * (std::f64::consts::TAU * self.uniform()).cos()
    }

    /// Each player takes the levels in order and tries each up to three times. Half of those who give a level up
    /// stop for good, and after any level one in a hundred drifts away.
    pub(crate) fn play(&mut self, players: usize) -> String {
        let mut log = "player,level,won,seconds,moves\n".to_owned();
        for player in 0..players {
            let skill = self.normal();
            for level in 0..self.truths.len() {
                let has_won = (0..3).any(|_| self.attempt(&mut log, player, skill, level));
                if self.uniform() < if has_won { 0.01 } else { 0.5 } {
                    break;
                }
            }
        }
        log
    }

    pub(crate) fn attempt(&mut self, log: &mut String, player: usize, skill: f64, level: usize) -> bool {
        let Truth { seconds, ease, at_par } = self.truths[level];
        let won = self.uniform() < 1.0 / (1.0 + (-ease - 0.6 * skill).exp());
        let seconds = seconds * (0.4 * self.normal() - 0.35 * skill).exp();
        let over = if self.uniform() < at_par { 0 } else { 1 + self.rng.below(8) };
        let moves = self.outline.levels[level].line_length + over;
        writeln!(log, "p{player},{},{},{seconds:.1},{moves}", level + 1, u8::from(won)).unwrap();
        won
    }

    pub(crate) fn review(&self, log: &str) -> Review {
        let mut evidence = Evidence::new(self.outline.levels.len());
        evidence.read(log, &self.outline, &Numbering::new()).unwrap();
        review(&self.outline, &evidence)
    }

    pub(crate) fn played_by(&mut self, players: usize) -> Review {
        let log = self.play(players);
        self.review(&log)
    }
}

/// A log as analytics would sum it up.
pub(crate) fn totals(log: &str) -> String {
    let mut levels: BTreeMap<u32, (u32, Vec<f64>)> = BTreeMap::new();
    for cells in log.lines().skip(1).map(|line| line.split(',').collect::<Vec<_>>()) {
        let (attempts, times) = levels.entry(cells[1].parse().unwrap()).or_default();
        *attempts += 1;
        if cells[2] == "1" {
            times.push(cells[3].parse().unwrap());
        }
    }
    let mut text = "level,attempts,wins,seconds\n".to_owned();
    for (level, (attempts, mut times)) in levels {
        times.sort_by(f64::total_cmp);
        let median = times.get(times.len() / 2).map_or(String::new(), f64::to_string);
        writeln!(text, "{level},{attempts},{},{median}", times.len()).unwrap();
    }
    text
}

pub(crate) fn advised(review: &Review) -> Vec<(Kind, Vec<u32>)> {
    review.advice.iter().map(|advice| (advice.kind, advice.levels.clone())).collect()
}
