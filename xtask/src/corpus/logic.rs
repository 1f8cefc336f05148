//! The logic engine against outside data: technique instances, other people's ratings, and players' times.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use levelwright_grid::exact::Options;
use levelwright_grid::logic::{Candidate, Ending, Grade, Logic, Position, Technique};
use levelwright_grid::rules::{Side, Skyscraper};
use levelwright_grid::{Cell, Document, Puzzle, Regions, digit_of_char};
use serde_json::Value;

pub(crate) fn run(corpus: &Path) -> Result<()> {
    let read = |name: &str| std::fs::read_to_string(corpus.join(name)).with_context(|| format!("reading {name}"));
    techniques(&read("techniques.jsonl")?)?;
    towers(&read("towers-rated.tsv")?)?;
    variants(&read("variants.jsonl")?)?;
    super::hints::run(&read("variants.jsonl")?)?;
    explainer(&read("se-rated.tsv")?)?;
    human_times(&read("human-times.tsv")?)
}

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

fn digits(text: &str) -> Vec<u8> {
    text.chars().filter_map(digit_of_char).collect()
}

fn classic(givens: Vec<u8>) -> Result<Puzzle> {
    let mut document = Document::new(9, Regions::Boxes);
    document.givens = givens;
    Ok(Puzzle::new(document)?)
}

/// The engine of a puzzle with one solution, once every step of its solve is seen to keep to that solution.
fn checked(puzzle: &Puzzle) -> Result<Logic> {
    let mut logic = Logic::new(puzzle);
    let outcome = logic.prove_unique(&Options::default());
    let solution = outcome.unique().with_context(|| format!("not unique: {}", puzzle.to_json()))?;
    let is_true = |it: &Candidate| solution[it.cell.index(puzzle.size)] == it.digit;
    let path = logic.solve();
    for step in &path.steps {
        let sound = step.placements.iter().all(is_true) && !step.eliminations.iter().any(is_true);
        ensure!(sound, "a step removes a true digit: {step:?} in {}", puzzle.to_json());
    }
    ensure!(matches!(path.ending, Ending::Solved | Ending::Stalled), "{:?} in {}", path.ending, puzzle.to_json());
    let quick = Grade::ALL.into_iter().find(|&cap| cap == Grade::Beyond || logic.finishes(cap));
    ensure!(quick == Some(path.grade()), "the quick path grades {quick:?}, not {}: {}", path.grade(), puzzle.to_json());
    Ok(logic)
}

fn candidates(triples: &Value) -> Result<Vec<Candidate>> {
    let triples: Option<Vec<[u8; 3]>> = serde_json::from_value(triples.clone())?;
    let candidate = |[row, col, digit]: [u8; 3]| Candidate { cell: Cell::new(row - 1, col - 1), digit };
    Ok(triples.into_iter().flatten().map(candidate).collect())
}

fn techniques(lines: &str) -> Result<()> {
    let mut missed = Vec::new();
    for line in lines.lines() {
        let row: Value = serde_json::from_str(line)?;
        let text = |key: &str| row[key].as_str().unwrap_or_default();
        let technique: Technique =
            text("technique").replace("sashimi", "finned").parse().map_err(anyhow::Error::msg)?;
        let mut position = Position::new(digits(text("grid")));
        let givens = position.digits.iter().zip(digits(text("givens_mask"))).map(|(digit, given)| digit * given);
        let mut logic = Logic::new(&classic(givens.collect())?);
        if logic.prove_unique(&Options::default()).unique().is_none() {
            // Some rows do not mark their givens.
            logic = Logic::new(&classic(position.digits.clone())?);
            logic.prove_unique(&Options::default());
        }
        position.candidates = logic.candidates(&position);
        for removed in candidates(&row["removed"])? {
            position.candidates[removed.cell.index(9)] &= !(1 << (removed.digit - 1));
        }
        let steps = logic.instances(&position, technique);
        let removes = |it: &Candidate| steps.iter().any(|step| step.eliminations.contains(it));
        let places = |it: &Candidate| steps.iter().any(|step| step.placements.contains(it));
        let passes = candidates(&row["eliminations"])?.iter().all(removes)
            && candidates(&row["placements"])?.iter().all(places)
            && !candidates(&row["forbidden_eliminations"])?.iter().any(removes);
        if !passes {
            missed.push(format!("{technique} (line {})", row["source_line"]));
        }
    }
    let count = lines.lines().count();
    println!("techniques.jsonl: {} of {count} rows", count - missed.len());
    ensure!(missed.is_empty(), "missed: {}", missed.join(", "));
    Ok(())
}

