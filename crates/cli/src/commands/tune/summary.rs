//! A study, for the terminal and as JSON.

use levelwright_plan::Place;
use levelwright_tune::{Advice, clock_time};
use serde_json::{Value, json};

use super::Study;
use crate::terminal::counted;

/// A longer table would push the advice out of any terminal's memory.
const MOST_ROWS: usize = 200;

pub(super) fn text(game: &str, study: &Study) -> String {
    let by = if study.players == 0 { String::new() } else { format!(" by {}", counted(study.players, "player")) };
    let mut lines = vec![format!("{game}: {}{by}\n", counted(study.attempts(), "attempt"))];
    lines.push(format!("{:>10}  {:>7}  {:>8}  {:>7}  80% interval", "Level", "Players", "Win rate", "Time"));
    let is_long = study.rows().count() > MOST_ROWS;
    let mut shown = 0;
    for (place, _, estimate) in study.rows().filter(|(.., it)| !is_long || it.attempts > 0).take(MOST_ROWS) {
        let place = match place {
            Place::Level(number) => number.to_string(),
            Place::Date(date) => date.to_string(),
        };
        let win_rate = estimate.win_rate.map_or("-".to_owned(), |rate| format!("{:.0}%", 100.0 * rate));
        let (time, interval) = match estimate.time {
            Some(time) => (clock_time(time.seconds), format!("{} to {}", clock_time(time.low), clock_time(time.high))),
            None => ("-".to_owned(), "-".to_owned()),
        };
        let remark = if estimate.is_judged() { "" } else { "too few players" };
        let line = format!("{place:>10}  {:>7}  {win_rate:>8}  {time:>7}  {interval:<16}{remark}", estimate.players);
        lines.push(line.trim_end().to_owned());
        shown += 1;
    }
    if is_long {
        lines.push(format!("{} more are in --json and --report.", study.rows().count() - shown));
    }
    if !study.notes.is_empty() {
        lines.push(format!("\n{}", study.notes.join("\n")));
    }
    for Advice { kind, message, evidence, fix, applies, .. } in &study.review.advice {
        let fix = fix.replace('\n', "\n    ");
        let how = if *applies { "fix" } else { "fix by hand" };
        lines.push(format!("\n{}: {message}\n  {evidence}\n  {how}: {fix}", json!(kind).as_str().unwrap_or_default()));
    }
    if study.review.advice.is_empty() {
        lines.push(format!("\n{}", study.all_clear()));
    }
    lines.join("\n")
}

pub(super) fn json(game: &str, study: &Study, is_applied: bool) -> Value {
    let rounded = |value: f64| (value * 1e4).round() / 1e4;
    let mut levels = Vec::new();
    for (place, level, estimate) in study.rows() {
        levels.push(json!({
            "level": match place {
                Place::Level(number) => json!(number),
                Place::Date(date) => json!(date),
            },
            "id": level.id,
            "players": estimate.players,
            "attempts": estimate.attempts,
            "wins": estimate.wins,
            "winRate": estimate.win_rate.map(rounded),
            "seconds": estimate.time.map(|time| rounded(time.seconds)),
            "secondsLow": estimate.time.map(|time| rounded(time.low)),
            "secondsHigh": estimate.time.map(|time| rounded(time.high)),
            "judged": estimate.is_judged(),
        }));
    }
    json!({"game": game, "levels": levels, "advice": study.review.advice, "notes": study.notes, "applied": is_applied})
}
