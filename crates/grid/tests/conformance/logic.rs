//! The logic engine on every rule of the registry, true and false.

use std::collections::BTreeSet;

use levelwright_engine::Rng;
use levelwright_grid::Puzzle;
use levelwright_grid::logic::{Candidate, Ending, Grade, Logic, Position, Technique};
use levelwright_grid::rules::KINDS;

use crate::add_clue;
use crate::sample::Dice;

#[test]
fn every_rule_has_a_step_and_no_step_removes_a_true_digit() {
    let mut dice = Dice(Rng::new(4));
    for (kind, negated) in
        KINDS.iter().flat_map(|kind| [(kind, false), (kind, true)]).filter(|it| it.0.negatable || !it.1)
    {
        let mut explained = false;
        for round in 0..60 {
            let size = [4, 5, 6, 6, 9][round % 5];
            let (mut document, digits) = dice.filled_grid(size);
            (0..dice.between(1, 3)).for_each(|_| add_clue(&mut dice, &mut document, &digits, kind.id, negated));
            document.givens = digits.iter().map(|&digit| if dice.one_in(2) { digit } else { 0 }).collect();
            let puzzle = Puzzle::new(document).unwrap();
            let mut logic = Logic::new(&puzzle);
            let path = logic.solve();
            let mut steps = path.steps.clone();
            for &technique in Technique::ALL.iter().filter(|it| it.grade() <= Grade::Hard) {
                steps.extend(logic.instances(&Position::default(), technique));
            }
            explained |= steps.iter().any(|step| !step.evidence.clues.is_empty());
            assert!(path.ending != Ending::Solved || puzzle.is_solved_by(&path.digits));
            if !puzzle.is_solved_by(&digits) {
                continue;
            }
            assert!(matches!(path.ending, Ending::Solved | Ending::Stalled), "{path:?} in {}", puzzle.to_json());
            let is_true = |it: &Candidate| digits[it.cell.index(size)] == it.digit;
            for step in &steps {
                let sound = step.placements.iter().all(is_true) && !step.eliminations.iter().any(is_true);
                assert!(sound, "{step:?} in {}", puzzle.to_json());
            }
            assert_eq!(logic.finishes(Grade::Master), path.ending == Ending::Solved, "{}", puzzle.to_json());
        }
        // These rules only add cells that see each other, which the ordinary techniques then use.
        let only_peers = BTreeSet::from(["extra-region", "diagonal", "disjoint-groups", "anti-knight", "anti-king"]);
        assert!(explained || only_peers.contains(kind.id), "no step uses {} (false: {negated})", kind.id);
    }
}
