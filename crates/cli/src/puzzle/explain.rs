//! `puzzle explain`.

use levelwright_formats::Import;
use levelwright_grid::exact::{DEFAULT_MAX_NODES, Options, Verdict};
use levelwright_grid::logic::{Ending, Explanation, Grade, Hint, Logic, Path, Position, Step};
use levelwright_grid::{Cell, Puzzle, digit_char};
use levelwright_render::fogged;
use serde_json::json;

use super::source::{Answers, Source};
use super::stream::{self, Status, Style};

#[derive(clap::Args)]
pub(crate) struct Explain {
    #[command(flatten)]
    source: Source,
    /// Print a JSON object for each puzzle, with each step's evidence
    #[arg(long)]
    json: bool,
    /// Show only the way to the next digit
    #[arg(long)]
    hint: bool,
    /// How much of a step to tell: 1 where to look, 2 the technique, 3 the reasoning, 4 the effect
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..=4), conflicts_with = "json")]
    stage: u8,
    /// Start from the givens, even if the puzzle carries a player's entries
    #[arg(long)]
    from_start: bool,
    /// The most guesses for proving that a puzzle has one solution
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_NODES)]
    max_nodes: u64,
}

impl Explain {
    pub(crate) fn run(&self) -> Status {
        let style = if self.json { Style::JsonWithWarnings } else { Style::Text };
        stream::for_each(&self.source, Answers::Skipped, style, |import| Ok(self.explain(import)))
    }

    fn explain(&self, Import { puzzle, warnings, .. }: &Import) -> String {
        let mut logic = Logic::new(puzzle);
        let verdict = logic.prove_unique(&Options::default().max_nodes(self.max_nodes)).verdict();
        let mut position = Position::new(if self.from_start { Vec::new() } else { puzzle.progress.values.clone() });
        if self.hint {
            position.hidden = self.under_fog(puzzle);
        }
        let hint = if self.hint { logic.hint_to_digit(&position) } else { logic.hint(&position) };
        let path = (!self.hint && !matches!(hint, Hint::Mistake(_))).then(|| logic.explain_from(&position, &|_| false));
        let solutions = verdict.as_str();
        match (path, self.json) {
            (Some(path), true) => {
                let (grade, Path { steps, ending, digits, .. }) = (path.grade(), path);
                json!({ "solutions": solutions, "grade": grade, "ending": ending, "steps": steps, "digits": digits, "warnings": warnings })
                    .to_string()
            }
            (None, true) => json!({ "solutions": solutions, "hint": hint, "warnings": warnings }).to_string(),
            (Some(path), false) => format!("{}{}\n", self.steps(&path.steps), self.ending(&path, verdict)),
            (None, false) => match hint {
                Hint::Steps { steps } => self.steps(&steps),
                Hint::Mistake(it) => format!("wrong entry: {}; mend it, or use --from-start\n", it.message),
                Hint::Contradiction(it) => format!("no solution: {}\n", it.message),
                Hint::Hidden => "no hint: every step from here touches a cell under fog\n".to_owned(),
                Hint::Solved => "solved already\n".to_owned(),
                _ => format!("{}\n", why_stalled(verdict)),
            },
        }
    }

    fn under_fog(&self, puzzle: &Puzzle) -> Vec<Cell> {
        if !self.from_start {
            return fogged(puzzle);
        }
        let mut unplayed = puzzle.clone().into_document();
        unplayed.progress.values.fill(0);
        fogged(&Puzzle::new(unplayed).expect("a valid puzzle stays valid without its entries"))
    }

    fn steps(&self, steps: &[Step]) -> String {
        let spell = |(number, step): (u32, &Step)| {
            let words = &step.explanation;
            let technique = format!(" {} ({}).", words.technique, step.grade);
            let stages = [
                words.look.clone(),
                technique,
                format!("\n     {}{}", words.reasoning, consequences(step, 7)),
                format!("\n     {}", words.effect),
            ];
            format!("{number:>3}. {}\n", stages[..self.stage.into()].concat())
        };
        (1..).zip(steps).map(spell).collect()
    }

    fn ending(&self, path: &Path, verdict: Verdict) -> String {
        let grid: String = path.digits.iter().copied().map(digit_char).collect();
        let grid = if self.stage == 4 { format!(": {grid}") } else { String::new() };
        match &path.ending {
            Ending::Solved => format!("solved in {} steps, grade {}{grid}", path.steps.len(), path.grade()),
            Ending::Contradiction(it) => format!("no solution: {}", it.message),
            _ => format!("{}{grid}", why_stalled(verdict)),
        }
    }
}

/// The steps that follow from a supposition, each on a line of its own.
fn consequences(step: &Step, indent: usize) -> String {
    let mut lines = String::new();
    for (number, inner) in (1..).zip(step.supposition.iter().flat_map(|it| &it.steps)) {
        let Explanation { reasoning, effect, .. } = &inner.explanation;
        lines += &format!("\n{:indent$}({number}) {reasoning} {effect}{}", "", consequences(inner, indent + 4));
    }
    lines
}

fn why_stalled(verdict: Verdict) -> String {
    match verdict {
        Verdict::Unique => format!("logic stalls, grade {}", Grade::Beyond),
        Verdict::Ambiguous => "logic stalls, as the puzzle has many solutions".to_owned(),
        Verdict::Unsolvable => "logic stalls, and the puzzle has no solution (`puzzle quality` shows why)".to_owned(),
        Verdict::Unknown => "logic stalls, and the number of solutions is unknown (raise --max-nodes)".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[derive(Parser)]
    struct Command {
        #[command(flatten)]
        explain: Explain,
    }

    #[test]
    fn a_hint_keeps_out_of_the_fog() {
        let hint = |light: &str| {
            let puzzle = json!({
                "size": 4, "regions": "boxes", "givens": ["1..4", ".4.2", "..4.", "4..1"],
                "solution": ["1234", "3412", "2143", "4321"], "fog": {"lights": [light], "radius": 0},
            });
            let import = levelwright_formats::read(&puzzle.to_string()).unwrap();
            Command::parse_from(["explain", "--hint"]).explain.explain(&import)
        };
        assert_eq!(hint("r1c1"), "no hint: every step from here touches a cell under fog\n");
        assert!(hint("r3c4").contains("Place 3 in r3c4"));
    }
}
