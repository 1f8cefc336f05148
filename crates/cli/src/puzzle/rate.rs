//! `puzzle rate`.

use levelwright_formats::Import;
use levelwright_grid::Puzzle;
use levelwright_grid::exact::{DEFAULT_MAX_NODES, Options, Verdict};
use levelwright_grid::logic::{Ending, Grade, Logic, Rating};
use serde::Serialize;

use super::source::{Answers, Source};
use super::stream::{self, Status, Style};

#[derive(clap::Args)]
pub(crate) struct Rate {
    #[command(flatten)]
    source: Source,
    /// Print a JSON object for each puzzle
    #[arg(long)]
    json: bool,
    /// The most guesses for proving that a puzzle has one solution
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_NODES)]
    max_nodes: u64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Answer<'a> {
    #[serde(flatten)]
    rating: &'a Rating,
    solutions: &'static str,
    search_nodes: u32,
    warnings: &'a [String],
}

impl Rate {
    pub(crate) fn run(&self) -> Status {
        let style = if self.json { Style::JsonWithWarnings } else { Style::Text };
        stream::for_each(&self.source, Answers::Skipped, style, |Import { puzzle, warnings, .. }| {
            let mut logic = Logic::new(puzzle);
            let outcome = logic.prove_unique(&Options::default().max_nodes(self.max_nodes));
            refuse_unless_ratable(puzzle, outcome.verdict())?;
            let (rating, search_nodes) = (logic.rate(), outcome.nodes.try_into().unwrap_or(u32::MAX));
            let answer = Answer { rating: &rating, solutions: outcome.verdict().as_str(), search_nodes, warnings };
            if self.json {
                serde_json::to_string(&answer).map_err(|error| error.to_string())
            } else {
                Ok(describe(&answer))
            }
        })
    }
}

fn refuse_unless_ratable(puzzle: &Puzzle, verdict: Verdict) -> Result<(), String> {
    let fault = match verdict {
        Verdict::Unique | Verdict::Unknown => return Ok(()),
        Verdict::Ambiguous => "many solutions".to_owned(),
        Verdict::Unsolvable => match Logic::new(puzzle).solve().ending {
            Ending::Contradiction(it) => format!("no solution ({})", it.message),
            _ => "no solution".to_owned(),
        },
    };
    Err(format!("the puzzle has {fault}, so it has no rating; `puzzle quality` shows where to mend it"))
}

fn describe(Answer { rating, solutions, search_nodes, .. }: &Answer) -> String {
    let Rating { rating: score, grade, scarcity, givens, clues, unsolved, .. } = rating;
    let hardest = match (grade, rating.hardest) {
        (Grade::Beyond, _) => format!("logic stalls with {unsolved} cells empty"),
        (_, Some(technique)) => format!("hardest {technique}"),
        (_, None) => "already full".to_owned(),
    };
    let steps: Vec<String> = rating.techniques.iter().map(|it| format!("{} {}", it.count, it.technique)).collect();
    let doubt = if *solutions == "unknown" { "; not proved unique, raise --max-nodes" } else { "" };
    format!(
        "{score} {grade}: {hardest}; scarcity {scarcity}, givens {givens}, clues {clues}, search guesses {search_nodes}; steps: {}{doubt}",
        if steps.is_empty() { "none".to_owned() } else { steps.join(", ") }
    )
}
