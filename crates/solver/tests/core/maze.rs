//! A random graph as a game, with hints of any honesty, asked singly or in overlapping batches.

use std::collections::VecDeque;

use levelwright_engine::{Answer, Budget, EngineError, Limits, Outcome, Question, Request, StarKind, View};
use levelwright_solver::{Child, Fingerprint, HintNames, Rules, Values, search};
use proptest::prelude::*;

#[derive(Clone, Debug)]
pub(crate) struct Room {
    pub(crate) doors: Vec<usize>,
    pub(crate) outcome: Outcome,
    pub(crate) score: i32,
    /// Random, for hints to be made from.
    pub(crate) noise: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MinMoves {
    Absent,
    Exact,
    /// Never too high, but not consistent from one room to the next.
    Weak,
    Lying,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Key {
    Absent,
    /// The room and the wing, less the moves left.
    NoCounter,
    /// The room alone. The maze has two wings that mirror each other.
    Symmetry,
    Constant,
    /// Rooms that have nothing in common share keys.
    Lying,
}

#[derive(Clone, Debug)]
pub(crate) struct Maze {
    pub(crate) rooms: Vec<Room>,
    pub(crate) move_limit: Option<u32>,
    pub(crate) min_moves: MinMoves,
    pub(crate) key: Key,
    pub(crate) has_distance: bool,
    pub(crate) batch: usize,
    pub(crate) solve: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    room: usize,
    is_mirrored: bool,
    moves_left: Option<u32>,
}

pub(crate) struct Played<'a> {
    maze: &'a Maze,
    requests: VecDeque<Vec<State>>,
    pub(crate) expanded: u32,
}

pub(crate) fn mazes(min_moves: Vec<MinMoves>, keys: Vec<Key>) -> impl Strategy<Value = Maze> {
    let rooms = (2usize..60).prop_flat_map(|count| {
        let room = (prop::collection::vec(0..count, 0..4), 0u8..24, -5i32..20, 0u32..9).prop_map(
            |(doors, kind, score, noise)| {
                let outcome = *[Outcome::Won, Outcome::Lost].get(kind as usize).unwrap_or(&Outcome::Playing);
                Room { doors, outcome, score, noise }
            },
        );
        prop::collection::vec(room, count)
    });
    let solve = prop::option::of(prop::collection::vec("[0-2]", 0..5));
    let hints = (prop::sample::select(min_moves), prop::sample::select(keys), any::<bool>());
    (rooms, prop::option::of(1u32..9), hints, prop::sample::select(vec![1, 16]), solve).prop_map(
        |(rooms, move_limit, (min_moves, key, has_distance), batch, solve)| Maze {
            rooms,
            move_limit,
            min_moves,
            key,
            has_distance,
            batch,
            solve,
        },
    )
}

impl Maze {
    /// A maze with no hints, whose rooms lead through `doors` and whose last room wins.
    pub(crate) fn plain(doors: impl IntoIterator<Item = Vec<usize>>) -> Self {
        let room = |doors| Room { doors, outcome: Outcome::Playing, score: 0, noise: 0 };
        let mut rooms: Vec<Room> = doors.into_iter().map(room).collect();
        rooms.push(Room { outcome: Outcome::Won, ..room(Vec::new()) });
        let (move_limit, solve) = (None, None);
        Self { rooms, move_limit, min_moves: MinMoves::Absent, key: Key::Absent, has_distance: false, batch: 1, solve }
    }

    pub(crate) fn play(&self) -> Played<'_> {
        Played { maze: self, requests: VecDeque::new(), expanded: 0 }
    }

    pub(crate) fn search(&self, kind: StarKind, limits: Limits) -> Result<Answer, EngineError> {
        let question = Question::new(kind, Budget::default(), &serde_json::Value::Null);
        search(&mut self.play(), &Request::new(question, limits))
    }

    /// The fewest moves to each win that can be reached from `start` within `limit`, and its score, by relaxation.
    pub(crate) fn wins_from(&self, start: usize, limit: Option<u32>) -> Vec<(u32, i32)> {
        let mut moves = vec![u32::MAX; self.rooms.len()];
        moves[start] = 0;
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (from, room) in self.rooms.iter().enumerate().filter(|(_, room)| room.outcome == Outcome::Playing) {
                for &to in &room.doors {
                    if moves[from].saturating_add(1) < moves[to] {
                        (moves[to], has_changed) = (moves[from] + 1, true);
                    }
                }
            }
        }
        let wins = self.rooms.iter().zip(moves).filter(|(room, _)| room.outcome == Outcome::Won);
        wins.filter(|(_, moves)| *moves <= limit.unwrap_or(u32::MAX - 1))
            .map(|(room, moves)| (moves, room.score))
            .collect()
    }
}

