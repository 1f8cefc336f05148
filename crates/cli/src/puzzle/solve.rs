//! `puzzle solve`.

use levelwright_formats::{Alphabet, Import};
use levelwright_grid::exact::{self, DEFAULT_MAX_NODES, Options, Outcome, Verdict};
use levelwright_grid::{Cell, Puzzle};
use serde::Serialize;

use super::source::{Answers, Source};
use super::stream::{self, Status, Style};

/// How many of the cells in which two solutions differ are named.
const DIFFERENCES_SHOWN: usize = 8;

#[derive(clap::Args)]
pub(crate) struct Solve {
    #[command(flatten)]
    source: Source,
    /// Print a JSON object for each puzzle
    #[arg(long)]
    json: bool,
    /// Print solutions as rows, not on one line
    #[arg(long, conflicts_with = "json")]
    grid: bool,
    /// Answer "unknown" rather than make more guesses than this on one puzzle
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_NODES)]
    max_nodes: u64,
}

#[derive(Serialize)]
struct Answer<'a> {
    solutions: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<&'a [u8]>,
    warnings: &'a [String],
}

impl Solve {
    pub(crate) fn run(&self) -> Status {
        let style = if self.json { Style::JsonWithWarnings } else { Style::Text };
        stream::for_each(&self.source, Answers::Skipped, style, |Import { puzzle, warnings, alphabet, .. }| {
            let outcome = exact::solve(puzzle, &Options::default().max_nodes(self.max_nodes));
            if !self.json {
                return Ok(self.describe(puzzle, &outcome, *alphabet));
            }
            let answer = Answer { solutions: outcome.verdict().as_str(), solution: outcome.unique(), warnings };
            serde_json::to_string(&answer).map_err(|error| error.to_string())
        })
    }

    fn describe(&self, puzzle: &Puzzle, outcome: &Outcome, alphabet: Alphabet) -> String {
        let show = |index: usize| self.spell(&outcome.solutions[index], puzzle.size, alphabet);
        match outcome.verdict() {
            Verdict::Unique => format!("one solution:{}", show(0)),
            Verdict::Ambiguous => {
                let cells = differences(&outcome.solutions[0], &outcome.solutions[1], puzzle.size);
                let caveat = caveat(puzzle);
                format!("many solutions{caveat}; these two differ at {cells}:{}{}", show(0), show(1))
            }
            Verdict::Unsolvable => match puzzle.check(&puzzle.givens).first() {
                Some(violation) => format!("no solution: {violation}"),
                None => "no solution".to_owned(),
            },
            Verdict::Unknown => format!("unknown: stopped after {} guesses; raise --max-nodes", outcome.nodes),
        }
    }

    fn spell(&self, digits: &[u8], size: u8, alphabet: Alphabet) -> String {
        let mut text = String::with_capacity(2 * digits.len() + 1);
        for (index, &digit) in digits.iter().enumerate() {
            if self.grid || index == 0 {
                text.push(if self.grid && index % usize::from(size) == 0 { '\n' } else { ' ' });
            }
            text.push(alphabet.spell(digit));
        }
        if self.grid { text + "\n" } else { text }
    }
}

/// What an answer about this puzzle does not cover.
pub(super) fn caveat(puzzle: &Puzzle) -> &'static str {
    match (puzzle.drawings.is_empty(), puzzle.metadata.rules.is_empty()) {
        (false, _) => " under the enforced rules (clues that are only drawn are not enforced)",
        (true, false) => " under the enforced rules (the rules text is not enforced)",
        (true, true) => "",
    }
}

fn differences(first: &[u8], second: &[u8], size: u8) -> String {
    let cells: Vec<Cell> = Cell::all(size).filter(|cell| first[cell.index(size)] != second[cell.index(size)]).collect();
    let named = cells.iter().take(DIFFERENCES_SHOWN).map(Cell::to_string).collect::<Vec<_>>().join(", ");
    match cells.len().saturating_sub(DIFFERENCES_SHOWN) {
        0 => named,
        more => format!("{named} and {more} more"),
    }
}
