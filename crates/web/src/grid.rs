//! Number grids: Skyline, Sudoku and the variants. Cells are numbered in reading order, and 0 is an empty one.

use levelwright_engine::level_id;
use levelwright_grid::exact::{Options, Solver, Verdict};
use levelwright_grid::logic::{Hint, Logic, Position};
use levelwright_grid::notation::rules_in_words;
use levelwright_grid::rules::{Rule, Skyscraper};
use levelwright_grid::{Progress, Puzzle, Violation};
use levelwright_render::Scene;
use levelwright_web_common::seen::{Seen, renumber};
use levelwright_web_common::{distinct_groups, numbered, parse, spoken};
use serde::Serialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::mistakes::wrong_entries;
use crate::{Answer, Prospect, text, write};

/// One puzzle, compiled for any number of questions. Only fog reads a stored solution.
#[wasm_bindgen]
pub struct Grid {
    puzzle: Puzzle,
    solver: Solver,
    /// Compiled for the first hint.
    logic: Option<Logic>,
}

/// The rules as a scene, as sentences, and for a screen reader cell by cell. It holds nothing that fog hides.
#[derive(Serialize)]
struct Picture {
    scene: Scene,
    rules: Vec<String>,
    marks: Vec<Vec<String>>,
}

#[wasm_bindgen]
impl Grid {
    /// Reads a puzzle document.
    #[wasm_bindgen(constructor)]
    pub fn new(board: &str) -> Result<Self, String> {
        let puzzle = parse(board)?;
        Ok(Self { solver: Solver::new(&puzzle), logic: None, puzzle })
    }

    /// All that does not change in play.
    pub fn layout(&self) -> Answer {
        let puzzle = &self.puzzle;
        let sightline = |(clue, it): (usize, &Skyscraper)| {
            let cells = numbered(&it.side.cells(it.line, puzzle.size), puzzle.size);
            json!({"clue": clue, "side": it.side, "line": it.line, "count": it.count, "cells": cells})
        };
        write(&json!({
            "size": puzzle.size,
            "givens": puzzle.givens,
            "peers": peers(&Seen::of(&self.played(&puzzle.givens)?)?.puzzle),
            "sightlines": self.sightlines().map(sightline).collect::<Vec<_>>(),
            "boardHash": level_id(&puzzle.identity()),
        }))
    }

    /// The picture before any digit is entered.
    pub fn picture(&self) -> Answer {
        write(&picture(&self.played(&self.puzzle.givens)?)?)
    }

    /// The plain checker's view of these digits: whether they win, what they break, and what each clue sees.
    /// Under fog only the clues in view can be broken, and the picture comes too.
    pub fn look(&self, digits: &[u8]) -> Answer {
        self.fits(digits)?;
        let (violations, size) = (self.violations(digits)?, self.puzzle.size);
        let sight = |(clue, it): (usize, &Skyscraper)| {
            let (mut seen, mut tallest) = (Vec::new(), 0);
            let cells = numbered(&it.side.cells(it.line, size), size);
            // A gap may hide any tower behind it.
            for &cell in cells.iter().take_while(|&&cell| digits[cell] != 0) {
                if digits[cell] > tallest {
                    tallest = digits[cell];
                    seen.push(cell);
                }
            }
            let broken = violations.iter().any(|violation| violation.clue == Some(clue));
            let state = if broken {
                "broken"
            } else if tallest == size {
                "met"
            } else {
                "open"
            };
            json!({"state": state, "seen": seen})
        };
        let conflicts: Vec<Value> = (violations.iter())
            .map(|it| json!({"rule": it.rule, "cells": numbered(&it.cells, size), "message": it.message}))
            .collect();
        let sights: Vec<Value> = self.sightlines().map(sight).collect();
        #[derive(Serialize)]
        struct Look {
            won: bool,
            conflicts: Vec<Value>,
            sights: Vec<Value>,
            picture: Option<Picture>,
        }
        let picture = if self.puzzle.fog.is_some() { Some(picture(&self.played(digits)?)?) } else { None };
        write(&Look { won: self.puzzle.is_solved_by(digits), conflicts, sights, picture })
    }

