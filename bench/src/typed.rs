//! A typed Rust game under the search core, beside a breadth-first search written by hand for it.

use std::collections::VecDeque;
use std::path::Path;

use levelwright_engine::{Budget, Engine, Game, Limits, Outcome, Question, Request, StarKind, Verdict};
use levelwright_solver::Typed;
use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::Result;
use crate::timing::{median, seconds};

const ROUNDS: usize = 5;

/// Sokoban on 10x10, with a bit for each cell.
struct Sokoban;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    boxes: [u64; 2],
    player: u8,
}

/// The walls, the goals, the boxes and the player, each as two words.
type Board = [[u64; 2]; 4];

fn has(cells: [u64; 2], cell: u8) -> bool {
    cells[usize::from(cell / 64)] >> (cell % 64) & 1 == 1
}

fn flip(cells: &mut [u64; 2], cell: u8) {
    cells[usize::from(cell / 64)] ^= 1 << (cell % 64);
}

fn step(walls: [u64; 2], from: &Position, by: i8) -> Option<Position> {
    let player = from.player.wrapping_add_signed(by);
    let mut boxes = from.boxes;
    if has(boxes, player) {
        let beyond = player.wrapping_add_signed(by);
        if has(walls, beyond) || has(boxes, beyond) {
            return None;
        }
        flip(&mut boxes, player);
        flip(&mut boxes, beyond);
    }
    if has(walls, player) { None } else { Some(Position { boxes, player }) }
}

const STEPS: [i8; 4] = [-10, 10, -1, 1];

impl Game for Sokoban {
    type Board = Board;
    type State = Position;
    type Move = i8;
    type Tuning = ();

    fn start(&self, board: &Board) -> std::result::Result<Position, String> {
        let player = (0..100).find(|&cell| has(board[3], cell)).ok_or("it has no player")?;
        Ok(Position { boxes: board[2], player })
    }

    fn moves(&self, board: &Board, from: &Position) -> Vec<i8> {
        STEPS.into_iter().filter(|&by| step(board[0], from, by).is_some()).collect()
    }

    fn apply(&self, board: &Board, from: &Position, by: &i8) -> std::result::Result<Position, String> {
        step(board[0], from, *by).ok_or_else(|| "the way is blocked".to_owned())
    }

    fn outcome(&self, board: &Board, position: &Position) -> Outcome {
        if position.boxes == board[1] { Outcome::Won } else { Outcome::Playing }
    }

    fn describe(&self, _: &Board, position: &Position) -> String {
        format!("{:x?} {}", position.boxes, position.player)
    }
}

/// The length of the shortest win. It calls the rules directly, and allocates no list of moves.
fn by_hand(board: &Board) -> Option<usize> {
    let start = Sokoban.start(board).ok()?;
    let mut came_from = FxHashMap::from_iter([(start, None)]);
    let mut queue = VecDeque::from([start]);
    while let Some(position) = queue.pop_front() {
        for by in STEPS {
            let Some(next) = step(board[0], &position, by) else { continue };
            if next.boxes == board[1] {
                return Some(std::iter::successors(Some(position), |at| came_from[at]).count());
            }
            came_from.entry(next).or_insert_with(|| {
                queue.push_back(next);
                Some(position)
            });
        }
    }
    None
}

fn by_the_core(board: &Board) -> Option<usize> {
    let request =
        Request::new(Question::new(StarKind::Par, Budget::default(), &Value::Null), Limits::of_nodes(u32::MAX));
    match Typed::new(Sokoban).search(&serde_json::json!(board), &request).ok()?.verdict {
        Verdict::Proved(proof) => Some(proof.line.len()),
        _ => None,
    }
}

pub(crate) fn run(corpus: &Path) -> Result {
    let mut boards = Vec::new();
    for line in crate::read(corpus, "boxoban-test.jsonl")?.lines().take(8) {
        let rows: Vec<String> = serde_json::from_value(serde_json::from_str::<Value>(line)?["board"]["rows"].take())?;
        let mut board = Board::default();
        for (cell, symbol) in (0..).zip(rows.concat().chars()) {
            if let Some(layer) = "#.$@".find(symbol) {
                flip(&mut board[layer], cell);
            }
        }
        boards.push(board);
    }
    let all = |search: fn(&Board) -> Option<usize>| boards.iter().map(search).collect::<Vec<_>>();
    if all(by_hand) != all(by_the_core) {
        return Err("the two searches disagree".into());
    }
    let (hand, core) = (0..ROUNDS).map(|_| (seconds(|| all(by_hand)), seconds(|| all(by_the_core)))).unzip();
    let (hand, core) = (median(hand), median(core));
    println!(
        "{} boards: {hand:.2} s by hand, {core:.2} s by the core, which is {:.2} times as fast.",
        boards.len(),
        hand / core
    );
    Ok(())
}
