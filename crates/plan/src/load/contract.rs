//! Whether the contract makes sense, and whether the plans keep it.

use std::collections::BTreeMap;

use levelwright_engine::ENDLESS;

use super::Mistakes;
use crate::finding::{BareFinding, some_of};
use crate::formats::contract::{Contract, PackSizes};
use crate::input::Document;
use crate::{Finding, PlannedGame, Rule};

const MAX_GAMES: usize = 1000;

pub(super) fn validate(source: &Document, contract: &Contract) -> Vec<Finding> {
    let mut mistakes = Mistakes::new(source);
    if contract.games.is_empty() {
        mistakes.add("/games", "the contract lists no games", "add one to `games`");
    }
    if contract.games.len() > MAX_GAMES {
        mistakes.add("/games", format!("a project has at most {MAX_GAMES} games"), "split the project in two");
        return mistakes.found;
    }
    for (index, game) in contract.games.iter().enumerate() {
        let (id, at) = (&game.id, |key: &str| format!("/games/{index}/{key}"));
        mistakes.check_id(&at("id"), id, contract.games[..index].iter().map(|game| &game.id));
        let sizes_fit = match &game.levels_per_pack {
            PackSizes::Same(size) => (*size == 0) == (game.pack_count == 0),
            PackSizes::Each(sizes) => sizes.len() == game.pack_count as usize && !sizes.contains(&0),
        };
        if !sizes_fit {
            let message = format!("`levelsPerPack` of {id} does not fit its {} packs", game.pack_count);
            mistakes.add(
                &at("levelsPerPack"),
                message,
                "give one size above 0, a size for each pack, or 0 for no packs",
            );
        }
        if game.pack_count > 0 && game.star_rule.is_none() {
            mistakes.add(&at("starRule"), format!("{id} has packs but no `starRule`"), "add par, score or time");
        }
        if game.pack_count == 0 && !game.daily && !game.endless {
            mistakes.add(&at("id"), format!("{id} has no packs, daily or endless run"), "give it one, or take it out");
        }
    }
    mistakes.found
}

/// Where the plan of game `index` differs from the contract in `source`.
pub(super) fn compare(source: &Document, index: usize, game: &PlannedGame) -> Vec<Finding> {
    let mut mistakes = Mistakes::new(source);
    let (contract, plan, path) = (&game.contract, &game.schedule, &game.source.path);
    let at = |key: &str| format!("/games/{index}/{key}");
    let agree = format!("change the contract or {path} so that they agree");
    if contract.pack_count as usize != plan.packs.len() {
        let message =
            format!("the contract promises {} packs, and {path} has {}", contract.pack_count, plan.packs.len());
        mistakes.add(&at("packCount"), message, &agree);
    }
    for (index, pack) in plan.packs.iter().enumerate() {
        if let Some(size) = contract.pack_size(index)
            && size != pack.levels
        {
            let message =
                format!("the contract promises {size} levels in `{}`, and {path} has {}", pack.id, pack.levels);
            mistakes.add(&at("levelsPerPack"), message, &agree);
        }
    }
    // A game in another language takes any rule, and is not started just to be asked.
    if let Some((name, kind)) = game.engine_name().zip(contract.star_rule) {
        let kinds = game.engine.about().star_kinds;
        if !kinds.contains(&kind) {
            let message = format!("the engine `{name}` has no {kind} rule");
            mistakes.add(&at("starRule"), message, format!("use {}", some_of(kinds)));
        }
    }
    if contract.daily != plan.calendar.is_some() {
        let has = if contract.daily { "no" } else { "a" };
        let message = format!("`daily` is {}, but {path} has {has} `[daily]` table", contract.daily);
        mistakes.add_as(Rule::DailyMode, &at("daily"), message, &agree);
    }
    if !contract.endless && game.settings.tuning.rows.iter().any(|(from, _)| *from == ENDLESS) {
        let message = format!("`endless` is false, but {path} tunes difficulty 100, the endless run");
        mistakes.add_as(Rule::EndlessMode, &at("endless"), message, &agree);
    }
    mistakes.found
}

/// Which game has which salt.
#[derive(Default)]
pub(super) struct Salts(BTreeMap<u16, String>);

impl Salts {
    /// A finding if an earlier game has this game's salt.
    pub(super) fn claim(&mut self, game: &PlannedGame) -> Option<Finding> {
        let salt = game.schedule.daily_settings()?.salt;
        let other = self.0.insert(salt, game.id().to_owned())?;
        let message = format!("{} and {other} share the daily salt {salt:#06x}", game.id());
        let finding =
            BareFinding::new(Rule::DailySaltShared, message, "give one of them another `salt` under `[daily]`");
        Some(game.source.at("/daily/salt", finding))
    }
}
