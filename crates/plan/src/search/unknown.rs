//! Says what a search that found no win tried, what it knows, and what would take it further.

use levelwright_engine::{Answer, Limit, Shortfall, counted};

use crate::Rule;
use crate::finding::BareFinding;

/// Where the user sets the limits, which decides how they are spelled.
#[derive(Clone, Copy)]
pub(crate) enum Spelling {
    /// A plan that is searched as version 1 did.
    PlanWithNoSearch,
    Plan,
    Flags,
}

impl Spelling {
    fn of(self, key: &str) -> String {
        match self {
            Self::Plan | Self::PlanWithNoSearch => format!("`{key}`"),
            Self::Flags => format!("`--{}`", key.replace('_', "-")),
        }
    }
}

/// `way_round` is what can be done with no stronger search.
pub(crate) fn unknown(answer: &Answer, spelling: Spelling, way_round: &str) -> BareFinding {
    let Some(shortfall) = &answer.shortfall else {
        let message = "no win is known: the search ran out of budget, or the game cannot be searched";
        let budget = format!("raise {} and {}, or {way_round}", spelling.of("max_nodes"), spelling.of("max_states"));
        let fix = match spelling {
            Spelling::PlanWithNoSearch => budget + "; a `[search]` table brings a stronger search",
            Spelling::Plan | Spelling::Flags => budget,
        };
        return BareFinding::new(Rule::Unknown, message, fix);
    };
    let (cause, remedy) = match shortfall.limit {
        Limit::Nodes => ("the search ran out of budget", format!("raise {}", spelling.of("max_nodes"))),
        Limit::States => ("the search reached its limit of states", format!("raise {}", spelling.of("max_states"))),
        Limit::Memory => (
            "the search reached its limit of memory",
            format!("raise {} or make states smaller", spelling.of("max_memory")),
        ),
        Limit::DoubtfulKey => {
            ("every position that was met has the same key", "correct the key or leave it out".to_owned())
        }
        Limit::NoSearch => ("the game cannot be searched", "give it `start` and `expand`, or `solve`".to_owned()),
    };
    let mut message = format!("no win is known: {cause}");
    if !shortfall.tried.is_empty() {
        message += &format!("\n{}", effort(answer, shortfall));
    }
    if let Some(how) = &shortfall.failed_solve {
        message += &format!("\nThe line from the game's own `solve` {how}.");
    }
    let hints = match &shortfall.missing_hints[..] {
        [] => String::new(),
        hints => format!("; or give the game hints (`{}`)", hints.join("`, `")),
    };
    BareFinding::new(Rule::Unknown, message, format!("{remedy}{hints}; or {way_round}"))
}

fn effort(answer: &Answer, shortfall: &Shortfall) -> String {
    let tried: Vec<String> = shortfall.tried.iter().map(ToString::to_string).collect();
    let (positions, moves) = (counted(answer.nodes as usize, "position"), counted(answer.lower_bound as usize, "move"));
    format!("It expanded {positions}, by {}. A win takes at least {moves}.", tried.join(", then "))
}
