//! Reads the keys that shape each pack and the calendar, and the plan's `[bot]`.

use std::collections::BTreeMap;

use levelwright_engine::StarKind;

use super::Mistakes;
use super::plan::Draft;
use crate::formats::plan::{Curve, PackPlan, ShapeKeys};
use crate::formats::shape::{PerStar, WinRate};
use crate::game::{BotSettings, Order, Shape, SortKey, Stars, Table};
use crate::input::same_word;
use crate::measures::Band;

const DEFAULT_BOT: BotSettings = BotSettings { skill: 50, runs: 100, max_moves: 1000 };
/// A rate that must meet a target gets up to four times its runs, and no more than this many unless the plan asks.
const RUNS_FOR_A_TARGET: u32 = 400;
const MOST_SLACK: u32 = 10_000;

pub(super) fn read(draft: &Draft, kind: StarKind, mistakes: &mut Mistakes) -> BTreeMap<Table, Shape> {
    let bot = read_bot(draft, mistakes);
    let mut tables = Vec::new();
    for (index, pack) in draft.file.packs.iter().enumerate() {
        tables.push((Table::Pack(index), pack.shape_keys(), Some(pack)));
    }
    if let Some(daily) = &draft.file.daily {
        tables.push((Table::Daily, daily.shape_keys(), None));
    }
    let mut shapes = BTreeMap::new();
    for (table, keys, pack) in tables {
        let mut reader = TableReader { table, keys: &keys, kind, mistakes };
        let (stars, order) = (reader.stars(), pack.and_then(|pack| reader.order(pack)));
        reader.check_win_rate(pack.map_or(7, PackPlan::size));
        reader.check_quality();
        let is_sorted_by_bot = order.as_ref().is_some_and(|order| order.by == SortKey::WinRate);
        let bot = if keys.win_rate.is_some() {
            Some(BotSettings { runs: bot.runs.max(RUNS_FOR_A_TARGET.min(bot.runs.saturating_mul(4))), ..bot })
        } else if draft.file.bot.is_some() || keys.star_rates.is_some() || is_sorted_by_bot {
            Some(bot)
        } else {
            None
        };
        let shape = Shape {
            stars,
            bot,
            win_rate: keys.win_rate.clone(),
            dial: keys.dial.clone(),
            measures: keys.measures.clone(),
            is_unique: keys.unique,
            is_minimal: keys.minimal,
            without: keys.without.to_vec(),
            order,
        };
        shapes.insert(table, shape);
    }
    shapes
}

fn read_bot(draft: &Draft, mistakes: &mut Mistakes) -> BotSettings {
    let Some(table) = &draft.file.bot else { return DEFAULT_BOT };
    let bot = BotSettings {
        skill: table.skill.unwrap_or(DEFAULT_BOT.skill),
        runs: table.runs.unwrap_or(DEFAULT_BOT.runs),
        max_moves: table.max_moves.unwrap_or(DEFAULT_BOT.max_moves),
    };
    for (key, value, least, most) in
        [("skill", bot.skill, 0, 100), ("runs", bot.runs, 1, 100_000), ("max_moves", bot.max_moves, 1, 100_000)]
    {
        if !(least..=most).contains(&value) {
            mistakes.add(&format!("/bot/{key}"), format!("`{key}` is {value}"), format!("give {least} to {most}"));
        }
    }
    bot
}

struct TableReader<'a, 'b> {
    table: Table,
    keys: &'a ShapeKeys<'a>,
    kind: StarKind,
    mistakes: &'a mut Mistakes<'b>,
}

impl TableReader<'_, '_> {
    fn refuse(&mut self, key: &str, message: impl Into<String>, fix: impl Into<String>) {
        self.mistakes.add(&format!("{}/{key}", self.table.pointer()), message, fix);
    }

