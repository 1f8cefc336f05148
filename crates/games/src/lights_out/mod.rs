//! Lights Out: a press flips a cell and its orthogonal neighbours, and a dark board wins.

mod algebra;
mod lights;
mod written;

use std::fmt;
use std::str::FromStr;

use levelwright_engine::{Game, Outcome, Recipe, Rng, StarKind};
use serde::{Deserialize, Serialize};

pub(crate) use self::algebra::Algebra;
use self::lights::{Lights, MAX_SIDE};
use crate::in_range;

pub(crate) struct LightsOut;

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Board {
    rows: Lights,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_moves: Option<u32>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct State {
    lights: Lights,
    /// `None` on a board with no limit.
    moves_left: Option<u32>,
}

impl State {
    pub(crate) fn view(&self) -> serde_json::Value {
        serde_json::json!({"rows": self.lights, "movesLeft": self.moves_left})
    }
}

/// Row and column count from 0, and are written from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Press {
    row: usize,
    column: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tuning {
    side: Option<u32>,
    presses: Option<u32>,
}

impl Game for LightsOut {
    type Board = Board;
    type State = State;
    type Move = Press;
    type Tuning = Tuning;

    const STAR_KINDS: &'static [StarKind] = &[StarKind::Par];

    fn create(&self, recipe: &Recipe<Tuning>) -> Result<Board, String> {
        let difficulty = u32::from(recipe.difficulty);
        let side = recipe.tuning.side.unwrap_or(3 + u32::from(difficulty >= 34) + u32::from(difficulty >= 67));
        let presses = recipe.tuning.presses.unwrap_or(2 + difficulty / 10);
        let mut rng = Rng::new(recipe.seed);
        let mut lights = Lights::dark(side as usize, side as usize);
        for _ in 0..presses {
            let cell = rng.below(side * side);
            lights.press((cell / side) as usize, (cell % side) as usize);
        }
        if lights.lit() == 0 {
            lights.press(0, 0);
        }
        Ok(Board { rows: lights, max_moves: Some(3 * presses) })
    }

    fn check_tuning(&self, tuning: &Tuning) -> Result<(), String> {
        in_range("side", tuning.side, 2..=MAX_SIDE as u32)?;
        in_range("presses", tuning.presses, 1..=10_000)
    }

    fn start(&self, board: &Board) -> Result<State, String> {
        in_range("maxMoves", board.max_moves, 0..=1_000_000)?;
        Ok(State { lights: board.rows, moves_left: board.max_moves })
    }

    fn moves(&self, _: &Board, state: &State) -> Vec<Press> {
        state.lights.cells().map(|(row, column)| Press { row, column }).collect()
    }

    fn apply(&self, _: &Board, state: &State, press: &Press) -> Result<State, String> {
        let mut lights = state.lights;
        if press.row >= lights.height() || press.column >= lights.width() {
            return Err(format!("the board has {} rows and {} columns", lights.height(), lights.width()));
        }
        lights.press(press.row, press.column);
        Ok(State { lights, moves_left: state.moves_left.map(|left| left.saturating_sub(1)) })
    }

    fn outcome(&self, _: &Board, state: &State) -> Outcome {
        match (state.lights.lit(), state.moves_left) {
            (0, _) => Outcome::Won,
            (_, Some(0)) => Outcome::Lost,
            _ => Outcome::Playing,
        }
    }

    fn describe(&self, _: &Board, state: &State) -> String {
        let rows = Vec::from(state.lights).join("\n");
        match state.moves_left {
            Some(left) => format!("{rows}\nmoves left {left}"),
            None => rows,
        }
    }

    fn score(&self, _: &Board, state: &State) -> i32 {
        if state.lights.lit() == 0 { 10 * state.moves_left.unwrap_or(0) as i32 } else { 0 }
    }

    fn estimate(&self, _: &Board, state: &State) -> Option<u32> {
        Some(state.lights.lit().div_ceil(5))
    }

    /// Leaves out the move counter, so that a board has one won position however many moves a win takes.
    fn symmetry_key(&self, _: &Board, state: &State) -> Option<State> {
        Some(State { lights: state.lights, moves_left: None })
    }

    fn symmetries(&self, board: &Board) -> Vec<Board> {
        board.rows.turned_and_mirrored().map(|rows| Board { rows, ..*board }).collect()
    }

    fn canonical(&self, board: &Board) -> Option<String> {
        board.rows.turned_and_mirrored().min().map(|least| Vec::from(least).join("/"))
    }
}

impl fmt::Display for Press {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row + 1, self.column + 1)
    }
}

impl FromStr for Press {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (row, column) = text.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C'])).ok_or(())?;
        let from_one = |digits: &str| digits.parse::<usize>().ok().and_then(|n| n.checked_sub(1)).ok_or(());
        Ok(Self { row: from_one(row)?, column: from_one(column)? })
    }
}

#[cfg(test)]
mod tests {
    use levelwright_engine::{Ending, replay};
    use serde_json::json;

    use super::*;

    fn board(value: serde_json::Value) -> Board {
        serde_json::from_value(value).unwrap()
    }

    #[test]
    fn dark_wins_on_the_last_move_and_unused_moves_score() {
        let corner = |limit: u32| board(json!({"rows": ["##.", "#..", "..."], "maxMoves": limit}));
        let result = |limit, line: &[&str]| replay(&LightsOut, &corner(limit), line).map(|r| (r.ending, r.score));
        assert_eq!(result(1, &["r1c1"]), Ok((Ending::Won, 0)));
        assert_eq!(result(4, &["r1c1"]), Ok((Ending::Won, 30)));
        assert_eq!(result(1, &["r2c2"]), Ok((Ending::Lost, 0)));
        for off_the_board in ["r4c1", "r0c1", "r1c99999999999999999999"] {
            assert!(matches!(result(4, &[off_the_board]), Ok((Ending::Illegal { at: 0, .. }, _))));
        }
    }

    #[test]
    fn the_canonical_form_ignores_turns_and_the_move_limit() {
        let canonical = |value| LightsOut.canonical(&board(value));
        let wide = canonical(json!({"rows": ["##.", "..."], "maxMoves": 3}));
        assert_eq!(wide, canonical(json!({"rows": ["..", ".#", ".#"]})));
        assert_ne!(wide, canonical(json!({"rows": ["#.#", "..."]})));
    }

    #[test]
    fn malformed_rows_say_what_is_wrong() {
        let error = |rows| serde_json::from_value::<Board>(json!({"rows": rows})).err().unwrap().to_string();
        assert!(error(json!(["##", "#"])).contains("row 2 has 1 cells"));
        assert!(error(json!(["#?"])).contains("row 1 holds `?`"));
        assert!(error(json!([])).contains("1 to 32"));
    }
}
