//! Rules in words.

use crate::rules::{Rule, Slope};
use crate::{Puzzle, Regions, digit_char};

/// A sentence for the grid, and one for each kind of rule in the puzzle, matching their `figures`.
pub fn rules_in_words(puzzle: &Puzzle) -> Vec<String> {
    let houses = match puzzle.regions {
        Regions::None => "row or column",
        Regions::Boxes => "row, column or box",
        Regions::Irregular(_) => "row, column or outlined region",
    };
    let mut sentences = vec![format!("Place 1 to {} with no repeat in any {houses}.", digit_char(puzzle.size))];
    let mut add = |sentence: String| {
        if !sentences.contains(&sentence) {
            sentences.push(sentence);
        }
    };
    puzzle.rules.iter().for_each(|clue| add(sentence(&clue.rule, puzzle)));
    if puzzle.rules.iter().any(|clue| clue.negated) {
        add("A clue with a red cross is false: what it claims must not hold.".to_owned());
    }
    if let Some(fog) = &puzzle.fog {
        let reach = if fog.radius == 0 { "from its cell" } else { "around it" };
        add(format!("A correct digit clears the fog {reach}."));
    }
    sentences
}

/// The names of the rules that no drawing shows.
pub fn undrawn_rules(puzzle: &Puzzle) -> Vec<&'static str> {
    let name = |rule: &Rule| match rule {
        Rule::DisjointGroups(_) => Some("Disjoint groups"),
        Rule::AntiKnight(_) => Some("Anti-knight"),
        Rule::AntiKing(_) => Some("Anti-king"),
        Rule::NonConsecutive(_) => Some("Non-consecutive"),
        Rule::NegativeRatio(_) => Some("All black dots given"),
        Rule::NegativeXv(_) => Some("All X and V given"),
        _ => None,
    };
    let mut names: Vec<_> = puzzle.rules.iter().filter_map(|clue| name(&clue.rule)).collect();
    names.sort_unstable();
    names.dedup();
    names
}

fn sentence(rule: &Rule, puzzle: &Puzzle) -> String {
    let size = puzzle.size;
    let has = |wanted: fn(&Rule) -> bool| puzzle.rules.iter().any(|clue| wanted(&clue.rule));
    let fixed = match rule {
        Rule::ExtraRegion(_) => "No digit repeats in a tinted region.",
        Rule::Diagonal(it) if it.slope == Slope::Rising => "No digit repeats on the rising blue diagonal.",
        Rule::Diagonal(_) => "No digit repeats on the falling blue diagonal.",
        Rule::DisjointGroups(_) => "Cells in the same position in their boxes differ.",
        Rule::AntiKnight(_) => "Cells a knight's move apart differ.",
        Rule::AntiKing(_) => "Cells a king's move apart differ.",
        Rule::NonConsecutive(_) if has(|rule| matches!(rule, Rule::WhiteDot(_) | Rule::BlackDot(_))) => {
            "Neighbours with no dot between them are not consecutive."
        }
        Rule::NonConsecutive(_) => "Cells that share an edge are not consecutive.",
        Rule::NegativeRatio(_) => "Neighbours with no dot between them are not in a black dot's ratio.",
        Rule::NegativeXv(_) => "Neighbours with no X or V between them do not add to 10 or 5.",
        Rule::Killer(_) => "Digits in a dashed cage do not repeat, and add to its total if it has one.",
        Rule::Clones(_) => "Tinted shapes with the same letter hold the same digits in matching cells.",
        Rule::Quadruple(_) => "The digits in a circle on a corner appear in the four cells around it.",
        Rule::Minimum(_) => "A grey cell with inward arrows is less than the neighbours they come from.",
        Rule::Maximum(_) => "A grey cell with outward arrows is greater than the neighbours they point at.",
        Rule::Odd(_) => "A grey circle holds an odd digit.",
        Rule::Even(_) => "A grey square holds an even digit.",
        Rule::Thermometer(_) => "Digits increase along a thermometer from its bulb.",
        Rule::Arrow(it) if it.bulb.len() == 1 => "Digits along an arrow add to the digit in its circle.",
        Rule::Arrow(_) => "Digits along an arrow add to the number in its pill, read rightwards or downwards.",
        Rule::Renban(_) => "A pink line holds consecutive digits, in any order, with no repeat.",
        Rule::Palindrome(_) => "A grey line with no bulb reads the same from either end.",
        Rule::Between(_) => "Digits on a line joining two grey circles lie strictly between the circles' digits.",
        Rule::Whispers(it) if it.gap == size.div_ceil(2) => {
            return format!("Neighbours on a green line differ by at least {}.", it.gap);
        }
        Rule::Whispers(_) => "Neighbours on a numbered green line differ by at least that number.",
        Rule::RegionSum(_) => "Region borders cut a blue line into parts with equal sums.",
        Rule::Modular(_) => "Any three cells in a row on a teal line leave different remainders when divided by 3.",
        Rule::Entropic(_) => {
            let (low, high) = ((size + 1) / 3, size + 1 - (size + 1) / 3);
            return format!(
                "Any three cells in a row on a peach line hold a low digit (up to {low}), a middle one and a high one \
                 (from {high})."
            );
        }
        Rule::Zipper(_) => {
            "On a lavender line, pairs equally far from its spot have one sum; a digit on the spot is that sum."
        }
        Rule::DoubleArrow(_) => "Digits on a line joining two magenta circles add to the sum of the circles.",
        Rule::WhiteDot(it) if it.difference == 1 => "Digits joined by a white dot are consecutive.",
        Rule::WhiteDot(_) => "Digits joined by a numbered white dot differ by that number.",
        Rule::BlackDot(it) if it.ratio == 2 => "Of two digits joined by a black dot, one is twice the other.",
        Rule::BlackDot(_) => "Of two digits joined by a numbered black dot, one is that many times the other.",
        Rule::Xv(_) => "Digits joined by X add to 10, and by V to 5.",
        Rule::Inequality(_) => "An inequality sign points at the smaller digit.",
        Rule::XSum(_) => "A circled number outside is the sum of the first X digits from there, where X is the first.",
        Rule::Skyscraper(_) if puzzle.regions == Regions::None && !has(|rule| matches!(rule, Rule::Sandwich(_))) => {
            "Digits are towers: a number outside counts those seen from there, and taller ones hide shorter ones."
        }
        Rule::Skyscraper(_) => "A boxed number outside counts the digits from there that exceed all before them.",
        Rule::LittleKiller(_) => "A number with a small arrow is the sum of that diagonal, where digits may repeat.",
        Rule::Sandwich(_) => {
            return format!("A bare number outside is the sum of the digits between 1 and {}.", digit_char(size));
        }
        Rule::RowIndexer(_) => "A cell marked R names the row in which its column holds the cell's row number.",
        Rule::ColumnIndexer(_) => "A cell marked C names the column in which its row holds the cell's column number.",
        Rule::BoxIndexer(_) => "A cell marked B names the place in its box that holds the number of its own place.",
    };
    fixed.to_owned()
}
