//! Number grids: Skyline, Sudoku and the variants. Cells are numbered in reading order, and 0 is an empty one.

use levelwright_engine::level_id;
use levelwright_grid::Puzzle;
use levelwright_grid::exact::{Options, Solver, Verdict};
use levelwright_grid::logic::{Logic, Position};
use levelwright_grid::notation::rules_in_words;
use levelwright_grid::rules::{Rule, Skyscraper};
use levelwright_render::Scene;
use levelwright_web_common::{distinct_groups, numbered, parse, spoken};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Answer, Prospect, write};

/// One puzzle, compiled for any number of questions. Nothing here reads a stored solution.
#[wasm_bindgen]
pub struct Grid {
    puzzle: Puzzle,
    solver: Solver,
    /// Compiled for the first hint.
    logic: Option<Logic>,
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
            "peers": self.peers(),
            "sightlines": self.sightlines().map(sightline).collect::<Vec<_>>(),
            "boardHash": level_id(&puzzle.identity()),
        }))
    }

    /// The rules as a scene, as sentences, and for a screen reader cell by cell. The player shows no fog.
    pub fn picture(&self) -> Answer {
        #[derive(serde::Serialize)]
        struct Picture {
            scene: Scene,
            rules: Vec<String>,
            marks: Vec<Vec<String>>,
        }
        let mut options = levelwright_render::Options::player();
        options.fog = false;
        let (scene, rules) = (Scene::new(&self.puzzle, &options), rules_in_words(&self.puzzle));
        write(&Picture { scene, rules, marks: spoken::marks(&self.puzzle) })
    }

    /// The plain checker's view of these digits: whether they win, what they break, and what each clue sees.
    pub fn look(&self, digits: &[u8]) -> Answer {
        self.fits(digits)?;
        let (violations, size) = (self.puzzle.check(digits), self.puzzle.size);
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
        write(&json!({"won": self.puzzle.is_solved_by(digits), "conflicts": conflicts, "sights": sights}))
    }

    /// A wrong entry, or else the steps to the next digit. Proving the solution unique may take `nodes` of search.
    pub fn hint(&mut self, digits: &[u8], nodes: u32) -> Answer {
        self.fits(digits)?;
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

    /// For each cell, those that may not hold the same digit.
    fn peers(&self) -> Vec<Vec<usize>> {
        let mut peers = vec![Vec::new(); self.puzzle.givens.len()];
        for group in distinct_groups(&self.puzzle) {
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
}
