//! The one registry of techniques, easiest first, and the grades that they fall into.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::clues::deduce as by_clue;
use super::scan::{Findings, Flow, GO_ON, View};
use super::techniques::{
    chains, colouring, fish, intersections, orderings, rectangles, singles, subsets, towers, turbots, wings,
};

/// The hardest tier of technique that a puzzle needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", try_from = "String")]
pub enum Grade {
    /// Singles, and what a clue says at first sight.
    Easy,
    /// Pointing, claiming and named patterns.
    Medium,
    /// Subsets, and the orderings of a line against one clue.
    Hard,
    /// Fish, wings, colouring and XY-chains.
    Expert,
    /// Unique Rectangles and longer chains.
    Master,
    /// The known techniques stall.
    Beyond,
}

impl Grade {
    /// Every grade, easiest first.
    pub const ALL: [Self; 6] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Master, Self::Beyond];

    /// Its name in lower case.
    pub fn id(self) -> &'static str {
        ["easy", "medium", "hard", "expert", "master", "beyond"][self as usize]
    }
}

/// The puzzles on which a technique is tried.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    Any,
    /// Not on a bare Latin square, whose ladder leaves these patterns to the chains.
    Regions,
    /// Where there are skyscraper clues.
    Towers,
    /// Where some clue brings a deduction of this kind.
    Clue,
    /// Only once the puzzle is proved to have one solution.
    Unique,
}

struct Entry {
    id: &'static str,
    name: &'static str,
    grade: Grade,
    weight: u8,
    scope: Scope,
    find: fn(&View, &mut Findings) -> Flow,
}

static SUPPOSITION: Entry = Entry {
    id: "supposition",
    name: "Suppose and see",
    grade: Grade::Beyond,
    weight: 0,
    scope: Scope::Any,
    find: |_, _| GO_ON,
};

macro_rules! registry {
    ($($technique:ident, $id:literal, $name:literal, $grade:ident, $weight:literal, $scope:ident, $find:expr;)*) => {
        /// A way to make progress. Techniques sort from easiest to hardest, and are written by their [`id`](Self::id).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = concat!($name, ".")] $technique,)*
            /// Suppose a digit, and follow it to a contradiction. It is the last resort of hints and explanations, so it
            /// is not among [`ALL`](Self::ALL), and no grade or rating counts it.
            Supposition,
        }

        impl Technique {
            /// Every technique that grades a puzzle, in the order in which they are tried.
            pub const ALL: &[Self] = &[$(Self::$technique,)*];
        }

        static ENTRIES: &[Entry] = &[$(
            Entry { id: $id, name: $name, grade: Grade::$grade, weight: $weight, scope: Scope::$scope, find: $find },
        )*];
    };
}

