//! Gates that players come to with too few stars.

use levelwright_engine::StarRule;

use super::share::{Share, enough_surprise};
use super::{Advice, Bar, Facts, Kind, MAX_BARS, Plot, Retuning, reached_by};
use crate::ENOUGH_PLAYERS;

/// A player has come to a gate after playing this share of the levels before it.
const PLAYED_TO_ARRIVE: f64 = 0.8;
/// A gate may hold back a tenth of players. It gets advice when it holds back a quarter, and clearly over a tenth.
const FAIR_SHARE: f64 = 0.1;
const BLOCKING_SHARE: f64 = 0.25;

pub(super) fn advise(facts: &Facts, retuning: &mut Retuning) -> Vec<Advice> {
    let (packs, levels) = (&facts.outline.packs, &facts.outline.levels);
    let (mut today, mut retuned) = (Purses::new(facts), Purses::new(facts));
    let mut advice = Vec::new();
    for (index, [before, pack]) in (1..).zip(packs.array_windows()) {
        for level in before.levels.clone() {
            today.add(facts, level, &levels[level].stars);
            retuned.add(facts, level, retuning.stars.get(&level).unwrap_or(&levels[level].stars));
        }
        let stars = today.of_arrivals(pack.levels.start);
        let short = stars.iter().filter(|&&stars| stars < pack.gate).count();
        let blocked = Share { count: short as u64, of: stars.len() as u64 };
        if blocked.of < ENOUGH_PLAYERS
            || blocked.rate() < BLOCKING_SHARE
            || blocked.surprise(FAIR_SHARE) < enough_surprise(packs.len() - 1)
        {
            continue;
        }
        let gate_before = retuning.gates.get(&(index - 1)).copied().unwrap_or(before.gate);
        let gate = reached_by(&retuned.of_arrivals(pack.levels.start), FAIR_SHARE);
        let fix = if gate < pack.gate {
            let gate = if gate_before < pack.gate { gate.max(gate_before) } else { gate };
            retuning.gates.insert(index, gate);
            format!("lower its gate from {} to {gate}", pack.gate)
        } else {
            "ease the stars before it, as advised, which opens it".to_owned()
        };
        advice.push(Advice {
            kind: Kind::Gate,
            pack: pack.id.clone(),
            levels: Vec::new(),
            message: format!("the gate of `{}` blocks players", pack.id),
            evidence: format!(
                "{short} of the {} players who came to it had fewer than its {} stars; the median was {}.",
                blocked.of,
                pack.gate,
                reached_by(&stars, 0.5)
            ),
            fix,
            applies: true,
            plot: plot(&stars, pack.gate),
        });
    }
    advice
}

/// Each player's stars so far, and the levels that they played for them.
struct Purses(Vec<(u32, u32)>);

impl Purses {
    fn new(facts: &Facts) -> Self {
        Self(vec![(0, 0); facts.evidence.player_count])
    }

    fn add(&mut self, facts: &Facts, level: usize, rule: &StarRule) {
        for visit in &facts.evidence.levels[level].visits {
            let (stars, played) = &mut self.0[visit.player];
            // A win whose stars are not known may have earned them all, so it cannot count against a gate.
            *stars += u32::from(visit.stars(rule).unwrap_or(3));
            *played += 1;
        }
    }

    /// The stars, fewest first, of those who came to the end of so many levels, had they done as well on any they skipped.
    fn of_arrivals(&self, levels: usize) -> Vec<u32> {
        let arrived = self.0.iter().filter(|(_, played)| f64::from(*played) >= PLAYED_TO_ARRIVE * levels as f64);
        let mut stars: Vec<u32> = arrived
            .map(|&(stars, played)| (u64::from(stars) * levels as u64 / u64::from(played.max(1))) as u32)
            .collect();
        stars.sort_unstable();
        stars
    }
}

fn plot(stars: &[u32], gate: u32) -> Plot {
    let count = stars.len().min(MAX_BARS);
    let bar = |index: usize| {
        let stars = stars[(2 * index + 1) * stars.len() / (2 * count)];
        Bar { label: String::new(), value: stars.into(), interval: None, is_marked: stars < gate }
    };
    let line = Some((gate.into(), "the gate".to_owned()));
    Plot {
        title: "Stars at the gate, from the weakest player to the strongest",
        bars: (0..count).map(bar).collect(),
        line,
    }
}
