//! What the shipped grid games promise beyond the pipeline's own checks.

use std::collections::BTreeSet;

use levelwright_grid::exact::{self, Options, Verdict};
use levelwright_grid::{Puzzle, Regions};
use serde_json::Value;

fn boards(game: &str) -> Vec<Puzzle> {
    let pack = |number| {
        let path = format!("{}/../packs/{game}/pack-{number}.json", env!("CARGO_MANIFEST_DIR"));
        serde_json::from_str::<Value>(&std::fs::read_to_string(path).unwrap()).unwrap()
    };
    let levels = (1..=3).flat_map(|number| pack(number)["levels"].as_array().unwrap().clone());
    levels.map(|level| serde_json::from_value(level["board"].clone()).unwrap()).collect()
}

#[test]
fn the_variant_packs_use_every_family_and_need_each_rule() {
    let mut used = BTreeSet::new();
    for board in boards("sudoku-variants") {
        let family = |id: &'static str| if id.ends_with("-dot") { "kropki" } else { id };
        let mut families: BTreeSet<&str> = board.rules.iter().map(|clue| family(clue.rule.kind().id)).collect();
        families.extend((board.regions != Regions::Boxes).then_some("irregular"));
        assert!(!families.is_empty());
        for &left_out in &families {
            let mut without = board.clone().into_document();
            without.rules.retain(|clue| family(clue.rule.kind().id) != left_out);
            if left_out == "irregular" {
                without.regions = Regions::None;
            }
            assert_eq!(exact::solve(&Puzzle::new(without).unwrap(), &Options::default()).verdict(), Verdict::Ambiguous);
        }
        used.extend(families);
    }
    assert_eq!(used.len(), 13, "{used:?}");
}

#[test]
fn skyline_runs_from_a_4x4_with_every_clue_to_a_7x7() {
    let boards = boards("skyline");
    assert_eq!((boards[0].size, boards[0].rules.len(), boards[89].size), (4, 16, 7));
}