    /// The cells whose entries must go before the grid can be finished, as far as `nodes` of search can tell.
    pub fn mistakes(&mut self, digits: &[u8], nodes: u32) -> Answer {
        self.fits(digits)?;
        write(&wrong_entries(&self.puzzle, &mut self.solver, digits, nodes.into()))
    }

    /// The steps to the next digit, or why there are none. Proving the solution unique may take `nodes` of search.
    pub fn hint(&mut self, digits: &[u8], nodes: u32) -> Answer {
        self.fits(digits)?;
        if self.puzzle.fog.is_some() {
            return write(&hint_in_view(&Seen::of(&self.played(digits)?)?, digits));
        }
        let logic = self.logic.get_or_insert_with(|| {
            let mut logic = Logic::new(&self.puzzle);
            logic.prove_unique(&Options::default().max_nodes(nodes.into()));
            logic
        });
        write(&logic.hint_to_digit(&Position::new(digits.to_vec())))
    }

    /// Whether these digits can be completed, within `nodes` of search.
    pub fn prospect(&mut self, digits: &[u8], nodes: u32) -> Answer {
        self.fits(digits)?;
        let outcome = self.solver.solve(digits, &Options::default().limit(1).max_nodes(nodes.into()));
        write(&match outcome.verdict() {
            _ if !outcome.solutions.is_empty() => Prospect::Open,
            Verdict::Unsolvable => Prospect::Dead,
            _ => Prospect::Unknown,
        })
    }
}

impl Grid {
    fn fits(&self, digits: &[u8]) -> Result<(), String> {
        let fits = digits.len() == self.puzzle.givens.len() && digits.iter().all(|&digit| digit <= self.puzzle.size);
        if fits { Ok(()) } else { Err("the digits do not fit the grid".to_owned()) }
    }

    /// The skyscraper clues that are true, with their places among the rules.
    fn sightlines(&self) -> impl Iterator<Item = (usize, &Skyscraper)> {
        self.puzzle.rules.iter().enumerate().filter_map(|(at, clue)| match &clue.rule {
            Rule::Skyscraper(it) if !clue.negated => Some((at, it)),
            _ => None,
        })
    }

    /// The puzzle with these digits as its progress, which is what clears fog.
    fn played(&self, digits: &[u8]) -> Result<Puzzle, String> {
        let mut document = self.puzzle.clone().into_document();
        document.progress = Progress::default();
        let entry = |(&digit, &given): (&u8, &u8)| if given == 0 { digit } else { 0 };
        document.progress.values = digits.iter().zip(&self.puzzle.givens).map(entry).collect();
        Puzzle::new(document).map_err(text)
    }

    fn violations(&self, digits: &[u8]) -> Result<Vec<Violation>, String> {
        if self.puzzle.fog.is_none() {
            return Ok(self.puzzle.check(digits));
        }
        let seen = Seen::of(&self.played(digits)?)?;
        let mut violations = seen.puzzle.check(digits);
        for violation in &mut violations {
            violation.clue = violation.clue.map(|at| seen.places[at]);
        }
        Ok(violations)
    }
}

fn picture(played: &Puzzle) -> Result<Picture, String> {
    let scene = Scene::new(played, &levelwright_render::Options::player());
    Ok(Picture { scene, rules: rules_in_words(played), marks: spoken::marks(&Seen::of(played)?.puzzle) })
}

/// Reasons from the clues in view alone. The digit that follows may lie under the fog.
fn hint_in_view(seen: &Seen, digits: &[u8]) -> Hint {
    match Logic::new(&seen.puzzle).hint_to_digit(&Position::new(digits.to_vec())) {
        Hint::Steps { mut steps } => {
            steps.iter_mut().for_each(|step| renumber(step, &seen.places));
            Hint::Steps { steps }
        }
        Hint::Stalled => Hint::Hidden,
        other => other,
    }
}

/// For each cell, those that may not hold the same digit.
fn peers(puzzle: &Puzzle) -> Vec<Vec<usize>> {
    let mut peers = vec![Vec::new(); puzzle.givens.len()];
    for group in distinct_groups(puzzle) {
        for &cell in &group {
            for &other in &group {
                if other != cell && !peers[cell].contains(&other) {
                    peers[cell].push(other);
                }
            }
        }
    }
    peers
}
