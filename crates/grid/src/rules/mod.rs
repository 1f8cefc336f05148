//! Every rule, in one registry. A rule's file holds its data, its validation, its plain checker, and what it tells the
//! exact solver.

mod arrows;
mod between;
mod cell_marks;
mod chess;
mod classes;
mod copies;
mod edges;
mod groups;
mod indexers;
mod killer;
mod little_killer;
mod negative;
mod outside;
mod quadruple;
mod region_sum;
mod renban;
mod sandwich;
mod skyscraper;
mod thermometer;
pub(crate) mod validate;
mod whispers;
mod x_sum;
mod zipper;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::groups::Slope;
pub use self::little_killer::Direction;
pub use self::outside::Side;
use crate::check::Judge;
use crate::exact::Model;
use crate::{Cell, Document};

/// What a rule means. All but `validate` may take it that the rule has been validated.
pub(crate) trait Meaning {
    /// Refuses a rule that is malformed. One that is merely unsatisfiable is valid.
    fn validate(&self, puzzle: &Document) -> Result<(), String>;

    /// The cells whose digits decide whether the rule holds.
    fn cells(&self, puzzle: &Document) -> Vec<Cell>;

    /// Groups within which the rule forbids a repeat. The solver enforces these without being told again.
    fn distinct_groups(&self, _puzzle: &Document) -> Vec<Vec<Cell>> {
        Vec::new()
    }

    /// Reports what is certainly wrong, and when all of `cells` are filled, all that is wrong.
    fn check(&self, judge: &mut Judge);

    /// Tells the exact solver the rest of the rule.
    fn constrain(&self, _puzzle: &Document, _model: &mut Model) {}
}

/// An entry of the registry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kind {
    /// The rule's `type` in JSON.
    pub id: &'static str,
    /// What players call it.
    pub name: &'static str,
    /// Whether it is a local clue, which a liar puzzle may require to be false.
    pub negatable: bool,
}

const LOCAL: bool = true;
const GLOBAL: bool = false;

