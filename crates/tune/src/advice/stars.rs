//! Three stars that almost nobody earns, or almost everybody.

use levelwright_engine::StarRule;

use super::share::{Share, enough_surprise};
use super::{Advice, Facts, Kind, Plot, Retuning, named, numbers, reached_by};
use crate::evidence::Attempt;
use crate::{ENOUGH_PLAYERS, Level, Pack};

/// At most this share of winners may be the exception, and it must be clear that the true share is under the second.
const MOST_EXCEPTIONS: f64 = 0.03;
const FAIR_SHARE: f64 = 0.2;
/// The first levels, and any so short, are meant to give everyone three stars.
const TUTORIAL_LEVELS: usize = 3;
const TUTORIAL_MOVES: u32 = 3;

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    TooHard,
    TooEasy,
}

pub(super) fn advise(facts: &Facts, retuning: &mut Retuning) -> Vec<Advice> {
    let mut advice = Vec::new();
    for fault in [Fault::TooHard, Fault::TooEasy] {
        for pack in &facts.outline.packs {
            let levels = faulty_levels(facts, pack, fault);
            if !levels.is_empty() {
                advice.push(advice_for(facts, &levels, fault, retuning));
            }
        }
    }
    advice
}

/// The winners whose best result is three stars.
fn earned(facts: &Facts, level: usize) -> Share {
    let rule = &facts.outline.levels[level].stars;
    let stars = facts.evidence.levels[level].visits.iter().filter_map(|visit| visit.stars(rule));
    stars.filter(|&stars| stars > 0).map(|stars| Share { count: u64::from(stars == 3), of: 1 }).sum()
}

/// A level is judged by its own winners or, where the whole pack has the fault, by all of the pack's.
fn faulty_levels(facts: &Facts, pack: &Pack, fault: Fault) -> Vec<usize> {
    let mut exceptions = Vec::new();
    for level in pack.levels.clone() {
        let Share { count, of } = earned(facts, level);
        let is_tutorial = level < TUTORIAL_LEVELS || facts.outline.levels[level].line_length <= TUTORIAL_MOVES;
        match fault {
            _ if of < ENOUGH_PLAYERS => {}
            Fault::TooHard => exceptions.push((level, Share { count, of })),
            Fault::TooEasy if is_tutorial => {}
            Fault::TooEasy => exceptions.push((level, Share { count: of - count, of })),
        }
    }
    let is_rare = |share: Share| share.rate() <= MOST_EXCEPTIONS;
    let is_clear = |share: Share| is_rare(share) && share.surprise(FAIR_SHARE) >= enough_surprise(facts.judged);
    // The same few players are behind every level of a pack, so their results count for half.
    let pooled: Share = exceptions.iter().map(|(_, share)| *share).sum();
    let is_pack_clear = is_rare(pooled) && pooled.surprise(FAIR_SHARE) >= 2.0 * enough_surprise(facts.judged);
    exceptions.retain(|&(_, share)| is_clear(share) || (is_pack_clear && is_rare(share)));
    exceptions.into_iter().map(|(level, _)| level).collect()
}

fn advice_for(facts: &Facts, levels: &[usize], fault: Fault, retuning: &mut Retuning) -> Advice {
    let mut changes = Vec::new();
    for &index in levels {
        let level = &facts.outline.levels[index];
        if let Some(rule) = better_rule(level, &best_figures(facts, index), fault) {
            retuning.stars.insert(index, rule);
            changes.push(format!("level {} from {} to {rule}", index + 1, level.stars));
        }
    }
    let applies = !changes.is_empty();
    let (kind, who, verb, otherwise) = match fault {
        Fault::TooHard => (Kind::StarsTooHard, "nobody", "ease", "see why players take hints, or curate easier boards"),
        Fault::TooEasy => (
            Kind::StarsTooEasy,
            "everybody",
            "tighten",
            "curate harder boards, as a rule is never tightened past the best line or once it is released",
        ),
    };
    let Share { count, of } = levels.iter().map(|&level| earned(facts, level)).sum();
    let share = |level| Some(earned(facts, level)).filter(|share| share.of > 0);
    let bars = facts.bars(levels, |level| Some((share(level)?.per_cent(), None)));
    Advice {
        kind,
        pack: facts.pack_of(levels[0]).id.clone(),
        levels: numbers(levels),
        message: format!("almost {who} earns three stars on {}", named(levels)),
        evidence: format!("{count} of {of} winners' best results earned three stars."),
        fix: if applies { format!("{verb} {}", changes.join(";\n")) } else { otherwise.to_owned() },
        applies,
        plot: Plot { title: "Per cent of winners with three stars", bars, line: None },
    }
}

/// Each winner's best figure under the level's rule, best first. Scores are negated, so that lower is always better.
fn best_figures(facts: &Facts, level: usize) -> Vec<i64> {
    let figure = |win: &Attempt| match facts.outline.levels[level].stars {
        StarRule::Score { .. } => Some(-i64::from(win.score?)),
        StarRule::Time { .. } if win.hints > 0 => None,
        StarRule::Time { .. } => Some(win.seconds?.ceil() as i64),
        _ => Some(i64::from(win.moves?)),
    };
    let visits = &facts.evidence.levels[level].visits;
    let mut figures: Vec<i64> = visits.iter().filter_map(|visit| visit.wins.iter().filter_map(figure).min()).collect();
    figures.sort_unstable();
    figures
}

/// An eased rule takes a star from no result. Only an unreleased rule is tightened, and never past its stored line.
fn better_rule(level: &Level, figures: &[i64], fault: Fault) -> Option<StarRule> {
    if figures.is_empty() || (fault == Fault::TooEasy && level.is_released) {
        return None;
    }
    let (old_three, old_two, best) = match level.stars {
        StarRule::Par { par } => (i64::from(par), i64::from(par) + 2, i64::from(par)),
        StarRule::Moves { three, two } => (three.into(), two.into(), level.line_length.into()),
        StarRule::Score { thresholds: [_, two, three] } => {
            (-i64::from(three), -i64::from(two), -i64::from(level.best_score.unwrap_or(three)))
        }
        StarRule::Time { seconds } => (seconds.into(), 0, 1),
        _ => return None,
    };
    let (three, two) = match fault {
        Fault::TooHard => (reached_by(figures, 0.25).max(old_three), reached_by(figures, 0.6).max(old_two)),
        Fault::TooEasy => (reached_by(figures, 0.5).max(best).min(old_three), reached_by(figures, 0.85)),
    };
    if three == old_three {
        return None;
    }
    let two = two.max(three + 1);
    let rule = match level.stars {
        StarRule::Score { thresholds: [win, ..] } => {
            let (two, three) = (i32::try_from(-two).ok()?, i32::try_from(-three).ok()?);
            StarRule::Score { thresholds: [win.min(two.saturating_sub(1)), two, three] }
        }
        StarRule::Time { .. } => StarRule::Time { seconds: three.try_into().ok()? },
        _ => StarRule::Moves { three: three.try_into().ok()?, two: two.try_into().ok()? },
    };
    rule.validate().ok().map(|()| rule)
}
