//! Edits to a plan's text.

use std::collections::BTreeMap;

use levelwright_engine::StarRule;
use levelwright_tune::{Numbering, Retuning, edit_plan};

use crate::world::World;

#[test]
fn two_rounds_keep_every_comment_and_spelling() {
    let plan = "# Ours\n[[Pack]]\nid = 'first'\n\n[[Pack]] # harder\nGate  = 15 # half\n\n# The end\n";
    let mut outline = World::sound(0).outline;
    let mut retuning = Retuning { order: (0..20).collect(), ..Retuning::default() };
    retuning.order.swap(0, 1);
    retuning.gates.insert(1, 12);
    retuning.stars.insert(3, StarRule::Moves { three: 8, two: 11 });
    let numbered = BTreeMap::from([("d1".to_owned(), Numbering::new())]);
    let once = edit_plan(plan, &outline, &retuning, &numbered).unwrap();
    assert!(once.starts_with(&plan.replace("15", "12")), "{once}");

    outline.levels.swap(0, 1);
    let mut retuning = Retuning { order: (0..20).collect(), ..Retuning::default() };
    retuning.order.swap(1, 2);
    retuning.stars.insert(3, StarRule::Moves { three: 9, two: 12 });
    let once = once.replace("two = 11 }", "two = 11 } # kind").replace("order = [", "order = [\n    # opener");
    let twice = edit_plan(&once, &outline, &retuning, &BTreeMap::new()).unwrap();
    let tuned = r#"[tuned]
order = [
    # opener
    "abc0000000000001",
    "abc0000000000002",
    "abc0000000000000",
]

[tuned.stars]
abc0000000000003 = { kind = "moves", three = 9, two = 12 } # kind

# What level numbers meant in each file of attempts, by its digest, before levels moved.
[tuned.numbers]
d1 = { 1 = "abc0000000000000", 2 = "abc0000000000001", 3 = "abc0000000000002" }
"#;
    assert!(twice.starts_with(&plan.replace("15", "12")) && twice.ends_with(tuned), "{twice}");
}

#[test]
fn a_gate_is_added_to_packs_that_are_written_inline() {
    let retuning = Retuning { gates: [(1, 7)].into(), ..Retuning::default() };
    let plan = edit_plan("pack = [{id = 'a'}, {id = 'b'}]\n", &World::sound(0).outline, &retuning, &BTreeMap::new());
    assert_eq!(plan.unwrap().replace(' ', ""), "pack=[{id='a'},{id='b',gate=7}]\n");
}
