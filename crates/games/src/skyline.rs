//! Skyline: Skyscrapers. Each row and column holds every height once, and a clue counts the towers that it sees.

use levelwright_engine::Rng;
use levelwright_grid::generate::{Density, Family, Request};
use levelwright_grid::logic::Grade;
use levelwright_grid::rules::Rule;
use levelwright_grid::{Puzzle, Regions};
use serde::Deserialize;

use crate::grid_puzzle::{Knobs, grade_at};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tuning {
    size: Option<u8>,
    grade: Option<Grade>,
    marks: Option<Density>,
    #[serde(default)]
    min_givens: u16,
    seconds: Option<u32>,
}

impl Knobs for Tuning {
    fn request(&self, difficulty: u8, _: &mut Rng) -> Request {
        let size = self.size.unwrap_or(4 + difficulty.min(99) / 25);
        let mut request = Request::new(&[Family::Skyscrapers], size, self.grade.or(Some(grade_at(difficulty))));
        request.density = self.marks.unwrap_or(Density::Balanced);
        request.min_givens = self.min_givens;
        request
    }

    fn check(&self) -> Result<(), String> {
        crate::grid_puzzle::check_knobs(&self.request(0, &mut Rng::new(0)), self.seconds)
    }

    fn check_board(board: &Puzzle) -> Result<(), String> {
        let stray = match board.rules.iter().find(|clue| clue.negated || !matches!(clue.rule, Rule::Skyscraper(_))) {
            _ if board.regions != Regions::None => "regions".to_owned(),
            Some(clue) if clue.negated => "a false clue".to_owned(),
            Some(clue) => format!("the rule `{}`", clue.rule.kind().id),
            None => return Ok(()),
        };
        Err(format!("it has {stray}, and Skyline has only skyscraper clues and givens; use the `sudoku` engine"))
    }

    fn default_seconds(size: u8) -> u32 {
        // 3, 6 and 10 minutes at sizes 4, 5 and 6, and on by the same rule.
        30 * u32::from(size - 1) * u32::from(size - 2)
    }
}
