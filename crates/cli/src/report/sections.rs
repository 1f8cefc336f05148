//! The parts of one game's report.

use std::cmp::Ordering;

use levelwright_engine::{Progress, StarRule};
use levelwright_plan::{Content, GameDiff, Level, PackContent, Place, PlannedGame, Rejection, TableTally, dips};
use maud::{Markup, html};

use super::boards::Boards;
use super::bots::{PATIENCE, WinRates};
use super::chart::Chart;
use crate::commands::diff::heading;
use crate::terminal::counted;

/// Packs start folded once the page has this many levels open.
pub(super) const MOST_LEVELS_OPEN: usize = 300;
const MOST_CHANGES_LISTED: usize = 200;

pub(super) struct View<'a> {
    pub(super) content: &'a Content,
    /// The packs' names, in order.
    pub(super) names: &'a [String],
    /// The index of the game's first entry among the page's boards.
    pub(super) first_board: usize,
}

#[derive(Clone, Copy)]
enum Measure {
    Par,
    Rating,
    ThreeStarScore,
    LineLength,
}

impl Measure {
    fn name(self) -> &'static str {
        match self {
            Self::Par => "par",
            Self::Rating => "rating",
            Self::ThreeStarScore => "three-star score",
            Self::LineLength => "length of the line",
        }
    }
}

/// What was measured of a level.
fn measure(level: &Level) -> (u32, Measure) {
    match (level.entry.stars, level.measure()) {
        (StarRule::Par { par }, _) => (par, Measure::Par),
        (_, Some(rating)) => (rating, Measure::Rating),
        (StarRule::Score { thresholds: [.., three] }, _) => (three.max(0) as u32, Measure::ThreeStarScore),
        _ => (level.proof.as_ref().map_or(0, |proof| proof.line.len() as u32), Measure::LineLength),
    }
}

impl View<'_> {
    fn name<'a>(&'a self, pack: &'a PackContent) -> &'a str {
        self.names.get(pack.number - 1).filter(|name| !name.is_empty()).unwrap_or(&pack.id)
    }

    fn chart<'a>(&'a self, label: &'a str, lines: Vec<Vec<u32>>) -> Chart<'a> {
        let packs = self.content.packs.iter().map(|pack| (self.name(pack), pack.levels.len())).collect();
        let lines = lines.into_iter().map(|line| line.into_iter().map(Some).collect()).collect();
        Chart { label, packs, lines, marks: Vec::new(), top: 0, first_board: self.first_board }
    }

    pub(super) fn curves(&self) -> Markup {
        let measured = self.content.levels().next().map_or("", |level| measure(level).1.name());
        let curves = [
            (
                "Planned difficulty".to_owned(),
                self.content.levels().map(|level| level.entry.difficulty.into()).collect::<Vec<u32>>(),
            ),
            (format!("Measured {measured}"), self.content.levels().map(|level| measure(level).0).collect()),
        ];
        html! {
            @for (title, values) in curves {
                @let marks = dips(&values);
                (curve(&Chart { marks, ..self.chart(&title, vec![values]) }))
            }
        }
    }

    pub(super) fn bots(&self, rates: Option<&WinRates>) -> Markup {
        html! {
            section.card {
                h3 { "Bots' win rates" }
                @if let Some(WinRates { runs, wins }) = rates {
                    @let rate = |bot: usize| wins.iter().map(|level| 100 * level[bot] / runs).collect::<Vec<u32>>();
                    @let overall = |bot: usize| 100.0 * wins.iter().map(|level| f64::from(level[bot])).sum::<f64>() / (f64::from(*runs) * wins.len() as f64);
                    p.quiet {
                        span.key.first { "witness " (format!("{:.0}%", overall(1))) }
                        span.key.second { "random " (format!("{:.0}%", overall(0))) }
                        (counted(*runs as usize, "run")) " a level, of up to " (PATIENCE) " times its line."
                    }
                    (Chart { top: 100, ..self.chart("Per cent of runs won, by level", vec![rate(1), rate(0)]) }.draw())
                } @else {
                    p.quiet { "Bots need the game to list its moves, through start and expand." }
                }
            }
        }
    }

    pub(super) fn gates(&self) -> Markup {
        let packs = self.content.outline();
        // For each pack, the stars still missing when a player with so many stars a level comes to it.
        let missing = |stars: u8| {
            let (mut progress, mut shortfalls) = (Progress::default(), Vec::new());
            for pack in &packs {
                let shortfall = progress.stars_missing(pack);
                if shortfall == 0 {
                    for level in &pack.levels {
                        progress.record(&[], level, stars);
                    }
                }
                shortfalls.push(shortfall);
            }
            shortfalls
        };
        let players = [1, 2, 3].map(missing);
        html! {
            section.card {
                h3 { "Gates" }
                p.quiet { "How far a player gets with the same stars on every level." }
                div.scrolls { table {
                    tr { th { "Pack" } th { "Gate" } th { "★" } th { "★★" } th { "★★★" } }
                    @for (index, pack) in self.content.packs.iter().enumerate() {
                        tr {
                            th { bdi { (self.name(pack)) } }
                            td { (pack.gate) }
                            @for player in &players {
                                @if player[index] == 0 { td.passes { "✓ opens" } } @else { td.blocked { "✗ " (player[index]) " short" } }
                            }
                        }
                    }
                } }
            }
        }
    }

    pub(super) fn rejections(&self, tallies: &[TableTally]) -> Markup {
        let names = self.content.packs.iter().map(|pack| self.name(pack)).chain(["Calendar"]);
        let tables = names.zip(tallies);
        html! {
            @if !tallies.is_empty() {
                section.card {
                    h3 { "Why candidates were rejected" }
                    div.scrolls { @for (name, TableTally { accepted: size, rejected: tally, .. }) in tables {
                        p.tally { b { bdi { (name) } } " " span.quiet {
                            @if *size == 0 { "is all released or curated" }
                            @else { (tally.total()) " rejected, " (size) " accepted" }
                        } }
                        @if tally.total() > 0 {
                            div.stack { @for (reason, count) in tally.reasons() { i class=(tone(reason)) style={ "flex:" (count) } {} } }
                            p.quiet { @for (reason, count) in tally.reasons() { span class={ "key " (tone(reason)) } { (count) " " (reason) } } }
                        }
                    } }
                }
            }
        }
    }

    pub(super) fn levels(&self) -> Markup {
        let number = |level: &Level| if let Place::Level(number) = level.place { number as usize } else { 1 };
        html! {
            @for pack in &self.content.packs {
                details.card open[pack.levels.last().is_some_and(|last| number(last) <= MOST_LEVELS_OPEN)] {
                    summary { h3 { bdi { (self.name(pack)) } } span.quiet { (counted(pack.levels.len(), "level")) ", opens at " (counted(pack.gate as usize, "star")) } }
                    div.tiles { @for level in &pack.levels {
                        (tile(self.first_board + number(level) - 1, html! { b { (number(level)) } " " span.quiet { (caption(level)) } }))
                    } }
                }
            }
        }
    }

    pub(super) fn calendar(&self) -> Markup {
        let first_day = self.first_board + self.content.levels().count();
        let dated = |(index, level): (usize, &Level)| match level.place {
            Place::Date(date) => Some((date, first_day + index, measure(level))),
            Place::Level(_) => None,
        };
        let days: Vec<_> = self.content.days.iter().enumerate().filter_map(dated).collect();
        let values = || days.iter().map(|(.., (value, _))| *value);
        let Some((least, most)) = values().min().zip(values().max()) else { return html! {} };
        html! {
            details.card open {
                summary { h3 { "Calendar" } span.quiet { "Darker is a higher " (days[0].2.1.name()) ", from " (least) " to " (most) ". Weeks start on Monday." } }
                div.months { @for month in days.chunk_by(|a, b| a.0.first_of_month() == b.0.first_of_month()) {
                    div.month {
                        h4 { (month[0].0.strftime("%B %Y")) }
                        @for _ in 0..month[0].0.weekday().to_monday_zero_offset() { i {} }
                        @for (date, board, (value, measure)) in month {
                            @let heat = 4 * u64::from(value - least) / u64::from(most - least).max(1);
                            button class={ "heat" (heat) } data-board=(board) title={ (date) ": " (measure.name()) " " (value) } { (date.day()) }
                        }
                    }
                } }
            }
        }
    }
}

