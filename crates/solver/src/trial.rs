//! Plays many runs of a bot side by side, so that each step of them all is one request.

use std::cmp::Ordering;
use std::collections::HashMap;

use levelwright_engine::{Outcome, Rng, Trial, Wins, seed};

use crate::rules::{Child, Fallible, Rules};

/// More at once would only hold more children in memory.
const RUNS_AT_ONCE: usize = 128;

struct Run<R: Rules> {
    rng: Rng,
    position: R::Position,
    line: Vec<String>,
    is_stuck: bool,
}

/// The runs that win, in the order of their numbers.
pub fn trial<R: Rules>(rules: &mut R, trial: &Trial) -> Fallible<Wins> {
    let (start, mut wins) = (rules.start()?, Wins::default());
    let numbers: Vec<u32> = trial.runs.clone().collect();
    for numbers in numbers.chunks(RUNS_AT_ONCE) {
        let mut runs = Vec::new();
        for &number in numbers {
            let rng = Rng::new(seed::pair(trial.seed, number));
            runs.push(Run { rng, position: start.clone(), line: Vec::new(), is_stuck: false });
        }
        for _ in 0..trial.max_moves {
            let is_going = |run: &&mut Run<R>| !run.is_stuck && rules.outcome(&run.position) == Outcome::Playing;
            let going: Vec<&mut Run<R>> = runs.iter_mut().filter(is_going).collect();
            if going.is_empty() {
                break;
            }
            step(rules, going, trial.skill)?;
        }
        for run in runs {
            if rules.outcome(&run.position) == Outcome::Won {
                wins.add(Wins::of(run.line, rules.score(&run.position).unwrap_or(0)));
            }
        }
    }
    Ok(wins)
}

/// Makes one move in each run. Runs that stand in one state share its children.
fn step<R: Rules>(rules: &mut R, runs: Vec<&mut Run<R>>, skill: u32) -> Fallible<()> {
    let (mut states, mut numbers, mut parents) = (Vec::new(), HashMap::new(), Vec::new());
    for run in &runs {
        let state = R::state(&run.position);
        let parent = *numbers.entry(state).or_insert(states.len());
        if parent == states.len() {
            states.push(state);
        }
        parents.push(parent);
    }
    let mut children = Vec::new();
    rules.request(states.iter().copied());
    rules.receive(&mut children)?;
    let mut families: Vec<Vec<&Child<R>>> = vec![Vec::new(); states.len()];
    for child in &children {
        families[child.parent].push(child);
    }
    for (run, parent) in runs.into_iter().zip(parents) {
        let is_skilful = run.rng.below(100) < skill;
        let options = if is_skilful { best_looking(rules, &families[parent]) } else { families[parent].clone() };
        match run.rng.pick(&options) {
            Some(child) => {
                run.line.push(child.mv.to_string());
                run.position = child.position.clone();
            }
            None => run.is_stuck = true,
        }
    }
    Ok(())
}

/// The children that tie for best: a win, then the highest score, then the lowest distance.
fn best_looking<'c, R: Rules>(rules: &R, family: &[&'c Child<R>]) -> Vec<&'c Child<R>> {
    let compare = |one: &Child<R>, other: &Child<R>| {
        let merit = |it: &Child<R>| (rules.outcome(&it.position) == Outcome::Won, rules.score(&it.position));
        let distance = |it: &Child<R>| rules.distance(&it.position).unwrap_or(0.0);
        merit(one).cmp(&merit(other)).then(distance(other).total_cmp(&distance(one)))
    };
    let mut best: Vec<&Child<R>> = Vec::new();
    for &child in family {
        match best.first().map_or(Ordering::Equal, |leader| compare(child, leader)) {
            Ordering::Greater => best = vec![child],
            Ordering::Equal => best.push(child),
            Ordering::Less => {}
        }
    }
    best
}
