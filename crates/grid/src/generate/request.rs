//! What the generator is asked for.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Cell;
use crate::logic::words::join;
use crate::logic::{Grade, Rating, Scope, Technique, named_by_id};

macro_rules! choices {
    ($(#[$doc:meta])* $type:ident, $what:literal: $($(#[$more:meta])* $variant:ident $id:literal,)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(try_from = "String")]
        #[non_exhaustive]
        pub enum $type {
            $($(#[$more])* #[serde(rename = $id)] $variant,)*
        }

        impl $type {
            /// All of them.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// Its name in JSON, in a plan and on the command line.
            pub fn id(self) -> &'static str {
                [$($id,)*][self as usize]
            }
        }

        named_by_id!($type, $what);
    };
}

choices! {
    /// A kind of puzzle. All but Skyscrapers can be mixed.
    Family, "family":
    /// Plain Sudoku.
    Classic "classic",
    /// A Latin square with skyscraper clues.
    Skyscrapers "skyscrapers",
    /// Jigsaw regions in place of boxes.
    Irregular "irregular",
    /// No repeat on either long diagonal.
    Diagonal "diagonal",
    /// No repeat a knight's move apart.
    AntiKnight "anti-knight",
    /// No repeat a king's move apart.
    AntiKing "anti-king",
    /// No consecutive neighbours.
    NonConsecutive "non-consecutive",
    /// Cages that cover the grid.
    Killer "killer",
    /// Thermometers.
    Thermo "thermo",
    /// Arrows.
    Arrow "arrow",
    /// White and black dots.
    Kropki "kropki",
    /// X and V marks.
    Xv "xv",
    /// Inequality signs.
    Inequality "inequality",
    /// Renban lines.
    Renban "renban",
    /// Palindromes.
    Palindrome "palindrome",
}

choices! {
    /// How many marks a family draws. Rules over the whole grid are not affected.
    Density, "density":
    /// Few marks, large cages, and only the skyscraper clues that are needed.
    Sparse "sparse",
    /// In between. Easy Skyscrapers keep every clue.
    Balanced "balanced",
    /// Many marks, small cages, and every skyscraper clue.
    Dense "dense",
}

choices! {
    /// The symmetry of the pattern of givens.
    Symmetry, "symmetry":
    /// None.
    None "none",
    /// The same upside down.
    HalfTurn "half-turn",
    /// The same after each quarter turn.
    QuarterTurn "quarter-turn",
    /// The top mirrors the bottom.
    Horizontal "horizontal",
    /// The left mirrors the right.
    Vertical "vertical",
    /// Mirrored in the falling diagonal.
    Diagonal "diagonal",
    /// Mirrored in the rising diagonal.
    AntiDiagonal "anti-diagonal",
}

choices! {
    /// The order of a batch.
    Rank, "ranking":
    /// Highest rating first.
    Difficulty "difficulty",
    /// Fewest givens first.
    FewestGivens "fewest-givens",
    /// Most givens first.
    MostGivens "most-givens",
}

impl Family {
    /// Whether [`Density`] changes its puzzles.
    pub(super) fn has_marks(self) -> bool {
        !matches!(
            self,
            Self::Classic | Self::Irregular | Self::Diagonal | Self::AntiKnight | Self::AntiKing | Self::NonConsecutive
        )
    }

    /// Whether the technique is ever tried on its puzzles.
    fn admits(self, technique: Technique) -> bool {
        use Technique as T;
        match technique.scope() {
            Scope::Any | Scope::Unique => true,
            Scope::Regions => self != Self::Skyscrapers,
            Scope::Towers => self == Self::Skyscrapers,
            Scope::Clue => matches!(
                (self, technique),
                (Self::NonConsecutive, T::UnmarkedEdge)
                    | (Self::Killer, T::KillerCombinations | T::RequiredDigit | T::SumFit)
                    | (Self::Killer, T::RuleOf45 | T::RuleOf45Group)
                    | (Self::Thermo, T::Thermometer)
                    | (Self::Arrow, T::SumRange | T::SumFit)
                    | (Self::Kropki, T::Kropki)
                    | (Self::Xv, T::Xv)
                    | (Self::Inequality, T::Inequality)
                    | (Self::Renban, T::Renban | T::RequiredDigit)
                    | (Self::Palindrome, T::EqualCells)
            ),
        }
    }
}

impl Symmetry {
    pub(super) fn image(self, Cell { row, col }: Cell, size: u8) -> Cell {
        let last = size - 1;
        match self {
            Self::None => Cell::new(row, col),
            Self::HalfTurn => Cell::new(last - row, last - col),
            Self::QuarterTurn => Cell::new(col, last - row),
            Self::Horizontal => Cell::new(last - row, col),
            Self::Vertical => Cell::new(row, last - col),
            Self::Diagonal => Cell::new(col, row),
            Self::AntiDiagonal => Cell::new(last - col, last - row),
        }
    }
}

/// What the step-by-step solve must and must not use.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Profile {
    /// Techniques that it uses.
    pub require: Vec<Technique>,
    /// Techniques that it does not use.
    pub forbid: Vec<Technique>,
    /// The fewest steps of a technique.
    pub min: BTreeMap<Technique, u32>,
    /// The most steps of a technique.
    pub max: BTreeMap<Technique, u32>,
    /// Its hardest technique.
    pub hardest: Option<Technique>,
}

impl Profile {
    /// The fewest and the most steps of a technique.
    pub(super) fn bounds(&self, technique: Technique) -> (u32, u32) {
        let required = self.require.contains(&technique) || self.hardest == Some(technique);
        let banned = self.forbid.contains(&technique) || self.hardest.is_some_and(|hardest| technique > hardest);
        let most = if banned { 0 } else { self.max.get(&technique).copied().unwrap_or(u32::MAX) };
        (self.min.get(&technique).copied().unwrap_or(0).max(required.into()), most)
    }

    pub(super) fn fits(&self, rating: &Rating) -> bool {
        Technique::ALL.iter().all(|&technique| {
            let (least, most) = self.bounds(technique);
            (least..=most).contains(&rating.count(technique))
        })
    }
}

/// A description of the puzzles wanted. The default is a classic 9x9 of any grade.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Request {
    /// One family, or a mix. The order does not matter.
    pub families: Vec<Family>,
    /// The side of the grid.
    pub size: u8,
    /// Exactly this grade. With none, givens are removed for as long as there is one solution.
    pub grade: Option<Grade>,
    /// How many marks.
    pub density: Density,
    /// The symmetry of the givens.
    pub symmetry: Symmetry,
    /// Every given must be needed for one solution, even if that breaks the symmetry.
    pub minimal: bool,
    /// Put givens back until there are at least so many.
    pub min_givens: u16,
    /// Without any one family's rules, the puzzle must have several solutions.
    pub rules_needed: bool,
    /// What the solve must use.
    pub profile: Profile,
    /// How many candidates to try for one puzzle. With none, it follows from the size.
    pub max_tries: Option<u32>,
    /// Reverses the exact solver's branching order, to show that no puzzle depends on it.
    #[serde(skip)]
    pub reversed: bool,
}