/// A chart with its dips and spikes, as a card.
pub(super) fn curve(chart: &Chart) -> Markup {
    let marks = &chart.marks;
    let dipping = marks.iter().filter(|mark| mark.2 == Ordering::Less).count();
    html! {
        section.card {
            h3 { (chart.label) }
            p.quiet {
                @if marks.is_empty() { "No level dips or spikes." }
                @else { "▼ " (counted(dipping, "dip")) " and ▲ " (counted(marks.len() - dipping, "spike")) ", against the five levels before." }
            }
            (chart.draw())
        }
    }
}

/// A button that shows the board of this index, and opens it.
pub(super) fn tile(board: usize, caption: Markup) -> Markup {
    html! { button.tile data-board=(board) { span.picture {} span { (caption) } } }
}

fn caption(level: &Level) -> String {
    match (measure(level), level.proof.as_ref().and_then(|proof| proof.claims.grade.as_ref())) {
        ((rating, _), Some(grade)) => format!("{grade} {rating}"),
        ((score, Measure::ThreeStarScore), _) => format!("★★★ {score}"),
        _ => level.entry.stars.to_string(),
    }
}

fn tone(reason: &Rejection) -> &'static str {
    match reason {
        Rejection::Duplicate => "second",
        Rejection::TooEasy => "first",
        Rejection::TooHard => "third",
        Rejection::OverBudget
        | Rejection::NotProved
        | Rejection::Unsolvable
        | Rejection::NotUnique
        | Rejection::NeedsGuess
        | Rejection::WonAtStart
        | Rejection::DoesNotReplay
        | Rejection::NoPar
        | Rejection::NoRating
        | Rejection::Other(_) => "other",
    }
}

pub(super) fn changes(game: &PlannedGame, diff: &GameDiff, boards: &mut Boards) -> Markup {
    let Some(since) = &diff.since else { return html! {} };
    html! {
        section.card.changes {
            h3 { (counted(diff.changes.len(), "change")) " since " (since) }
            @for group in diff.changes.chunk_by(|a, b| a.kind == b.kind) {
                @let (name, meaning) = heading(group[0].kind);
                h4 { (name) " " span.quiet { (meaning) } }
                ul { @for change in group.iter().take(MOST_CHANGES_LISTED) {
                    li {
                        (change.message)
                        div.tiles { @for (label, entry) in [("before", &change.before), ("after", &change.after)] {
                            @if let (Some(entry), true) = (entry, change.before != change.after) {
                                button.tile data-board=(boards.add_still(game, format!("{} {label}", change.message), entry)) {
                                    span.picture {}
                                    span { b { (label) } " " span.quiet { (entry.stars) } }
                                }
                            }
                        } }
                    }
                } }
                @if group.len() > MOST_CHANGES_LISTED { p.quiet { "and " (group.len() - MOST_CHANGES_LISTED) " more" } }
            }
        }
    }
}
