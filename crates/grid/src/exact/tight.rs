//! Sums of several equations that are nearer to their limit together than apart: three high diagonals, say, that
//! compete for the large digits of the same boxes. They change speed, never solutions.
//!
//! Give each cell the sum of its factors. Over houses that tile the grid, the most that this can come to puts the
//! largest digits on the largest factors. The slack is how far the total falls short of that, and less prunes more.

use super::Spot;
use super::linear::Group;
use super::model::Equation;

/// The work grows with the square of the equations, so any past this many are left out.
const MAX_EQUATIONS: usize = 48;

const MAX_RIVALS: usize = 4;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Sum {
    pub(super) groups: Vec<Group>,
    pub(super) total: i32,
    pub(super) slack: u32,
}

/// The factors of one house's cells.
type Factors = [i32; 16];

/// An equation laid over a tiling.
struct Laid {
    houses: Vec<(usize, Factors)>,
    total: i32,
    /// 1 if its total is above the average for its cells, and -1 if not.
    lean: i32,
}

#[derive(Clone)]
struct Blend {
    size: usize,
    times: Vec<i32>,
    factors: [Factors; 16],
    /// The most that each house can come to.
    most: [i32; 16],
    total: i32,
}

impl Blend {
    fn most_of(&self, mut factors: Factors) -> i32 {
        factors[..self.size].sort_unstable();
        factors.iter().zip(1..).take(self.size).map(|(factor, digit)| factor * digit).sum()
    }

    fn with(&self, house: usize, factors: &Factors, step: i32) -> Factors {
        std::array::from_fn(|at| self.factors[house][at] + step * factors[at])
    }

    fn slack(&self) -> i32 {
        self.most.iter().sum::<i32>() - self.total
    }

    /// How the slack would change if the equation were added so many times.
    fn change(&self, laid: &Laid, step: i32) -> i32 {
        let rise =
            |&(house, ref factors): &(usize, Factors)| self.most_of(self.with(house, factors, step)) - self.most[house];
        laid.houses.iter().map(rise).sum::<i32>() - step * laid.total
    }

    fn add(&mut self, index: usize, laid: &Laid, step: i32) {
        for &(house, ref factors) in &laid.houses {
            self.factors[house] = self.with(house, factors, step);
            self.most[house] = self.most_of(self.factors[house]);
        }
        self.times[index] += step;
        self.total += step * laid.total;
    }

    /// Adds the few equations that compete most with it, though the slack may grow on the way, and stops where it is least.
    /// `alone` is each equation's own slack.
    fn with_rivals(mut self, all: &[Laid], alone: &[i32]) -> Option<Self> {
        let steps = std::iter::from_fn(|| {
            let unused = all.iter().enumerate().filter(|&(index, _)| self.times[index] == 0);
            let (saved, index) = unused.map(|(index, it)| (alone[index] - self.change(it, it.lean), index)).max()?;
            (saved > 0).then(|| {
                self.add(index, &all[index], all[index].lean);
                self.clone()
            })
        });
        steps.take(MAX_RIVALS).min_by_key(Self::slack)
    }

    /// Adds and drops equations, all but `kept`, for as long as that lessens the slack.
    fn tighten(mut self, all: &[Laid], kept: usize) -> Self {
        loop {
            let before = self.slack();
            for (index, laid) in all.iter().enumerate().filter(|&(index, _)| index != kept) {
                for step in [1, -1] {
                    let times = self.times[index] + step;
                    // On a tie, fewer equations are cheaper.
                    if times.abs() <= 1 && self.change(laid, step) < i32::from(times == 0) {
                        self.add(index, laid, step);
                        break;
                    }
                }
            }
            if self.slack() == before {
                return self;
            }
        }
    }

    /// Slices each house's factors into layers, whose cells all differ. The house's own sum cancels the middle factor.
    fn sum(&self, tiling: &[Vec<Spot>]) -> Sum {
        let (mut groups, mut total) = (Vec::new(), self.total);
        for (cells, factors) in tiling.iter().zip(&self.factors) {
            let mut levels = factors[..self.size].to_vec();
            levels.sort_unstable();
            let middle = levels[self.size / 2];
            total -= middle * (self.size * (self.size + 1) / 2) as i32;
            for &[low, high] in levels.array_windows().filter(|[low, high]| low < high) {
                let above = low >= middle;
                let layer = cells.iter().zip(factors).filter(|&(_, &factor)| (factor > low) == above);
                let factor = if above { high - low } else { low - high };
                groups.push(Group { cells: layer.map(|(&cell, _)| cell).collect(), factor });
            }
        }
        Sum { groups, total, slack: self.slack().max(0).unsigned_abs() }
    }
}

fn lay(equation: &Equation, tiling: &[Vec<Spot>]) -> Laid {
    let factor = |cell: Option<&Spot>| equation.terms.iter().find(|term| Some(&term.0) == cell).map_or(0, |it| it.1);
    let houses = tiling.iter().map(|cells| std::array::from_fn(|at| factor(cells.get(at)))).enumerate();
    let twice_average = equation.terms.iter().map(|term| term.1).sum::<i32>() * (tiling.len() as i32 + 1);
    Laid {
        houses: houses.filter(|(_, factors)| *factors != [0; 16]).collect(),
        total: equation.total,
        lean: if 2 * equation.total > twice_average { 1 } else { -1 },
    }
}

/// Each tiling is `size` houses that cover the grid.
pub(super) fn sums(size: usize, tilings: &[&[Vec<Spot>]], equations: &[Equation]) -> Vec<Sum> {
    let mut sums = Vec::new();
    let limit = 2 * size as i32;
    for tiling in tilings {
        let all: Vec<Laid> = equations.iter().take(MAX_EQUATIONS).map(|equation| lay(equation, tiling)).collect();
        let none = Blend { size, times: vec![0; all.len()], factors: [[0; 16]; 16], most: [0; 16], total: 0 };
        let mut every = none.clone();
        all.iter().enumerate().for_each(|(index, laid)| every.add(index, laid, laid.lean));
        let slacks: Vec<i32> = all.iter().map(|laid| none.change(laid, laid.lean)).collect();
        for (index, laid) in all.iter().enumerate() {
            let mut alone = none.clone();
            alone.add(index, laid, laid.lean);
            let starts = alone.clone().with_rivals(&all, &slacks).into_iter().chain([alone, every.clone()]);
            sums.extend(
                starts
                    .map(|start| start.tighten(&all, index))
                    .filter(|it| it.slack() <= limit)
                    .map(|it| it.sum(tiling)),
            );
        }
    }
    sums.retain(|sum| sum.groups.len() != 1);
    sums.sort_unstable();
    sums.dedup();
    sums
}
