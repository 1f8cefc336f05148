//! The guide, on small real games that give it nothing but a view.

use levelwright_engine::{Budget, Engine, Game, Guide, Limits, Outcome, Question, Request, Rng, StarKind, Verdict};
use levelwright_solver::{Course, Exercise, Studied, Summary, Typed};
use serde_json::{Value, json};

/// A row of symbols, of which a move reverses the first so many.
struct Flips {
    is_won: fn(&[u8]) -> bool,
    view: fn(&[u8]) -> String,
}

impl Game for Flips {
    type Board = String;
    type State = Vec<u8>;
    type Move = usize;
    type Tuning = ();

    fn start(&self, board: &String) -> Result<Vec<u8>, String> {
        Ok(board.clone().into())
    }
    fn moves(&self, _: &String, row: &Vec<u8>) -> Vec<usize> {
        (2..=row.len()).collect()
    }
    fn apply(&self, _: &String, row: &Vec<u8>, count: &usize) -> Result<Vec<u8>, String> {
        let mut row = row.clone();
        row[..*count].reverse();
        Ok(row)
    }
    fn outcome(&self, _: &String, row: &Vec<u8>) -> Outcome {
        if (self.is_won)(row) { Outcome::Won } else { Outcome::Playing }
    }
    fn describe(&self, _: &String, row: &Vec<u8>) -> String {
        (self.view)(row)
    }
}

fn as_text(row: &[u8]) -> String {
    String::from_utf8_lossy(row).into_owned()
}

/// Won when equal symbols stand together, in any order.
fn grouping() -> Typed<Flips> {
    let is_won = |row: &[u8]| {
        let mut runs: Vec<u8> = row.chunk_by(PartialEq::eq).map(|run| run[0]).collect();
        runs.sort_unstable();
        runs.array_windows().all(|[a, b]| a != b)
    };
    Typed::new(Flips { is_won, view: as_text })
}

fn shuffled(symbols: &str, seed: u32) -> Value {
    let mut row = symbols.as_bytes().to_vec();
    Rng::new(seed).shuffle(&mut row);
    json!(as_text(&row))
}

/// Boards of `symbols` from short to long, with each symbol `times` over.
fn ladder(symbols: &str, times: usize) -> Vec<Value> {
    (0..64).map(|seed| shuffled(&symbols[..3 + seed * (symbols.len() - 2) / 64].repeat(times), seed as u32)).collect()
}

const FIRST_WIN: Limits =
    Limits { max_nodes: 4000, prove_nodes: 0, max_states: None, max_memory: Limits::USUAL_MEMORY };

fn question() -> Question<'static> {
    Question::new(StarKind::Par, Budget::default(), &Value::Null)
}

fn study(engine: &dyn Engine, boards: &[Value]) -> (Vec<Studied>, Option<Guide>, Summary) {
    let exercises: Vec<_> = boards.iter().map(|board| Exercise { board, question: question(), known: None }).collect();
    let mut course = Course::new(engine, FIRST_WIN, &|_| {});
    let studied = course.study(&exercises, &|_, _| {}).unwrap();
    (studied, course.guide().cloned(), course.summary())
}

/// The lengths of the lines found for ten boards of `symbols`, each replayed.
fn wins(engine: &dyn Engine, symbols: &str, guide: Option<&Guide>, limits: Limits) -> Vec<usize> {
    let mut lengths = Vec::new();
    for board in (100..110).map(|seed| shuffled(symbols, seed)) {
        let answer = engine.search(&board, &Request { guide, ..Request::new(question(), limits) }).unwrap();
        if let Verdict::Proved(proof) = answer.verdict {
            assert!(engine.replay(&board, &proof.line).unwrap().won());
            assert!(answer.shortfall.is_some(), "the guide proves nothing");
            lengths.push(proof.line.len());
        }
    }
    lengths
}

#[test]
fn what_is_learned_of_some_colours_holds_for_others_on_a_larger_board() {
    let (engine, unseen) = (grouping(), "stuvwxyz".repeat(3));
    let (_, guide, summary) = study(&engine, &ladder("abcde", 3));
    assert!(summary.guide_leads && summary.won_by_guide > 10, "{summary:?}");
    assert_eq!(wins(&engine, &unseen, None, FIRST_WIN).len(), 0);
    let first = wins(&engine, &unseen, guide.as_ref(), FIRST_WIN);
    let shortened = wins(&engine, &unseen, guide.as_ref(), Limits::of_nodes(FIRST_WIN.max_nodes));
    assert_eq!((first.len(), shortened.len()), (10, 10));
    assert!(shortened.iter().sum::<usize>() < first.iter().sum(), "{shortened:?} {first:?}");
}

#[test]
fn it_learns_order_from_letters_and_from_lists_of_numbers() {
    let as_numbers =
        |row: &[u8]| row.iter().map(|letter| (letter - b'a' + 5).to_string()).collect::<Vec<_>>().join(",");
    for view in [as_text, as_numbers] {
        let engine = Typed::new(Flips { is_won: <[u8]>::is_sorted, view });
        let (_, guide, _) = study(&engine, &ladder("abcdefghi", 1));
        assert_eq!(wins(&engine, "abcdefghijklmn", guide.as_ref(), FIRST_WIN).len(), 10);
    }
}

#[test]
fn a_view_that_says_nothing_is_noticed_and_costs_little() {
    let noise = |row: &[u8]| format!("{:032b}", levelwright_engine::seed::hash(&as_text(row)));
    let engine = Typed::new(Flips { is_won: <[u8]>::is_sorted, view: noise });
    // The wins are near and the space is huge, so breadth first is good and wandering is bad.
    let near = |seed| {
        let (mut row, mut rng) = (b"abcdefghijkl".to_vec(), Rng::new(seed));
        for _ in 0..3 + seed / 32 {
            row[..2 + rng.below(11) as usize].reverse();
        }
        json!(as_text(&row))
    };
    let (studied, _, summary) = study(&engine, &(0..64).map(near).collect::<Vec<_>>());
    assert!(summary.races > 0 && !summary.guide_leads, "{summary:?}");
    assert!(studied.iter().all(|level| level.nodes <= FIRST_WIN.max_nodes / 4));
}

#[test]
fn the_same_is_learned_on_any_number_of_threads_within_each_budget() {
    let run = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let (studied, guide, summary) = pool.install(|| study(&grouping(), &ladder("abcdefgh", 3)));
        assert!(studied.iter().all(|level| level.nodes <= FIRST_WIN.max_nodes));
        (studied.into_iter().map(|level| (level.nodes, level.answer)).collect::<Vec<_>>(), guide, summary)
    };
    let alone = run(1);
    assert!(alone.1.is_some() && alone == run(2) && alone == run(5));
}

#[test]
fn every_win_teaches_even_one_that_takes_all_of_its_round() {
    let (engine, boards) = (grouping(), ladder("abcdefgh", 3));
    let exercises: Vec<_> = boards.iter().map(|board| Exercise { board, question: question(), known: None }).collect();
    for max_nodes in [100, 200, 400] {
        let mut course = Course::new(&engine, Limits { max_nodes, ..FIRST_WIN }, &|_| {});
        let studied = course.study(&exercises, &|_, _| {}).unwrap();
        let is_won = |level: &&Studied| matches!(&level.answer, Some(Ok(it)) if it.nodes_to_win.is_some());
        assert_eq!(course.summary().lessons as usize, studied.iter().filter(is_won).count());
        assert!(course.summary().lessons > 0 && studied.iter().all(|level| level.nodes <= max_nodes));
    }
}
