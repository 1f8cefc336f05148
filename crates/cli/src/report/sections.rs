//! The parts of one game's report.

use levelwright_engine::{Progress, StarRule};
use levelwright_plan::{Content, GameDiff, Level, PackContent, Place, PlannedGame, Rejection, TableTally};
use maud::{Markup, html};

use super::boards::Boards;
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
pub(super) enum Measure {
    Par,
    Rating,
    ThreeStarScore,
    LineLength,
}

impl Measure {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Par => "par",
            Self::Rating => "rating",
            Self::ThreeStarScore => "three-star score",
            Self::LineLength => "length of the line",
        }
    }
}

/// What was measured of a level.
pub(super) fn measure(level: &Level) -> (u32, Measure) {
    match (level.entry.stars, level.measure()) {
        (StarRule::Par { .. } | StarRule::Moves { .. }, Some(par)) => (par, Measure::Par),
        (_, Some(rating)) => (rating, Measure::Rating),
        (StarRule::Score { thresholds: [.., three] }, _) => (three.max(0) as u32, Measure::ThreeStarScore),
        _ => (level.proof.as_ref().map_or(0, |proof| proof.line.len() as u32), Measure::LineLength),
    }
}

impl View<'_> {
    pub(super) fn name<'a>(&'a self, pack: &'a PackContent) -> &'a str {
        self.names.get(pack.number - 1).filter(|name| !name.is_empty()).unwrap_or(&pack.id)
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
                    h3 { "Why candidates were turned down" }
                    div.scrolls { @for (name, TableTally { accepted: size, rejected: tally, .. }) in tables {
                        p.tally { b { bdi { (name) } } " " span.quiet {
                            @if *size == 0 { "has only levels that are kept, released or hand-made, so no candidate was tried" }
                            @else { (tally.total()) " turned down, " (size) " accepted" }
                        } }
                        @if tally.total() > 0 {
                            div.stack { @for (reason, count) in tally.reasons() { i class=(tone(reason)) style={ "flex:" (count) } {} } }
                            p.quiet { @for (reason, count) in tally.reasons() { span class={ "key " (tone(reason)) } { (count) " " (reason) } } }
                            @for band in tally.bands() { p.quiet { (band.replace('`', "")) } }
                        }
                    } }
                }
            }
        }
    }

    /// The page's script makes the tiles, when a pack is opened.
    pub(super) fn levels(&self) -> Markup {
        let number = |level: &Level| if let Place::Level(number) = level.place { number as usize } else { 1 };
        let count = self.content.levels().count();
        html! {
            @if count > MOST_LEVELS_OPEN {
                form.finder data-first=(self.first_board) {
                    label { "Open level " input type="number" min="1" max=(count) required; } " " button { "Open" }
                }
            }
            @for pack in &self.content.packs {
                @let first = pack.levels.first().map_or(1, number);
                details.card.pack open[first + pack.levels.len() - 1 <= MOST_LEVELS_OPEN]
                    data-first=(self.first_board + first - 1) data-number=(first) data-count=(pack.levels.len()) {
                    summary { h3 { bdi { (self.name(pack)) } } span.quiet { (counted(pack.levels.len(), "level")) ", opens at " (counted(pack.gate as usize, "star")) } }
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

/// A button that shows the board of this index, and opens it.
pub(super) fn tile(board: usize, caption: Markup) -> Markup {
    html! { button.tile data-board=(board) { span.picture {} span { (caption) } } }
}

pub(super) fn caption(level: &Level) -> String {
    let stars = match (measure(level), level.proof.as_ref().and_then(|proof| proof.claims.grade.as_ref())) {
        ((rating, _), Some(grade)) => format!("{grade} {rating}"),
        ((score, Measure::ThreeStarScore), _) => format!("★★★ {score}"),
        ((par, Measure::Par), _) => format!("par {par}"),
        _ => level.entry.stars.to_string(),
    };
    match level.proof.as_ref().and_then(|proof| proof.facts.bot) {
        Some(bot) => format!("{stars} · bot {}%", bot.win_rate),
        None => stars,
    }
}

fn tone(reason: &Rejection) -> &'static str {
    match reason {
        Rejection::Duplicate => "second",
        Rejection::TooEasy => "first",
        Rejection::TooHard => "third",
        Rejection::OutsideMeasures | Rejection::WinRate | Rejection::BeyondTheDial | Rejection::DialTooCoarse => {
            "fourth"
        }
        Rejection::OverBudget
        | Rejection::NotMinimal
        | Rejection::BotNeverWins
        | Rejection::LeftOut
        | Rejection::Undecided(_)
        | Rejection::Lacks(_)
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