    fn stars(&mut self) -> Stars {
        let (kind, of_the_game) = (self.kind, format!("the game's star rule is {}", self.kind));
        match (self.keys.slack, self.keys.star_rates, self.keys.stars) {
            (None, None, None) => Stars::AsFound,
            (Some(slack @ PerStar { three, two }), None, None) => {
                if kind != StarKind::Par {
                    self.refuse(
                        "slack",
                        format!("`slack` is over par, but {of_the_game}"),
                        "use `star_rates` or `stars`",
                    );
                } else if two < three || two > MOST_SLACK {
                    let fix = format!("give two stars at least as much slack as three, and at most {MOST_SLACK}");
                    self.refuse("slack", format!("`slack` gives three stars {three}% and two stars {two}%"), fix);
                }
                Stars::Slack(slack)
            }
            (None, Some(rates @ PerStar { three, two }), None) => {
                if kind == StarKind::Time {
                    self.refuse("star_rates", format!("a bot takes no time, but {of_the_game}"), "remove `star_rates`");
                } else if three == 0 || two < three || two > 100 {
                    let message = format!("`star_rates` gives three stars to {three}% of wins and two stars to {two}%");
                    self.refuse("star_rates", message, "give each from 1 to 100, with `two` at least `three`");
                }
                Stars::Rates(rates)
            }
            (None, None, Some(stars)) => {
                if stars.kind() != kind {
                    self.refuse("stars", format!("`stars` is {stars}, but {of_the_game}"), "correct or remove `stars`");
                } else if let Err(cause) = stars.validate() {
                    self.refuse("stars", cause, "correct the star rule");
                }
                Stars::Fixed(stars)
            }
            (slack, ..) => {
                let key = if slack.is_some() { "slack" } else { "star_rates" };
                self.refuse(key, "the stars are set in two ways", "keep one of `slack`, `star_rates` and `stars`");
                Stars::AsFound
            }
        }
    }

    fn order(&mut self, pack: &PackPlan) -> Option<Order> {
        let by = match pack.order.as_deref() {
            None if pack.rest_every.is_none() => return None,
            None if self.keys.win_rate.is_some() => SortKey::WinRate,
            None if self.kind == StarKind::Par => SortKey::Par,
            None => SortKey::Rating,
            Some(word) if same_word(word, "par") => SortKey::Par,
            Some(word) if same_word(word, "rating") => SortKey::Rating,
            Some(word) if same_word(word, "win_rate") => SortKey::WinRate,
            Some(name) => SortKey::Measure(name.to_owned()),
        };
        if let Some(every @ 0..2) = pack.rest_every {
            self.refuse("rest_every", format!("`rest_every` is {every}"), "give 2 or more");
        }
        if pack.bands().par.is_some() {
            self.refuse("par", "`par` lists the levels in order, and the pack is sorted too", "keep one of the two");
        }
        Some(Order { by, rest_every: pack.rest_every })
    }

    /// A list must have `count` items.
    fn check_win_rate(&mut self, count: u32) {
        let highest = match self.keys.win_rate {
            None => 0,
            Some(WinRate::Target(curve)) => curve.highest(),
            Some(WinRate::Band(band)) => band.min.max(band.max).unwrap_or(0),
        };
        match self.keys.win_rate {
            _ if highest > 100 => self.refuse("win_rate", format!("a win rate of {highest}%"), "give 0 to 100"),
            Some(WinRate::Target(Curve::Each(list))) if list.len() != count as usize => {
                let message = format!("`win_rate` lists {} values, and {count} are needed", list.len());
                self.refuse("win_rate", message, "give one for each level, or for each day of the week from Monday");
            }
            Some(WinRate::Band(band)) if band.min > band.max.or(Some(100)) => {
                self.refuse("win_rate", "the band is empty", "swap or correct its ends");
            }
            Some(_) | None => {}
        }
        let Some(dial) = self.keys.dial else { return };
        if self.keys.win_rate.is_none() {
            self.refuse("dial", "there is no win rate to turn the dial to", "add `win_rate`, or remove `dial`");
        }
        if !dial.at.starts_with('/') {
            let fix = format!("write `at = \"/{}\"`", dial.at.replace('.', "/"));
            self.refuse("dial/at", "`at` is a path into the board, which starts with `/`", fix);
        }
        if dial.min > dial.max {
            self.refuse("dial", format!("the dial runs from {} to {}", dial.min, dial.max), "swap or correct its ends");
        }
    }

    fn check_quality(&mut self) {
        for (name, band) in self.keys.measures {
            if let Band { min: Some(least), max: Some(most) } = band
                && least > most
            {
                let message = format!("the band from {least} to {most} is empty");
                self.refuse(&format!("measures/{name}"), message, "swap or correct its ends");
            }
        }
        if self.keys.minimal && self.kind != StarKind::Par {
            let message = format!("needless pieces are told by par, but the game's star rule is {}", self.kind);
            self.refuse("minimal", message, "remove `minimal`");
        }
    }
}
