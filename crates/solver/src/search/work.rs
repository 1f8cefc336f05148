//! What the passes of one search share: the rules, the best line so far, the lower bound and the effort.

use levelwright_engine::{Fault, Limit, Method, Outcome};

use super::compass::Compass;
use super::line::Line;
use super::registry::{ROOT, Registry, Room, Tag};
use crate::rules::{Child, Fallible, Rules};
use crate::twins::needs_score;

/// What makes one win better than another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    FewestMoves,
    HighestScore,
}

/// A win that a pass has met, and not yet traced.
#[derive(Clone, Copy)]
pub(super) struct Win {
    /// The position from which one move wins.
    pub(super) parent: u32,
    pub(super) moves: u32,
    pub(super) score: i32,
}

/// Why a pass stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    /// It found what it looked for.
    Found,
    /// It has no position left.
    Exhausted,
    Limit(Limit),
}

pub(super) struct Work<'a, R: Rules> {
    pub(super) rules: &'a mut R,
    pub(super) root: R::Position,
    pub(super) goal: Goal,
    pub(super) compass: Compass<'a>,
    /// What the next pass may hold.
    pub(super) room: Room,
    pub(super) best: Option<Line<R>>,
    /// No win takes fewer moves.
    pub(super) lower_bound: u32,
    /// The fewest moves and the lowest score among the wins met.
    pub(super) least_of_wins: Option<(u32, i32)>,
    pub(super) nodes: u32,
    pub(super) nodes_to_win: Option<u32>,
    pub(super) generated: u64,
    pub(super) tried: Vec<Method>,
}

impl<R: Rules> Work<'_, R> {
    pub(super) fn note(&mut self, method: Method) {
        if !self.tried.contains(&method) {
            self.tried.push(method);
        }
    }

    /// A registry that holds the root.
    pub(super) fn registry(&self) -> Registry<R> {
        Registry::new(R::state(&self.root), Tag::of(self.rules, &self.root))
    }

    /// Only lines of fewer moves than this are worth following.
    pub(super) fn moves_to_beat(&self) -> u32 {
        match (&self.best, self.goal) {
            (Some(line), Goal::FewestMoves) => line.len(),
            (None, _) | (_, Goal::HighestScore) => u32::MAX,
        }
    }

    /// At least how many moves a win takes from a position that is in play.
    #[inline]
    pub(super) fn moves_left(&self, position: &R::Position) -> u32 {
        /// Far beyond any line, and low enough that no sum reaches the bound that stands for no line.
        const MOST: u32 = 1 << 30;
        self.rules.min_moves(position).unwrap_or(1).clamp(1, MOST)
    }

    pub(super) fn receive(&mut self, children: &mut Vec<Child<R>>) -> Fallible<()> {
        self.rules.receive(children)?;
        self.generated += children.len() as u64;
        Ok(())
    }

    /// Counts a win, and keeps it in `best` if it is the better.
    pub(super) fn meet_win(
        &mut self,
        won: &R::Position,
        parent: u32,
        moves: u32,
        best: &mut Option<Win>,
    ) -> Fallible<()> {
        let score = match self.goal {
            Goal::FewestMoves => 0,
            Goal::HighestScore => needs_score(self.rules, won)?,
        };
        self.count_win(moves, score);
        if best.is_none_or(|best| self.is_better((moves, score), (best.moves, best.score))) {
            *best = Some(Win { parent, moves, score });
        }
        Ok(())
    }

    fn count_win(&mut self, moves: u32, score: i32) {
        self.nodes_to_win.get_or_insert(self.nodes);
        let (fewest, lowest) = self.least_of_wins.unwrap_or((moves, score));
        self.least_of_wins = Some((fewest.min(moves), lowest.min(score)));
    }

    fn is_better(&self, (moves, score): (u32, i32), (other_moves, other_score): (u32, i32)) -> bool {
        match self.goal {
            Goal::FewestMoves => moves < other_moves,
            Goal::HighestScore => score > other_score || (score == other_score && moves < other_moves),
        }
    }

    fn improves(&self, moves: u32, score: i32) -> bool {
        self.best.as_ref().is_none_or(|best| self.is_better((moves, score), (best.len(), best.score)))
    }

    /// Takes a pass's win as the best line, if it is better.
    pub(super) fn take_win(&mut self, registry: &Registry<R>, win: Option<Win>) -> Fallible<()> {
        match win {
            Some(win) if self.improves(win.moves, win.score) => self.take_path(registry, &registry.path_to(win.parent)),
            _ => Ok(()),
        }
    }

    /// Plays from the root through the positions of `path`, and then the move that wins. A registry holds no moves:
    /// finding them again keeps them real, though a position may since have been replaced by its twin.
    pub(super) fn take_path(&mut self, registry: &Registry<R>, path: &[u32]) -> Fallible<()> {
        let mut line = Line::at(self.root.clone());
        // With no keys the stored states are the real ones, so they can all be asked about at once.
        let mut prefetched = Vec::new();
        if !registry.has_keys() {
            self.rules.request([&ROOT].into_iter().chain(path).map(|&id| registry.state(id)));
            self.rules.receive(&mut prefetched)?;
        }
        let mut prefetched = prefetched.into_iter().peekable();
        for (step, next) in path.iter().map(Some).chain([None]).enumerate() {
            let children = match registry.has_keys() {
                true => self.rules.children(R::state(line.last()))?,
                false => std::iter::from_fn(|| prefetched.next_if(|child| child.parent == step)).collect(),
            };
            let rules = &*self.rules;
            let has = |child: &Child<R>, outcome| rules.outcome(&child.position) == outcome;
            let chosen = match next {
                Some(&id) => children.into_iter().find(|child| {
                    let tag = Tag::of(rules, &child.position);
                    has(child, Outcome::Playing) && registry.is(id, R::state(&child.position), tag)
                }),
                None => {
                    let wins = children.into_iter().filter(|child| has(child, Outcome::Won));
                    wins.min_by_key(|child| std::cmp::Reverse(rules.score(&child.position)))
                }
            };
            let Some(child) = chosen else {
                let shown = self.rules.show(R::state(line.last()));
                let (fault, what) = match registry.has_keys() {
                    true => (Fault::UnsoundKey, "gives two states one key, but only one of them goes on to a win"),
                    false => (Fault::Nondeterministic, "gave other moves when it was asked about a state again"),
                };
                return Err(self.rules.blame(fault, format!("{what}\nthe state: {shown}")));
            };
            line.push(child.mv.to_string(), child.position);
        }
        self.take_line(line)
    }

    /// Holds the game's hints to a winning line, and takes it as the best if it is better.
    pub(super) fn take_line(&mut self, mut line: Line<R>) -> Fallible<()> {
        line.test_min_moves(self.rules)?;
        line.test_keys(self.rules, self.goal == Goal::HighestScore)?;
        if line.len() < self.lower_bound {
            let what = format!(
                "has keys by which no win takes under {} moves, yet this one does: {}",
                self.lower_bound,
                line.moves.join(" ")
            );
            return Err(self.rules.blame(Fault::UnsoundKey, what));
        }
        if self.goal == Goal::HighestScore {
            line.score = needs_score(self.rules, line.last())?;
        }
        self.count_win(line.len(), line.score);
        if self.improves(line.len(), line.score) {
            self.best = Some(line);
        }
        Ok(())
    }
}