registry! {
    FullHouse, "full-house", "Full house", Easy, 0, Any, singles::full_house;
    HiddenSingle, "hidden-single", "Hidden single", Easy, 0, Any, singles::hidden;
    NakedSingle, "naked-single", "Naked single", Easy, 1, Any, singles::naked;
    TallestTower, "tallest-tower", "Clue at a glance", Easy, 1, Towers, towers::tallest;
    TooTall, "too-tall", "Too tall, too near", Easy, 1, Towers, towers::too_tall;
    FirstTower, "first-tower", "First tower", Easy, 2, Towers, towers::first;
    Parity, "parity", "Odd or even", Easy, 2, Clue, by_clue;
    EqualCells, "equal-cells", "Equal cells", Easy, 2, Clue, by_clue;
    Xv, "xv", "X or V", Easy, 2, Clue, by_clue;
    Kropki, "kropki", "Kropki dot", Easy, 2, Clue, by_clue;
    Inequality, "inequality", "Smaller and larger", Easy, 2, Clue, by_clue;
    Thermometer, "thermometer", "Thermometer range", Easy, 2, Clue, by_clue;
    UnmarkedEdge, "unmarked-edge", "Forbidden neighbours", Easy, 3, Clue, by_clue;
    Whispers, "whispers", "Whisper gap", Easy, 3, Clue, by_clue;
    Indexer, "indexer", "Indexer", Easy, 3, Clue, by_clue;
    Quadruple, "quadruple", "Quadruple", Easy, 3, Clue, by_clue;
    KillerCombinations, "killer-combinations", "Cage combinations", Easy, 3, Clue, by_clue;
    Renban, "renban", "Renban run", Easy, 3, Clue, by_clue;
    Between, "between", "Between the ends", Easy, 3, Clue, by_clue;
    DigitClasses, "digit-classes", "Cycle of three", Easy, 3, Clue, by_clue;
    SumRange, "sum-range", "Sum range", Easy, 3, Clue, by_clue;
    Pointing, "pointing", "Pointing", Medium, 6, Regions, intersections::pointing;
    Claiming, "claiming", "Claiming", Medium, 7, Regions, intersections::claiming;
    RisingRun, "rising-run", "Rising run", Medium, 7, Towers, towers::rising_run;
    ClueTwo, "clue-two", "Clue of 2", Medium, 8, Towers, towers::clue_two;
    RequiredDigit, "required-digit", "Required digit", Medium, 8, Clue, by_clue;
    RuleOf45, "rule-of-45", "45 rule", Medium, 8, Clue, by_clue;
    SumFit, "sum-fit", "Fitting a sum", Medium, 9, Clue, by_clue;
    XSum, "x-sum", "X-sum lengths", Medium, 9, Clue, by_clue;
    Sandwich, "sandwich", "Sandwich fillings", Medium, 9, Clue, by_clue;
    FalseClue, "false-clue", "False clue", Medium, 9, Clue, by_clue;
    NakedPair, "naked-pair", "Naked pair", Hard, 11, Any, subsets::naked::<2>;
    HiddenPair, "hidden-pair", "Hidden pair", Hard, 12, Any, subsets::hidden::<2>;
    NakedTriple, "naked-triple", "Naked triple", Hard, 14, Any, subsets::naked::<3>;
    HiddenTriple, "hidden-triple", "Hidden triple", Hard, 15, Any, subsets::hidden::<3>;
    LineOrderings, "line-orderings", "Orderings of a line", Hard, 16, Towers, orderings::one_clue;
    RuleOf45Group, "rule-of-45-group", "45 rule on several cells", Hard, 16, Clue, by_clue;
    NakedQuad, "naked-quad", "Naked quad", Hard, 18, Any, subsets::naked::<4>;
    HiddenQuad, "hidden-quad", "Hidden quad", Hard, 19, Any, subsets::hidden::<4>;
    XWing, "x-wing", "X-Wing", Expert, 20, Any, fish::basic::<2>;
    Swordfish, "swordfish", "Swordfish", Expert, 21, Any, fish::basic::<3>;
    Skyscraper, "skyscraper", "Skyscraper", Expert, 22, Regions, turbots::skyscraper;
    TwoStringKite, "two-string-kite", "Two-String Kite", Expert, 22, Regions, turbots::kite;
    XyWing, "xy-wing", "XY-Wing", Expert, 23, Any, wings::xy;
    XyzWing, "xyz-wing", "XYZ-Wing", Expert, 25, Regions, wings::xyz;
    WWing, "w-wing", "W-Wing", Expert, 26, Regions, wings::w;
    FinnedXWing, "finned-x-wing", "Finned X-Wing", Expert, 26, Regions, fish::finned::<2>;
    SimpleColouring, "simple-colouring", "Simple colouring", Expert, 27, Regions, colouring::simple;
    FinnedSwordfish, "finned-swordfish", "Finned Swordfish", Expert, 28, Regions, fish::finned::<3>;
    Jellyfish, "jellyfish", "Jellyfish", Expert, 29, Any, fish::basic::<4>;
    XyChain, "xy-chain", "XY-chain", Expert, 31, Any, chains::xy;
    UniqueRectangle1, "unique-rectangle-1", "Unique Rectangle, type 1", Master, 32, Unique, rectangles::one_corner;
    UniqueRectangle2, "unique-rectangle-2", "Unique Rectangle, type 2", Master, 32, Unique, rectangles::extra::<true>;
    UniqueRectangle4, "unique-rectangle-4", "Unique Rectangle, type 4", Master, 33, Unique, rectangles::locked;
    UniqueRectangle3, "unique-rectangle-3", "Unique Rectangle, type 3", Master, 33, Unique, rectangles::subset;
    UniqueRectangle5, "unique-rectangle-5", "Unique Rectangle, type 5", Master, 34, Unique, rectangles::extra::<false>;
    UniqueRectangle6, "unique-rectangle-6", "Unique Rectangle, type 6", Master, 34, Unique, rectangles::crossed;
    HiddenRectangle, "hidden-rectangle", "Hidden Rectangle", Master, 35, Unique, rectangles::hidden;
    BothClues, "both-clues", "Orderings against both clues", Master, 36, Towers, orderings::both_clues;
    XChain, "x-chain", "X-chain", Master, 37, Any, chains::x;
    Aic, "aic", "Alternating inference chain", Master, 40, Any, chains::alternating;
}

