//! A line of real moves, with the positions along it.

use levelwright_engine::{Ending, EngineError, Fault, Outcome, Replay, counted};

use rustc_hash::FxHashMap;

use crate::play::play_from;
use crate::rules::{Fallible, Rules};
use crate::twins::Twins;

pub(super) struct Line<R: Rules> {
    pub(super) moves: Vec<String>,
    /// From the root, so there is one more of them than of moves.
    pub(super) positions: Vec<R::Position>,
    /// The final score, where that is the goal.
    pub(super) score: i32,
}

impl<R: Rules> Line<R> {
    pub(super) fn at(root: R::Position) -> Self {
        Self { moves: Vec::new(), positions: vec![root], score: 0 }
    }

    /// Plays `moves` from `root` as far as a win. An `Err` inside says how they end instead.
    pub(super) fn played(rules: &mut R, root: &R::Position, moves: &[String]) -> Fallible<Result<Self, Replay>> {
        let mut line = Self::at(root.clone());
        let replay = play_from(rules, &mut root.clone(), moves, |position| line.positions.push(position.clone()))?;
        if !matches!(replay.ending, Ending::Won | Ending::EndedEarly { outcome: Outcome::Won, .. }) {
            return Ok(Err(replay));
        }
        line.moves = moves[..replay.moves as usize].to_vec();
        Ok(Ok(line))
    }

    /// Plays `moves` from the start. It is an error if they do not win.
    pub(super) fn winning(rules: &mut R, moves: &[String]) -> Fallible<Self> {
        let start = rules.start()?;
        let refusal = |replay: Replay| EngineError::new(Fault::Input, format!("the line {}", replay.explain(moves)));
        Self::played(rules, &start, moves)?.map_err(refusal)
    }

    pub(super) fn len(&self) -> u32 {
        self.moves.len() as u32
    }

    pub(super) fn last(&self) -> &R::Position {
        &self.positions[self.moves.len()]
    }

    pub(super) fn push(&mut self, mv: String, position: R::Position) {
        self.moves.push(mv);
        self.positions.push(position);
    }

    /// Fails if the game says, anywhere along this winning line, that a win takes more moves than are left.
    pub(super) fn test_min_moves(&self, rules: &mut R) -> Fallible<()> {
        // From the end, where the example is shortest.
        for played in (0..self.moves.len()).rev() {
            let (position, rest) = (&self.positions[played], &self.moves[played..]);
            if let Some(claimed) = rules.min_moves(position)
                && claimed as usize > rest.len()
            {
                return Err(too_high(rules, R::state(position), claimed, rest.len()));
            }
        }
        Ok(())
    }

    /// Compares the positions of this line that share a key, from the end, where the later one is about to win.
    pub(super) fn test_keys(&self, rules: &mut R, is_scored: bool) -> Fallible<()> {
        const MOST_COMPARED: usize = 16;
        let (mut first_with_key, mut repeats) = (FxHashMap::default(), Vec::new());
        for (played, position) in self.positions[..self.moves.len()].iter().enumerate() {
            let Some(key) = rules.key(position) else { continue };
            let first = *first_with_key.entry(key).or_insert(played);
            if R::state(&self.positions[first]) != R::state(position) {
                repeats.push((first, played));
            }
        }
        let mut twins = Twins::<R>::default();
        let reached = |played: usize| (R::state(&self.positions[played]), played as u32);
        for &(first, again) in repeats.iter().rev().take(MOST_COMPARED) {
            twins.add(reached(first), reached(again));
        }
        twins.compare(rules, is_scored)
    }
}

pub(super) fn too_high<R: Rules>(rules: &mut R, state: &R::State, claimed: u32, taken: usize) -> EngineError {
    let (name, taken, shown) = (R::HINT_NAMES.min_moves, counted(taken, "move"), rules.show(state));
    let what = format!("gives `{name}` as {claimed} for a position that is won in {taken}\nthe position: {shown}");
    rules.blame(Fault::UnsoundHint, what)
}

/// Holds the game's least numbers of moves to `moves`, if they win.
pub(crate) fn test_line<R: Rules>(rules: &mut R, moves: &[String]) -> Fallible<()> {
    let start = rules.start()?;
    if rules.min_moves(&start).is_none() {
        return Ok(());
    }
    match Line::played(rules, &start, moves)? {
        Ok(line) => line.test_min_moves(rules),
        Err(_) => Ok(()),
    }
}
