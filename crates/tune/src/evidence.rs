//! What players did, gathered by level.

use std::collections::HashMap;

use levelwright_engine::{Play, StarKind, StarRule};

use crate::Outline;

/// All that was read, from any number of files.
#[derive(Debug)]
pub struct Evidence {
    /// By level.
    pub(crate) levels: Vec<Played>,
    pub(crate) player_count: usize,
    players: HashMap<String, usize>,
    /// Where each player's visit to a level stands among that level's.
    visit_index: HashMap<(usize, usize), usize>,
}

/// What is known of one level.
#[derive(Clone, Debug, Default)]
pub(crate) struct Played {
    pub(crate) visits: Vec<Visit>,
    pub(crate) totals: Totals,
}

/// All of one player's attempts at one level.
#[derive(Clone, Debug)]
pub(crate) struct Visit {
    pub(crate) player: usize,
    pub(crate) attempts: u32,
    pub(crate) wins: Vec<Attempt>,
    /// Spent on losses before the first win, or on all of them if there was none.
    pub(crate) seconds_lost: f64,
    pub(crate) longest_loss: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Attempt {
    pub(crate) won: bool,
    pub(crate) seconds: Option<f64>,
    pub(crate) moves: Option<u32>,
    pub(crate) score: Option<i32>,
    pub(crate) hints: u32,
}

/// Counts that name no player.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    pub(crate) players: u64,
    pub(crate) attempts: u64,
    pub(crate) wins: u64,
    /// The wins that came with a time, and the sum of the logarithm of that time over them.
    pub(crate) timed_wins: u64,
    pub(crate) log_seconds: f64,
}

impl Evidence {
    /// Nothing yet, for so many levels and dailies.
    pub fn new(levels: usize) -> Self {
        let levels = vec![Played::default(); levels];
        Self { levels, player_count: 0, players: HashMap::new(), visit_index: HashMap::new() }
    }

    /// The players who are told apart. Totals have none.
    pub fn players(&self) -> usize {
        self.player_count
    }

    /// A sentence, if there are wins and none has the figure that stars go by.
    pub fn lacks(&self, outline: &Outline) -> Option<String> {
        let mut lacking = None;
        for (level, played) in outline.levels.iter().zip(&self.levels) {
            for visit in played.visits.iter().filter(|visit| !visit.wins.is_empty()) {
                if visit.stars(&level.stars).is_some() {
                    return None;
                }
                lacking = Some(level.stars.kind());
            }
        }
        let column = match lacking? {
            StarKind::Par => "moves",
            StarKind::Score => "score",
            _ => "seconds",
        };
        Some(format!("No win gives its `{column}`, so stars were not judged, and at gates each win counts as three."))
    }

    /// An attempt with no name is that of a player who made no other.
    pub(crate) fn add_attempt(&mut self, name: Option<&str>, level: usize, attempt: Attempt) {
        let player = match name {
            Some(name) => *self.players.entry(name.to_lowercase()).or_insert(self.player_count),
            None => self.player_count,
        };
        self.player_count = self.player_count.max(player + 1);
        let visits = &mut self.levels[level].visits;
        let index = *self.visit_index.entry((player, level)).or_insert(visits.len());
        if index == visits.len() {
            visits.push(Visit { player, attempts: 0, wins: Vec::new(), seconds_lost: 0.0, longest_loss: 0.0 });
        }
        let visit = &mut visits[index];
        visit.attempts += 1;
        if attempt.won {
            visit.wins.push(attempt);
        } else if visit.wins.is_empty() {
            visit.seconds_lost += attempt.seconds.unwrap_or(0.0);
            visit.longest_loss = visit.longest_loss.max(attempt.seconds.unwrap_or(0.0));
        }
    }

    pub(crate) fn add_totals(&mut self, level: usize, more: Totals) {
        let totals = &mut self.levels[level].totals;
        totals.players += more.players;
        totals.attempts += more.attempts;
        totals.wins += more.wins;
        totals.timed_wins += more.timed_wins;
        totals.log_seconds += more.log_seconds;
    }
}

impl Played {
    pub(crate) fn players(&self) -> u64 {
        self.visits.len() as u64 + self.totals.players
    }

    pub(crate) fn attempts(&self) -> u64 {
        self.visits.iter().map(|visit| u64::from(visit.attempts)).sum::<u64>() + self.totals.attempts
    }

    pub(crate) fn wins(&self) -> u64 {
        self.visits.iter().map(|visit| visit.wins.len() as u64).sum::<u64>() + self.totals.wins
    }
}

impl Visit {
    /// The player's best result. `None` where the file lacks the figure that the rule goes by.
    pub(crate) fn stars(&self, rule: &StarRule) -> Option<u8> {
        if self.wins.is_empty() { Some(0) } else { self.wins.iter().filter_map(|win| win.stars(rule)).max() }
    }
}

impl Attempt {
    fn stars(&self, rule: &StarRule) -> Option<u8> {
        let play = match rule.kind() {
            StarKind::Par => Play::win().with_moves(self.moves?),
            StarKind::Score => Play::win().with_score(self.score?),
            StarKind::Time => Play::win().with_time(self.seconds? as u32, self.hints),
            _ => return None,
        };
        Some(rule.stars(&play))
    }
}
