//! What tells a search which positions look closer to a win. None of it is trusted.

use levelwright_engine::{Guide, Method, Sight};

use crate::guide::Scorer;
use crate::rules::Rules;

/// What an estimate is made from, the most telling first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Basis {
    Guide,
    Distance,
    MinMoves,
    Score,
    Nothing,
}

impl Basis {
    /// What is added to an estimate for each move made, in looking for a first win; and the name of that search.
    pub(super) fn finding(self) -> (f32, Method) {
        match self {
            Self::Guide => (0.02, Method::Guide),
            Self::Distance | Self::Score => (0.0, Method::Greedy),
            Self::MinMoves => (0.25, Method::Weighted),
            Self::Nothing => (-1.0, Method::DepthFirst),
        }
    }
}

pub(super) struct Compass<'a> {
    pub(super) basis: Basis,
    scorer: Option<Scorer<'a>>,
}

impl<'a> Compass<'a> {
    pub(super) fn new<R: Rules>(guide: Option<&'a Guide>, rules: &R, root: &R::Position) -> Self {
        Self { basis: Basis::Nothing, scorer: guide.map(|guide| Scorer::new(guide, &sight(rules, root))) }
    }

    /// Lower is closer.
    pub(super) fn estimate<R: Rules>(&mut self, rules: &R, position: &R::Position) -> f32 {
        match self.basis {
            Basis::Guide => self.scorer.as_mut().map_or(0.0, |scorer| scorer.value(&sight(rules, position))),
            Basis::Distance => rules.distance(position).unwrap_or(f32::MAX),
            Basis::MinMoves => rules.min_moves(position).unwrap_or(0) as f32,
            Basis::Score => -(rules.score(position).unwrap_or(0) as f32),
            Basis::Nothing => 0.0,
        }
    }

    /// How much the position that was last estimated is like those before it. Only the guide can tell.
    pub(super) fn staleness(&mut self) -> Option<f32> {
        if self.basis == Basis::Guide { self.scorer.as_mut().map(Scorer::staleness) } else { None }
    }
}

pub(super) fn sight<R: Rules>(rules: &R, position: &R::Position) -> Sight {
    let distance = rules.distance(position).filter(|distance| distance.is_finite()).unwrap_or(0.0);
    let (min_moves, score) = (rules.min_moves(position).unwrap_or(0), rules.score(position).unwrap_or(0));
    Sight { view: rules.view(position), hints: [distance, min_moves as f32, -(score as f32)] }
}