impl Rules for Played<'_> {
    type State = State;
    type Position = State;
    type Move = usize;
    type Store = Values<State>;

    const HINT_NAMES: HintNames = HintNames { min_moves: "minMoves", symmetry_key: "symmetryKey" };

    fn start(&mut self) -> Result<State, EngineError> {
        Ok(State { room: 0, is_mirrored: false, moves_left: self.maze.move_limit })
    }

    fn batch_size(&self, _: &State) -> usize {
        self.maze.batch
    }

    fn request<'s>(&mut self, states: impl Iterator<Item = &'s State>) {
        assert!(self.requests.is_empty() || self.maze.batch > 1, "only a game that batches is asked ahead");
        self.requests.push_back(states.copied().collect());
    }

    fn receive(&mut self, children: &mut Vec<Child<Self>>) -> Result<(), EngineError> {
        assert!(children.is_empty());
        for (parent, state) in self.requests.pop_front().unwrap().into_iter().enumerate() {
            assert_eq!(self.outcome(&state), Outcome::Playing);
            self.expanded += 1;
            let doors = &self.maze.rooms[state.room].doors;
            for mv in 0..doors.len() {
                // In the mirrored wing the doors have each other's names.
                let door = if state.is_mirrored { doors.len() - 1 - mv } else { mv };
                let is_mirrored = state.is_mirrored ^ (door == 1);
                let position =
                    State { room: doors[door], is_mirrored, moves_left: state.moves_left.map(|left| left - 1) };
                children.push(Child { parent, mv, position });
            }
        }
        Ok(())
    }

    fn state(position: &State) -> &State {
        position
    }

    fn outcome(&self, state: &State) -> Outcome {
        match self.maze.rooms[state.room].outcome {
            Outcome::Playing if state.moves_left == Some(0) => Outcome::Lost,
            outcome => outcome,
        }
    }

    fn score(&self, state: &State) -> Option<i32> {
        Some(self.maze.rooms[state.room].score)
    }

    fn key(&self, state: &State) -> Option<Fingerprint> {
        match self.maze.key {
            Key::Absent => None,
            Key::NoCounter => Some(Fingerprint::of(&(state.room, state.is_mirrored))),
            Key::Symmetry => Some(Fingerprint::of(&state.room)),
            Key::Constant => Some(Fingerprint::of("")),
            Key::Lying => Some(Fingerprint::of(&(state.room / 2))),
        }
    }

    fn has_symmetry(&self, _: &State) -> bool {
        matches!(self.maze.key, Key::Symmetry | Key::Lying)
    }

    fn min_moves(&self, state: &State) -> Option<u32> {
        let exact = || self.maze.wins_from(state.room, None).iter().map(|win| win.0).min().unwrap_or(99);
        let noise = self.maze.rooms[state.room].noise;
        match self.maze.min_moves {
            MinMoves::Absent => None,
            MinMoves::Exact => Some(exact()),
            MinMoves::Weak => Some(exact().min(noise)),
            MinMoves::Lying => Some(noise),
        }
    }

    fn distance(&self, state: &State) -> Option<f32> {
        let any = [f32::NAN, f32::INFINITY, -3.0, 0.0, 0.5, 1.0, 7.0, 1e30, f32::NEG_INFINITY];
        if self.maze.has_distance { Some(any[self.maze.rooms[state.room].noise as usize]) } else { None }
    }

    fn view(&self, state: &State) -> View {
        View::Rows(state.room.to_string())
    }

    fn show(&self, state: &State) -> String {
        format!("room {}", state.room)
    }

    /// A maze has no boards, so the room's number stands for one. Some rooms have none.
    fn board_at(&mut self, state: &State) -> Result<Option<serde_json::Value>, EngineError> {
        Ok(if self.maze.rooms[state.room].noise == 8 { None } else { Some(state.room.into()) })
    }

    fn solve(&mut self) -> Result<Option<Vec<String>>, EngineError> {
        Ok(self.maze.solve.clone())
    }
}