fn towers(table: &str) -> Result<()> {
    let (mut graded, mut agreed) = (0, 0);
    for row in rows(table) {
        let mut document = Document::new(row[0].parse()?, Regions::None);
        document.givens = digits(row[6]);
        for (side, counts) in Side::ALL.into_iter().zip(&row[2..6]) {
            let clues = (1..).zip(digits(counts)).filter(|&(_, count)| count > 0);
            clues.for_each(|(line, count)| document.add(Skyscraper { side, line, count }));
        }
        let name = match checked(&Puzzle::new(document)?)?.rate().grade {
            Grade::Easy => "Easy",
            Grade::Medium | Grade::Hard => "Hard",
            Grade::Expert => "Extreme",
            Grade::Master | Grade::Beyond => "Unreasonable",
        };
        if row[1] != "Unreasonable" {
            graded += 1;
            agreed += u32::from(name == row[1]);
        }
    }
    println!("towers-rated.tsv: every step sound; the grade is Tatham's on {agreed} of {graded} rows");
    ensure!(100 * agreed >= 95 * graded, "that is under 95%");
    Ok(())
}

fn variants(lines: &str) -> Result<()> {
    let (mut unique, mut finished) = (0, 0);
    for line in lines.lines() {
        let row: Value = serde_json::from_str(line)?;
        // The import has checks of its own.
        let Ok(import) = levelwright_formats::read(row["input"].as_str().unwrap_or_default()) else { continue };
        if row["solutions"] == "1" && row["in_scope"] == true {
            unique += 1;
            finished += u32::from(checked(&import.puzzle)?.finishes(Grade::Master));
        }
    }
    println!("variants.jsonl: every step sound on {unique} unique rows; logic finishes {finished}");
    ensure!(unique > 0, "no row could be read");
    Ok(())
}

fn explainer(table: &str) -> Result<()> {
    let mut rated = Vec::new();
    for row in rows(table) {
        rated.push((row[1].parse::<f64>()?, checked(&classic(digits(row[0]))?)?.rate()));
    }
    for (ceiling, percent) in [(4.2, 100), (7.0, 90)] {
        let within = || rated.iter().filter(|it| it.0 <= ceiling);
        let (count, finished) = (within().count(), within().filter(|it| it.1.grade != Grade::Beyond).count());
        println!("se-rated.tsv: every step sound; logic finishes {finished} of {count} rated up to {ceiling:.1}");
        ensure!(100 * finished >= percent * count, "that is under {percent}%");
    }
    correlate("se-rated.tsv", rated.iter().map(|(theirs, ours)| [*theirs, ours.rating.into()]).collect(), 0.85)
}

fn human_times(table: &str) -> Result<()> {
    let pair = |row: Vec<&str>| Ok([row[2].parse()?, checked(&classic(digits(row[0]))?)?.rate().rating.into()]);
    correlate("human-times.tsv", rows(table).map(pair).collect::<Result<_>>()?, 0.62)
}

/// The rating's constants were chosen on the first, third, fifth... rows, so only the others count.
fn correlate(name: &str, pairs: Vec<[f64; 2]>, target: f64) -> Result<()> {
    let held_out: Vec<[f64; 2]> = pairs.into_iter().skip(1).step_by(2).collect();
    let [a, b] = [0, 1].map(|side| centred_ranks(&held_out.iter().map(|pair| pair[side]).collect::<Vec<_>>()));
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let spearman = dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt();
    println!("{name}: Spearman correlation {spearman:.3} on {} held-out rows", held_out.len());
    ensure!(spearman >= target, "that is under {target}");
    Ok(())
}

/// Twice each value's distance from the middle rank. Ties share their mean rank.
fn centred_ranks(values: &[f64]) -> Vec<f64> {
    let count = |wanted: &dyn Fn(f64) -> bool| values.iter().filter(|&&other| wanted(other)).count() as f64;
    values.iter().map(|&value| count(&|other| other < value) - count(&|other| other > value)).collect()
}