impl Default for Request {
    fn default() -> Self {
        Self::new(&[Family::Classic], 9, None)
    }
}

impl Request {
    /// A request with every option at its default.
    pub fn new(families: &[Family], size: u8, grade: Option<Grade>) -> Self {
        Self {
            families: families.to_vec(),
            size,
            grade,
            density: Density::Balanced,
            symmetry: Symmetry::None,
            minimal: false,
            min_givens: 0,
            rules_needed: false,
            profile: Profile::default(),
            max_tries: None,
            reversed: false,
        }
    }

    pub(super) fn has(&self, family: Family) -> bool {
        self.families.contains(&family)
    }

    pub(super) fn tries(&self) -> u32 {
        let classic = self.families.iter().all(|&family| family == Family::Classic);
        self.max_tries.unwrap_or(match self.size {
            ..=6 => 20_000,
            9 if classic => 20_000,
            7..=9 => 2_000,
            _ => 100,
        })
    }

    /// Refuses a request that no puzzle could meet, naming the option in backticks.
    pub fn check(&self) -> Result<(), String> {
        let towers = self.has(Family::Skyscrapers);
        if self.families.is_empty() {
            return Err("`families` is empty; name at least one, such as classic".to_owned());
        }
        if towers && self.families.iter().any(|&family| family != Family::Skyscrapers) {
            return Err("`families` mixes skyscrapers with Sudoku; ask for skyscrapers alone".to_owned());
        }
        let sizes: &[u8] = match (towers, self.has(Family::Irregular)) {
            (true, _) => &[3, 4, 5, 6, 7, 8, 9],
            (_, true) => &[4, 5, 6, 7, 8, 9],
            _ => &[4, 6, 8, 9, 12, 16],
        };
        if !sizes.contains(&self.size) {
            return Err(format!("`size` is {}; use {}", self.size, join(sizes, "or")));
        }
        let cells = u16::from(self.size).pow(2);
        if self.min_givens >= cells {
            return Err(format!("`min_givens` is {}, and must be under the {cells} cells", self.min_givens));
        }
        if self.minimal && self.min_givens > 0 {
            return Err("`min_givens` puts back givens that `minimal` removes; drop one of them".to_owned());
        }
        if self.max_tries == Some(0) {
            return Err("`max_tries` is 0; allow at least 1".to_owned());
        }
        let Profile { require, min, hardest, .. } = &self.profile;
        if require.iter().chain(min.keys()).chain(hardest).any(|&it| it == Technique::Supposition) {
            return Err("`profile` asks for supposition, which only hints use; ask for the grade beyond".to_owned());
        }
        self.check_profile()
    }

    fn check_profile(&self) -> Result<(), String> {
        for &technique in Technique::ALL {
            let (least, most) = self.profile.bounds(technique);
            if least > most {
                return Err(format!("`profile` needs {least} of {technique} but allows {most}; loosen one of them"));
            }
            if least > 0 && !self.families.iter().any(|family| family.admits(technique)) {
                let fix = match Family::ALL.iter().find(|family| family.admits(technique)) {
                    Some(family) => format!("drop it, or ask for a family such as {family}"),
                    None => "drop it, as no family draws its clue".to_owned(),
                };
                let families = join(&self.families, "or");
                return Err(format!("`profile` needs {technique}, which never applies to {families}; {fix}"));
            }
            let fixes_grade = self.profile.hardest == Some(technique);
            let too_hard = |grade| least > 0 && technique.grade() > grade || fixes_grade && technique.grade() != grade;
            if let Some(grade) = self.grade.filter(|&grade| too_hard(grade)) {
                let tier = technique.grade();
                return Err(format!(
                    "`profile` needs {technique}, which is {tier}, but the grade is {grade}; ask for {tier}"
                ));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Generator;
    use crate::logic::layout::Layout;

    #[test]
    fn a_family_admits_just_the_techniques_that_its_puzzles_are_tried_with() {
        for &family in Family::ALL {
            let mut generator = Generator::new(Request::new(&[family], 6, Some(Grade::Easy))).unwrap();
            let ladder = Layout::new(&generator.generate(1).unwrap().puzzle).ladder;
            for &technique in Technique::ALL {
                assert_eq!(family.admits(technique), ladder.contains(technique), "{family} {technique}");
            }
        }
    }
}
