//! What a prover is asked, and what it may answer.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{StarKind, StarRule};

/// How much work a search may do. It counts steps, not time, so results do not depend on the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    /// Positions expanded.
    pub nodes: u32,
    /// Positions held in memory.
    pub states: u32,
}

impl Budget {
    /// A budget of `nodes` expansions and `states` stored positions.
    pub const fn new(nodes: u32, states: u32) -> Self {
        Self { nodes, states }
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(200_000, 1_000_000)
    }
}

/// The three answers of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Search<T> {
    /// It found what it looked for.
    Solved(T),
    /// It looked everywhere, and there is no win.
    Unsolvable,
    /// It stopped early. Nothing is known.
    OutOfBudget,
}

impl<T> Search<T> {
    /// Converts what was found.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Search<U> {
        match self {
            Self::Solved(found) => Search::Solved(convert(found)),
            Self::Unsolvable => Search::Unsolvable,
            Self::OutOfBudget => Search::OutOfBudget,
        }
    }

    /// Judges what was found; the other two answers carry over.
    pub fn verdict(self, judge: impl FnOnce(T) -> Verdict) -> Verdict {
        match self {
            Self::Solved(found) => judge(found),
            Self::Unsolvable => Verdict::Unsolvable("no line wins".to_owned()),
            Self::OutOfBudget => Verdict::Unknown,
        }
    }
}

/// What a prover is asked about a board.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Question<'a> {
    /// The kind of star rule wanted.
    pub kind: StarKind,
    /// The limit on search.
    pub budget: Budget,
    /// The tuning row of the board's slot; an empty object outside a plan.
    pub tuning: &'a Value,
    /// The generator version of a fresh candidate, which may be [`Verdict::Rejected`] as a poor level.
    /// `None` for a board that a person chose: only facts count.
    pub generator: Option<u32>,
}

impl<'a> Question<'a> {
    /// A question about a board that a person chose.
    pub fn new(kind: StarKind, budget: Budget, tuning: &'a Value) -> Self {
        Self { kind, budget, tuning, generator: None }
    }

    /// The same question about a fresh candidate of this generator version.
    pub fn of_candidate(self, generator: u32) -> Self {
        Self { generator: Some(generator), ..self }
    }

    /// The tuning row's `seconds`, the target of the time rule.
    pub fn seconds(&self) -> Option<u32> {
        self.tuning.get("seconds")?.as_u64()?.try_into().ok().filter(|&seconds| seconds > 0)
    }
}

/// A prover's answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// There is a three-star line.
    Proved(Proof),
    /// No line wins; the text says why.
    Unsolvable(String),
    /// The budget ran out.
    Unknown,
    /// A logic puzzle has several solutions; the text says where two differ.
    NotUnique(String),
    /// A logic puzzle has one solution that the known techniques do not reach; the text says where they stall.
    NeedsGuess(String),
    /// A poor candidate. Rejections are counted by this text, so keep it short and free of figures.
    Rejected(String),
}

/// A star rule, and a line that is meant to earn three stars under it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// The level's star rule.
    pub stars: StarRule,
    /// The witness line.
    pub line: Vec<String>,
    /// What else the prover established.
    pub claims: Claims,
    /// The length of the shortest win that the prover met, which a plan's `min_moves` reads.
    pub fewest_moves: u32,
    /// A shorter win that the released score search met. `min_moves` does not read it, since boards would move.
    #[doc(hidden)]
    pub overlooked_win: Option<u32>,
}

impl Proof {
    /// A proof that claims nothing beyond its line.
    pub fn new(stars: StarRule, line: impl IntoIterator<Item = impl ToString>) -> Self {
        let line: Vec<String> = line.into_iter().map(|mv| mv.to_string()).collect();
        Self { stars, fewest_moves: line.len() as u32, line, claims: Claims::default(), overlooked_win: None }
    }

    /// A proof whose line sets the par.
    pub fn of_par(line: impl IntoIterator<Item = impl ToString>, certainty: Certainty) -> Self {
        let mut proof = Self::new(StarRule::Par { par: 0 }, line);
        proof.stars = StarRule::Par { par: proof.fewest_moves };
        proof.claims.par = Some(certainty);
        proof
    }
}

/// Separate claims about a level. What is absent is not claimed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Claims {
    /// Whether par is the proved minimum or only the best line known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub par: Option<Certainty>,
    /// The highest score of any win, proved by a finished search.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub best_score: Option<i32>,
    /// Whether there is exactly one solution.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unique: Option<bool>,
    /// Whether known techniques solve it with no guess.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub guess_free: Option<bool>,
    /// Measured difficulty, 0 to 100.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rating: Option<u8>,
    /// The name of the hardest tier of technique needed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grade: Option<String>,
}

/// How sure a par is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Certainty {
    /// No shorter line wins.
    Proved,
    /// A shorter line may exist.
    BestKnown,
}