macro_rules! registry {
    ($($module:ident::$rule:ident, $id:literal, $name:literal, $negatable:ident;)*) => {
        $(pub use self::$module::$rule;)*

        /// Any rule.
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        #[serde(tag = "type")]
        #[non_exhaustive]
        pub enum Rule {
            $(#[doc = concat!("The ", $name, ".")] #[serde(rename = $id)] $rule($rule),)*
        }

        /// Every kind of rule.
        pub const KINDS: &[Kind] = &[$(Kind { id: $id, name: $name, negatable: $negatable },)*];

        impl Rule {
            /// This rule's entry in the registry.
            pub fn kind(&self) -> Kind {
                match self {
                    $(Self::$rule(_) => Kind { id: $id, name: $name, negatable: $negatable },)*
                }
            }

            pub(crate) fn meaning(&self) -> &dyn Meaning {
                match self {
                    $(Self::$rule(rule) => rule,)*
                }
            }
        }

        $(impl From<$rule> for Rule {
            fn from(rule: $rule) -> Self {
                Self::$rule(rule)
            }
        })*
    };
}

registry! {
    groups::ExtraRegion, "extra-region", "extra region", GLOBAL;
    groups::Diagonal, "diagonal", "diagonal", GLOBAL;
    groups::DisjointGroups, "disjoint-groups", "disjoint groups rule", GLOBAL;
    chess::AntiKnight, "anti-knight", "anti-knight rule", GLOBAL;
    chess::AntiKing, "anti-king", "anti-king rule", GLOBAL;
    negative::NonConsecutive, "non-consecutive", "non-consecutive rule", GLOBAL;
    negative::NegativeRatio, "negative-ratio", "negative black dot rule", GLOBAL;
    negative::NegativeXv, "negative-xv", "negative XV rule", GLOBAL;
    killer::Killer, "killer", "cage", LOCAL;
    copies::Clones, "clone", "clone", LOCAL;
    quadruple::Quadruple, "quadruple", "quadruple", LOCAL;
    cell_marks::Minimum, "minimum", "minimum", LOCAL;
    cell_marks::Maximum, "maximum", "maximum", LOCAL;
    cell_marks::Odd, "odd", "odd mark", LOCAL;
    cell_marks::Even, "even", "even mark", LOCAL;
    thermometer::Thermometer, "thermometer", "thermometer", LOCAL;
    arrows::Arrow, "arrow", "arrow", LOCAL;
    renban::Renban, "renban", "renban line", LOCAL;
    copies::Palindrome, "palindrome", "palindrome", LOCAL;
    between::Between, "between", "between line", LOCAL;
    whispers::Whispers, "whispers", "whisper line", LOCAL;
    region_sum::RegionSum, "region-sum", "region-sum line", LOCAL;
    classes::Modular, "modular", "modular line", LOCAL;
    classes::Entropic, "entropic", "entropic line", LOCAL;
    zipper::Zipper, "zipper", "zipper line", LOCAL;
    arrows::DoubleArrow, "double-arrow", "double arrow", LOCAL;
    edges::WhiteDot, "white-dot", "white dot", LOCAL;
    edges::BlackDot, "black-dot", "black dot", LOCAL;
    edges::Xv, "xv", "X or V", LOCAL;
    edges::Inequality, "inequality", "inequality", LOCAL;
    x_sum::XSum, "x-sum", "X-sum", LOCAL;
    skyscraper::Skyscraper, "skyscraper", "skyscraper clue", LOCAL;
    little_killer::LittleKiller, "little-killer", "little killer", LOCAL;
    sandwich::Sandwich, "sandwich", "sandwich", LOCAL;
    indexers::RowIndexer, "row-indexer", "row indexer", LOCAL;
    indexers::ColumnIndexer, "column-indexer", "column indexer", LOCAL;
    indexers::BoxIndexer, "box-indexer", "box indexer", LOCAL;
}

impl Rule {
    /// The cells whose digits decide whether the rule holds, in the rule's own order: a line from its start, an outside
    /// clue from its edge. The rule must be valid for this puzzle.
    pub fn cells(&self, puzzle: &Document) -> Vec<Cell> {
        self.meaning().cells(puzzle)
    }

    /// The groups of cells within which this rule forbids a repeat: a cage, a diagonal, each pair a knight's move apart.
    #[doc(hidden)]
    pub fn distinct_groups(&self, puzzle: &Document) -> Vec<Vec<Cell>> {
        self.meaning().distinct_groups(puzzle)
    }
}

/// A rule as a puzzle holds it: true, or in a liar puzzle required to be false.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Clue {
    /// The rule.
    #[serde(flatten)]
    pub rule: Rule,
    /// Whether the rule, taken as a whole, must fail.
    #[serde(default, rename = "false", skip_serializing_if = "std::ops::Not::not")]
    pub negated: bool,
}

impl Clue {
    /// A clue that must be false.
    pub fn negated(rule: impl Into<Rule>) -> Self {
        Self { rule: rule.into(), negated: true }
    }

    /// Checks that the clue is well formed for a grid of this size and regions, and says why not.
    #[doc(hidden)]
    pub fn validate(&self, puzzle: &Document) -> Result<(), String> {
        if self.negated && !self.rule.kind().negatable {
            return Err("only a local clue can be false; remove \"false\"".to_owned());
        }
        self.rule.meaning().validate(puzzle)
    }
}

impl<R: Into<Rule>> From<R> for Clue {
    fn from(rule: R) -> Self {
        Self { rule: rule.into(), negated: false }
    }
}

/// Declares a rule's data with the derives that all of them share.
macro_rules! rule_data {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(deny_unknown_fields)]
        $item
    )*};
}
use rule_data;

/// What every rule's file uses.
mod prelude {
    pub(super) use super::{Meaning, rule_data, validate};
    pub(super) use crate::check::Judge;
    pub(super) use crate::exact::Model;
    pub(super) use crate::{Cell, Document};
}
