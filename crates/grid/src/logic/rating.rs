//! How long a puzzle takes, from 0 to 100: its hardest technique, and how scarce its moves are. All in integers, and
//! from the logical solve alone.

use levelwright_engine::Rng;
use serde::Serialize;

use super::layout::Layout;
use super::state::State;
use super::{Grade, Ladder, Logic, Technique};
use crate::exact::cell_set::CellSet;
use crate::exact::mask;

/// How many orders of placing the singles are averaged.
const ORDERS: u32 = 8;
/// How readily a player finds a hidden single in a region, one in a line, and a naked single, in eighths.
const EASE: [u32; 3] = [8, 4, 2];
/// The weight of a solve that stalls, above that of any technique.
const STALLED: u32 = 46;

/// A grade and a rating, with the evidence for them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Rating {
    /// From 0 to 100.
    pub rating: u8,
    /// The hardest tier needed.
    pub grade: Grade,
    /// The hardest technique used, if any was.
    pub hardest: Option<Technique>,
    /// How often each technique was used, easiest first.
    pub techniques: Vec<Usage>,
    /// The sum, over the placements, of the empty cells for each single on offer.
    pub scarcity: u32,
    /// The cells left empty where logic stalls.
    pub unsolved: u16,
    /// The number of givens. It does not enter the rating.
    pub givens: u16,
    /// The number of rules and clues. It does not enter the rating.
    pub clues: u16,
}

/// How often a solve uses a technique.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Usage {
    /// The technique.
    pub technique: Technique,
    /// The number of steps.
    pub count: u32,
}

impl Rating {
    /// How many steps use a technique.
    pub fn count(&self, technique: Technique) -> u32 {
        self.techniques.iter().find(|it| it.technique == technique).map_or(0, |it| it.count)
    }
}

impl Logic {
    /// Rates the solve that [`solve`](Self::solve) would show.
    pub fn rate(&mut self) -> Rating {
        let (mut state, ladder) = (self.start(), self.ladder());
        let mut counts = vec![0; Technique::ALL.len()];
        // Easy steps lead to one place in any order, so every order shares the harder steps between these stages.
        let mut stages = vec![state.clone()];
        while let Some(technique) = self.engine.trace(&mut state, ladder) {
            counts[technique as usize] += 1;
            if technique.grade() > Grade::Easy {
                stages.pop_if(|stage| stage.empty == state.empty);
                stages.push(state.clone());
            }
        }
        let used = Technique::ALL.iter().zip(counts).filter(|&(_, count)| count > 0);
        let techniques: Vec<Usage> = used.map(|(&technique, count)| Usage { technique, count }).collect();
        let hardest = techniques.last().map(|it| it.technique);
        let solved = self.is_solved(&state);
        let scarcity = self.scarcity(&stages);
        let stalled = STALLED + 12 * u32::from(state.empty) / self.engine.layout.area() as u32;
        let peak = if solved { hardest.map_or(0, Technique::weight) } else { stalled };
        Rating {
            rating: (peak + 10 * (log2(scarcity + 64) - log2(64)) / 256).min(100) as u8,
            grade: if solved { hardest.map_or(Grade::Easy, Technique::grade) } else { Grade::Beyond },
            hardest,
            techniques,
            scarcity,
            unsolved: state.empty,
            givens: self.puzzle.givens.iter().filter(|&&given| given != 0).count() as u16,
            clues: self.puzzle.rules.len() as u16,
        }
    }

    fn scarcity(&mut self, stages: &[State]) -> u32 {
        let (easy, mut rng) = (Ladder::up_to(Grade::Easy), Rng::new(0));
        let mut total = 0;
        for stage in (0..ORDERS).flat_map(|_| stages) {
            let mut state = stage.clone();
            while state.empty > 0 {
                while self.engine.sweep(&mut state, easy) {}
                let layout = &self.engine.layout;
                let (singles, digits) = singles(layout, &state);
                let offers = || singles.iter().zip(EASE).map(|(cells, ease)| cells.len() as u32 * ease);
                let ease: u32 = offers().sum();
                total += 256 * 8 * u32::from(state.empty) / (ease + 8);
                if ease == 0 {
                    break;
                }
                let mut tickets =
                    singles.iter().zip(EASE).flat_map(|(cells, ease)| cells.iter().map(move |it| (it, ease)));
                let mut draw = rng.below(ease);
                let drawn = tickets.find(|&(_, ease)| draw.checked_sub(ease).map(|rest| draw = rest).is_none());
                let Some((cell, _)) = drawn else { break };
                state.place(layout, cell, mask::lowest_bit(digits[usize::from(cell)]));
            }
        }
        total / (256 * ORDERS)
    }
}

/// The cells that can be filled at once, each under its easiest kind of single, and their digits.
fn singles(layout: &Layout, state: &State) -> ([CellSet; 3], [u16; 256]) {
    let (mut kinds, mut digits) = ([CellSet::default(); 3], state.open);
    for (at, house) in layout.houses.iter().enumerate() {
        let lone = state.lone_digits(&house.cells);
        if lone != 0 {
            // With no regions to scan, lines come as easily as regions do elsewhere.
            let kind = usize::from(at < 2 * layout.size && layout.houses.len() > 2 * layout.size);
            for &cell in house.cells.iter().filter(|&&cell| state.open(cell) & lone != 0) {
                kinds[kind].insert(cell);
                digits[usize::from(cell)] = state.open(cell) & lone;
            }
        }
    }
    layout.all_spots().filter(|&cell| state.open(cell).is_power_of_two()).for_each(|cell| kinds[2].insert(cell));
    ([kinds[0], kinds[1] - kinds[0], kinds[2] - kinds[1] - kinds[0]], digits)
}

/// 256 times the base-2 logarithm, drawn straight between powers of two.
fn log2(value: u32) -> u32 {
    let whole = value.ilog2();
    256 * whole + ((u64::from(value) << 8 >> whole) as u32 - 256)
}