impl Technique {
    fn entry(self) -> &'static Entry {
        ENTRIES.get(self as usize).unwrap_or(&SUPPOSITION)
    }

    /// Its name in JSON and on the command line, such as `x-wing`.
    pub fn id(self) -> &'static str {
        self.entry().id
    }

    /// What players call it.
    pub fn name(self) -> &'static str {
        self.entry().name
    }

    /// Its tier.
    pub fn grade(self) -> Grade {
        self.entry().grade
    }

    /// What it adds to a rating when it is the hardest technique needed.
    pub(super) fn weight(self) -> u32 {
        self.entry().weight.into()
    }

    pub(crate) fn scope(self) -> Scope {
        self.entry().scope
    }

    pub(crate) fn needs_uniqueness(self) -> bool {
        self.scope() == Scope::Unique
    }

    pub(super) fn find(self, view: &View, out: &mut Findings) -> Flow {
        out.technique = self;
        (self.entry().find)(view, out)
    }
}

/// A set of techniques, which gives them easiest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ladder(u128);

impl Ladder {
    pub(crate) fn of(wanted: impl Fn(Technique) -> bool) -> Self {
        Self(Technique::ALL.iter().fold(0, |set, &it| set | u128::from(wanted(it)) << it as u32))
    }

    pub(crate) fn up_to(cap: Grade) -> Self {
        Self((1 << ENTRIES.partition_point(|entry| entry.grade <= cap)) - 1)
    }

    pub(super) const fn only(technique: Technique) -> Self {
        Self(1 << technique as u32)
    }

    /// It, and all that are easier.
    pub(super) fn through(technique: Technique) -> Self {
        Self((2 << technique as u32) - 1)
    }

    pub(super) const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(super) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(crate) fn contains(self, technique: Technique) -> bool {
        self.0 >> technique as u32 & 1 != 0
    }

    pub(super) fn without_singles(self) -> Self {
        self.without(Self::through(Technique::NakedSingle))
    }

    pub(crate) fn iter(mut self) -> impl Iterator<Item = Technique> {
        std::iter::from_fn(move || {
            let easiest = Technique::ALL.get(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(*easiest)
        })
    }
}

/// Finds the item with this id, however its letter case and word breaks are written.
pub(crate) fn by_id<T: Copy>(text: &str, what: &str, all: &[T], id: fn(T) -> &'static str) -> Result<T, String> {
    let letters = |text: &str| text.to_ascii_lowercase().replace(['-', '_', ' '], "");
    let wanted = letters(text);
    all.iter().copied().find(|&item| letters(id(item)) == wanted).ok_or_else(|| {
        let known: Vec<&str> = all.iter().map(|&item| id(item)).collect();
        format!("there is no {what} `{text:.40}`; use one of {}", known.join(", "))
    })
}

/// Prints and parses a type by its `id`.
macro_rules! named_by_id {
    ($type:ty, $what:literal) => {
        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.id())
            }
        }

        impl FromStr for $type {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                $crate::logic::by_id(text, $what, &Self::ALL[..], Self::id)
            }
        }

        impl TryFrom<String> for $type {
            type Error = String;

            fn try_from(text: String) -> Result<Self, String> {
                text.parse()
            }
        }
    };
}
pub(crate) use named_by_id;

named_by_id!(Grade, "grade");
named_by_id!(Technique, "technique");

impl Serialize for Technique {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.id())
    }
}

impl<'de> Deserialize<'de> for Technique {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match String::deserialize(deserializer)? {
            id if id == SUPPOSITION.id => Ok(Self::Supposition),
            id => id.parse().map_err(serde::de::Error::custom),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_registry_rises_and_its_ids_read_back() {
        assert!(ENTRIES.is_sorted_by_key(|entry| entry.grade) && ENTRIES.is_sorted_by_key(|entry| entry.weight));
        for &technique in Technique::ALL {
            assert_eq!(technique.id().to_uppercase().replace('-', "_").parse(), Ok(technique));
        }
        assert_eq!(serde_json::from_str("\"Hard\"").ok(), Some(Grade::Hard));
    }
}
