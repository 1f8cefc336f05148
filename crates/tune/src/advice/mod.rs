//! What to change, and the evidence for it.

mod gates;
mod order;
mod share;
mod stars;
mod walls;

use std::collections::BTreeMap;

use levelwright_engine::StarRule;
use serde::Serialize;

use crate::model::estimate;
use crate::{Estimate, Evidence, Outline};

/// A plot shows at most so many bars.
const MAX_BARS: usize = 30;

/// All that the evidence says of a game.
#[derive(Debug)]
pub struct Review {
    /// For each level and daily.
    pub estimates: Vec<Estimate>,
    /// Walls first, then order, stars and gates.
    pub advice: Vec<Advice>,
    /// What taking all the advice changes.
    pub retuning: Retuning,
}

/// One thing that is wrong.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Advice {
    /// What sort of thing.
    pub kind: Kind,
    /// The pack's id.
    pub pack: String,
    /// The levels' numbers, before any moves.
    pub levels: Vec<u32>,
    /// What is wrong.
    pub message: String,
    /// The figures that show it.
    pub evidence: String,
    /// What to do about it.
    pub fix: String,
    /// Whether the retuning does that.
    pub applies: bool,
    /// The evidence as a picture.
    #[serde(skip)]
    pub plot: Plot,
}

/// The sorts of advice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// Players stop at a level.
    Wall,
    /// A level is much harder than a later one.
    Order,
    /// Almost nobody earns three stars.
    StarsTooHard,
    /// Almost everybody does.
    StarsTooEasy,
    /// Players lack the stars for a pack.
    Gate,
}

/// A bar chart.
#[derive(Clone, Debug)]
pub struct Plot {
    /// What the bars measure.
    pub title: &'static str,
    /// From left to right.
    pub bars: Vec<Bar>,
    /// A height to compare them with, and its name.
    pub line: Option<(f64, String)>,
}

/// One bar.
#[derive(Clone, Debug)]
pub struct Bar {
    /// What stands under it.
    pub label: String,
    /// Its height.
    pub value: f64,
    /// The ends of its interval.
    pub interval: Option<(f64, f64)>,
    /// Whether the advice is about it.
    pub is_marked: bool,
}

/// Changes to a game, by the indices of its levels and packs.
#[derive(Clone, Debug, Default)]
pub struct Retuning {
    /// The level that each slot of the packs gets.
    pub order: Vec<usize>,
    /// New star rules.
    pub stars: BTreeMap<usize, StarRule>,
    /// New gates.
    pub gates: BTreeMap<usize, u32>,
}

impl Retuning {
    /// Whether any level moves.
    pub fn moves_levels(&self) -> bool {
        !self.order.is_sorted()
    }

    /// Whether it changes nothing.
    pub fn is_empty(&self) -> bool {
        !self.moves_levels() && self.stars.is_empty() && self.gates.is_empty()
    }

    /// The number that a level gets.
    fn number_of(&self, level: usize) -> usize {
        1 + self.order.iter().position(|&placed| placed == level).unwrap_or(level)
    }
}

/// What every sort of advice works from.
struct Facts<'a> {
    outline: &'a Outline,
    evidence: &'a Evidence,
    estimates: &'a [Estimate],
    /// How many levels have enough players.
    judged: usize,
}

/// Estimates every level, and advises on those that enough players played.
pub fn review(outline: &Outline, evidence: &Evidence) -> Review {
    let estimates = estimate(outline, evidence);
    let level_count = outline.packs.last().map_or(0, |pack| pack.levels.end);
    let judged = estimates[..level_count].iter().filter(|it| it.is_judged()).count();
    let facts = Facts { outline, evidence, estimates: &estimates, judged };
    let mut retuning = Retuning { order: (0..level_count).collect(), ..Retuning::default() };

    let walls = walls::find(&facts);
    let inversions = order::mend(&facts, &mut retuning);
    walls::put_last(&facts, &walls, &mut retuning);
    let mut advice: Vec<Advice> = walls.iter().map(|wall| wall.advice(&facts, &retuning)).collect();
    for inversion in inversions {
        if !walls.iter().any(|wall| inversion.moves_only(wall.level)) {
            advice.push(inversion.advice(&facts, &retuning));
        }
    }
    advice.extend(stars::advise(&facts, &mut retuning));
    advice.extend(gates::advise(&facts, &mut retuning));
    Review { estimates, advice, retuning }
}

impl Facts<'_> {
    fn pack_of(&self, level: usize) -> &crate::Pack {
        &self.outline.packs[self.outline.packs.partition_point(|pack| pack.levels.end <= level)]
    }

    /// Bars for the `marked` levels and for their nearest neighbours in the pack that have a value.
    fn bars(&self, marked: &[usize], value: impl Fn(usize) -> Option<(f64, Option<(f64, f64)>)>) -> Vec<Bar> {
        let mut levels: Vec<usize> = self.pack_of(marked[0]).levels.clone().filter(|&it| value(it).is_some()).collect();
        levels.sort_by_cached_key(|level| marked.iter().map(|it| it.abs_diff(*level)).min());
        levels.truncate(MAX_BARS);
        levels.sort_unstable();
        let bar = |level: usize| {
            let (value, interval) = value(level)?;
            Some(Bar { label: (level + 1).to_string(), value, interval, is_marked: marked.contains(&level) })
        };
        levels.into_iter().filter_map(bar).collect()
    }
}

fn numbers(levels: &[usize]) -> Vec<u32> {
    levels.iter().map(|&level| level as u32 + 1).collect()
}

/// `level 3`, or `levels 3, 4 and 9`.
fn named(levels: &[usize]) -> String {
    const MOST_NAMED: usize = 12;
    let mut words: Vec<String> = numbers(levels).iter().take(MOST_NAMED).map(u32::to_string).collect();
    if levels.len() > MOST_NAMED {
        words.push(format!("{} more", levels.len() - MOST_NAMED));
    }
    match &words[..] {
        [before @ .., last] if !before.is_empty() => format!("levels {} and {last}", before.join(", ")),
        _ => format!("level {}", words.concat()),
    }
}

/// The value that this share of `sorted` is at or before. It must not be empty.
fn reached_by<T: Copy>(sorted: &[T], share: f64) -> T {
    sorted[((sorted.len() as f64 * share).ceil() as usize).clamp(1, sorted.len()) - 1]
}
