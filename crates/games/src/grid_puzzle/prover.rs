//! Two separate proofs of a grid puzzle: the exact solver's that it has one solution, and a logical solve.

use levelwright_engine::{Budget, Proof, Question, Rng, Search, StarRule, Verdict};
use levelwright_grid::exact::{self, Options, Solver, Stop};
use levelwright_grid::logic::{Ending, Logic, Position};
use levelwright_grid::quality::{self, Control, Findings, Limits, Witness};
use levelwright_grid::{Cell, Puzzle};
use levelwright_solver::Prover;

use super::{Entry, GridGame, Knobs};

pub(crate) struct Deduction;

impl<K: Knobs> Prover<GridGame<K>> for Deduction {
    /// The entries that complete the grid with nothing erased.
    fn finish(&self, _: &GridGame<K>, board: &Puzzle, state: &Vec<u8>, budget: Budget) -> Search<Vec<Entry>> {
        let outcome = Solver::new(board).solve(state, &Options::default().limit(1).max_nodes(budget.nodes.into()));
        match outcome.solutions.first() {
            Some(solution) => {
                let entries = Cell::all(board.size).zip(solution).map(|(cell, &digit)| Entry { cell, digit });
                Search::Solved(entries.filter(|entry| state[entry.cell.index(board.size)] == 0).collect())
            }
            None if outcome.stop == Stop::Exhausted => Search::Unsolvable,
            None => Search::OutOfBudget,
        }
    }

    fn prove(&self, _: &GridGame<K>, board: &Puzzle, _: &Vec<u8>, question: &Question) -> Verdict {
        let mut logic = Logic::new(board);
        // The generator has shown that this search ends, and a plan's budget must not pick boards by its speed.
        let nodes = if question.generator.is_some() { exact::DEFAULT_MAX_NODES } else { question.budget.nodes.into() };
        let outcome = logic.prove_unique(&Options::default().max_nodes(nodes));
        match outcome.verdict() {
            exact::Verdict::Unique => {}
            exact::Verdict::Unknown => return Verdict::Unknown,
            exact::Verdict::Unsolvable => return Verdict::Unsolvable(why_unsolvable(board, question.budget)),
            exact::Verdict::Ambiguous => {
                let witness = Witness::new(&outcome.solutions[0], &outcome.solutions[1], board.size);
                let cells: Vec<String> = witness.differences.iter().map(ToString::to_string).collect();
                return Verdict::NotUnique(format!("two solutions differ in {}", cells.join(", ")));
            }
        }
        let path = logic.solve();
        if path.ending != Ending::Solved {
            let empty = path.digits.iter().filter(|&&digit| digit == 0).count();
            return Verdict::NeedsGuess(format!(
                "logic stalls after {} steps, with {empty} cells empty",
                path.steps.len()
            ));
        }
        let seconds = question.seconds().unwrap_or_else(|| K::default_seconds(board.size));
        let (mut proof, rating) = (Proof::new(StarRule::Time { seconds }, path.placements()), logic.rate());
        proof.claims.unique = Some(true);
        proof.claims.guess_free = Some(true);
        proof.claims.rating = Some(rating.rating);
        proof.claims.grade = Some(rating.grade.to_string());
        Verdict::Proved(proof)
    }

    fn bot_move(&self, _: &GridGame<K>, board: &Puzzle, state: &Vec<u8>, _: &mut Rng) -> Option<Entry> {
        Logic::new(board).next_digit(&Position::new(state.clone())).map(|it| Entry { cell: it.cell, digit: it.digit })
    }
}

fn why_unsolvable(board: &Puzzle, budget: Budget) -> String {
    if let Ending::Contradiction(contradiction) = Logic::new(board).solve().ending {
        return contradiction.message;
    }
    let mut limits = Limits::default();
    limits.total_nodes = budget.nodes;
    match quality::analyse(board, limits, &|_| Control::Continue).findings {
        Findings::Unsolvable { core } if !core.items.is_empty() => {
            let items: Vec<String> = core.items.iter().map(ToString::to_string).collect();
            format!("these cannot all hold: {}", items.join(", "))
        }
        _ => "no grid keeps all the rules".to_owned(),
    }
}
