//! The logic engine, the generator, the quality lab and the helpers, through their public functions.

mod generate;
mod helpers;
mod hints;
mod logic;
mod quality;

use levelwright_grid::exact::Options;
use levelwright_grid::generate::{Family, Generated, Generator, Request};
use levelwright_grid::logic::{Grade, Logic};
use levelwright_grid::{Cell, Puzzle};

fn made(family: Family, size: u8, grade: Grade, seed: u32) -> Generated {
    let mut generator = Generator::new(Request::new(&[family], size, Some(grade))).unwrap();
    generator.generate(seed).unwrap_or_else(|failure| panic!("{family} {size} {grade}: {failure}"))
}

fn proved(puzzle: &Puzzle) -> Logic {
    let mut logic = Logic::new(puzzle);
    assert!(logic.prove_unique(&Options::default()).unique().is_some(), "{}", puzzle.to_json());
    logic
}

fn puzzle(json: serde_json::Value) -> Puzzle {
    serde_json::from_value(json).unwrap()
}

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}
