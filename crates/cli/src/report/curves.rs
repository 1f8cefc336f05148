//! The charts of one game's report.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use levelwright_engine::StarRule;
use levelwright_plan::{BotRecord, Level, PlannedGame, dips};
use maud::{Markup, html};

use super::bots::{PATIENCE, WinRates};
use super::chart::Chart;
use super::sections::{View, measure};
use crate::terminal::counted;

/// A level's own page lists all its measures; only so many get a chart.
const MOST_MEASURES_DRAWN: usize = 8;

impl View<'_> {
    fn chart<'a>(&'a self, label: &'a str, lines: Vec<Vec<Option<u32>>>) -> Chart<'a> {
        let packs = self.content.packs.iter().map(|pack| (self.name(pack), pack.levels.len())).collect();
        Chart { label, packs, lines, intervals: Vec::new(), marks: Vec::new(), top: 0, first_board: self.first_board }
    }

    fn line(&self, value: impl Fn(&Level) -> Option<u32>) -> Vec<Option<u32>> {
        self.content.levels().map(value).collect()
    }

    pub(super) fn curves(&self, game: &PlannedGame) -> Markup {
        let measured = self.content.levels().next().map_or("", |level| measure(level).1.name());
        let planned: Vec<u32> = game.difficulty_curve(self.content).into_iter().map(u32::from).collect();
        let curves = [
            ("Planned difficulty".to_owned(), planned),
            (format!("Measured {measured}"), self.content.levels().map(|level| measure(level).0).collect()),
        ];
        let rests = game.rests();
        html! {
            @for (title, values) in curves {
                @let marks = unplanned_dips(&values, &rests);
                (curve(&Chart { marks, ..self.chart(&title, vec![values.into_iter().map(Some).collect()]) }))
            }
        }
    }

    /// What three stars and two stars take, where that is not simply par.
    pub(super) fn stars(&self) -> Markup {
        let needs = |level: &Level| match level.entry.stars {
            StarRule::Par { par } => Some([par, par.saturating_add(2)]),
            StarRule::Moves { three, two } => Some([three, two]),
            StarRule::Score { thresholds: [_, two, three] } => Some([three.try_into().ok()?, two.try_into().ok()?]),
            _ => None,
        };
        let title = self.content.levels().find_map(|level| match level.entry.stars {
            StarRule::Moves { .. } => Some("The most moves for stars"),
            StarRule::Score { .. } => Some("The least score for stars"),
            _ => None,
        });
        let Some(title) = title else { return html! {} };
        let lines = [0, 1].map(|tier| self.line(|level| Some(needs(level)?[tier])));
        html! {
            section.card {
                h3 { (title) }
                p.quiet { span.key.first { "three stars" } span.key.second { "two stars" } }
                (self.chart(title, lines.into()).draw())
            }
        }
    }

    pub(super) fn measures(&self) -> Markup {
        let proofs = self.content.levels().filter_map(|level| level.proof.as_ref());
        let names: BTreeSet<&String> = proofs.flat_map(|proof| proof.facts.measures.keys()).collect();
        html! {
            @for name in names.into_iter().take(MOST_MEASURES_DRAWN) {
                @let value = |level: &Level| level.proof.as_ref()?.facts.measures.get(name).copied();
                @let values = || self.content.levels().filter_map(value);
                section.card {
                    h3 { "Measure: " bdi { (name) } }
                    p.quiet { "From " (values().min().unwrap_or(0)) " to " (values().max().unwrap_or(0)) ", on " (counted(values().count(), "level")) "." }
                    (self.chart(name, vec![self.line(|level| value(level)?.try_into().ok())]).draw())
                }
            }
        }
    }

    /// The win rates that the plan's bot recorded, if it played.
    pub(super) fn plans_bot(&self) -> Option<Markup> {
        let record = |level: &Level| -> Option<BotRecord> { level.proof.as_ref()?.facts.bot };
        let skill = self.content.levels().find_map(record)?.skill;
        let intervals = self.content.levels().map(|level| record(level).map(|bot| (bot.low, bot.high))).collect();
        let rates = self.line(|level| Some(record(level)?.win_rate));
        Some(html! {
            section.card {
                h3 { "The bot's win rate" }
                p.quiet { "Per cent of the runs of a bot of skill " (skill) ", with its 95% interval. Players will differ." }
                (Chart { top: 100, intervals, ..self.chart("Per cent of the bot's runs won, by level", vec![rates]) }.draw())
            }
        })
    }

    pub(super) fn bots(&self, rates: Option<&WinRates>) -> Markup {
        html! {
            section.card {
                h3 { "Bots' win rates" }
                @if let Some(WinRates { runs, stride, wins }) = rates {
                    @let rate = |bot: usize| wins.iter().map(|level| Some(100 * (*level)?[bot] / runs)).collect::<Vec<_>>();
                    @let played = || wins.iter().flatten();
                    @let overall = |bot: usize| 100.0 * played().map(|level| f64::from(level[bot])).sum::<f64>() / (f64::from(*runs) * played().count() as f64);
                    p.quiet {
                        span.key.first { "witness " (format!("{:.0}%", overall(1))) }
                        span.key.second { "random " (format!("{:.0}%", overall(0))) }
                        (counted(*runs as usize, "run")) " a level, of up to " (PATIENCE) " times its line"
                        @if *stride > 1 { ", on one level in " (stride) } "."
                    }
                    (Chart { top: 100, ..self.chart("Per cent of runs won, by level", vec![rate(1), rate(0)]) }.draw())
                } @else {
                    p.quiet { "Bots need the game to list its moves, through start and expand." }
                }
            }
        }
    }
}

/// The dips and spikes among the levels that are not meant to be rests.
fn unplanned_dips(values: &[u32], rests: &[bool]) -> Vec<(usize, u32, Ordering)> {
    let indices: Vec<usize> = (0..values.len()).filter(|&index| rests.get(index) != Some(&true)).collect();
    let rising: Vec<u32> = indices.iter().map(|&index| values[index]).collect();
    dips(&rising).into_iter().map(|(at, usual, direction)| (indices[at], usual, direction)).collect()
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
