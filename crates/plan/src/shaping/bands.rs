//! Whether what is known of a level lies within its slot's bands.

use levelwright_engine::{Proof, StarRule};

use super::gauge::no_bot;
use crate::finding::some_of;
use crate::game::{SearchSettings, Slot};
use crate::rejection::{Seen, Unfit};
use crate::search::is_proved;
use crate::{BotRecord, PlannedGame, Rejection, StoredProof};

/// The measures that we work out by a search, and so may not know.
const SEARCHED_MEASURES: [&str; 2] = ["lines", "traps"];

/// Whether the plan's `require` is not met.
pub(crate) fn lacks_proof(game: &PlannedGame, proof: &Proof) -> bool {
    game.settings.search.as_ref().is_some_and(SearchSettings::needs_proof) && !is_proved(proof)
}

/// Every band. `measured` is what has been added to the prover's `proof`.
pub(crate) fn fits_whole(game: &PlannedGame, slot: &Slot, proof: &Proof, measured: &StoredProof) -> Result<(), Unfit> {
    fits_win_rate(slot, measured.facts.bot.as_ref())?;
    fits_line(game, slot, proof, measured)?;
    fits_measures(slot, measured)?;
    fits_proofs(slot, measured)
}

pub(crate) fn fits_win_rate(slot: &Slot, record: Option<&BotRecord>) -> Result<(), Unfit> {
    let Some(wanted) = slot.wanted_rate() else { return Ok(()) };
    let rate = record.ok_or_else(no_bot)?.win_rate;
    if wanted.accepted.contains(&rate) {
        return Ok(());
    }
    Err(Unfit::seen(Rejection::WinRate, Seen::of("win_rate", "the bot's win rate was", rate.into(), rate.into())))
}

/// The bands that cost nothing to test once there is a line.
pub(crate) fn fits_line(game: &PlannedGame, slot: &Slot, proof: &Proof, measured: &StoredProof) -> Result<(), Unfit> {
    if lacks_proof(game, proof) {
        return Err(Rejection::NotProved.into());
    }
    let (bands, listed) = (slot.bands, slot.listed_par());
    if let StarRule::Par { par } = proof.stars {
        within("min_par", "par was", par.into(), bands.min_par, None)?;
        within("max_par", "par was", par.into(), None, bands.max_par)?;
        within("par", "par was", par.into(), listed, listed)?;
    } else if bands.min_par.or(bands.max_par).or(listed).is_some() {
        return Err(Rejection::NoPar.into());
    }
    if let Some(band) = bands.rating {
        let rating = measured.rating().ok_or(Rejection::NoRating)?;
        within("rating", "the rating was", rating, band.min.map(u32::from), band.max.map(u32::from))?;
    }
    within("min_moves", "the shortest win took", proof.fewest_moves.into(), bands.min_moves, None)?;
    for (name, band) in &slot.shape.measures {
        if let Some(&value) = measured.facts.measures.get(name)
            && !band.contains(value)
        {
            return Err(outside(name, value));
        }
    }
    Ok(())
}

/// Every measure that the slot bands or sorts by must be known.
pub(crate) fn fits_measures(slot: &Slot, measured: &StoredProof) -> Result<(), Unfit> {
    let measures = &measured.facts.measures;
    for name in slot.shape.measure_names() {
        let value = if name == "rating" { measured.rating() } else { measures.get(name).copied() };
        match (value, slot.shape.measures.get(name)) {
            (Some(value), Some(band)) if !band.contains(value) => return Err(outside(name, value)),
            (Some(_), _) => {}
            (None, _) if SEARCHED_MEASURES.contains(&name) => return Err(Rejection::Undecided(name.to_owned()).into()),
            (None, _) => {
                let known = measures.keys().map(String::as_str).chain(SEARCHED_MEASURES);
                let known = some_of(known.map(|name| format!("`{name}`")));
                return Err(Rejection::Lacks(format!("with no measure `{name}` (there are {known})")).into());
            }
        }
    }
    Ok(())
}

pub(crate) fn fits_proofs(slot: &Slot, measured: &StoredProof) -> Result<(), Unfit> {
    let demands = [
        ("unique", slot.shape.is_unique, measured.claims.unique, Rejection::NotUnique),
        ("minimal", slot.shape.is_minimal, measured.facts.minimal, Rejection::NotMinimal),
    ];
    for (key, is_wanted, holds, failure) in demands {
        match (is_wanted, holds) {
            (false, _) | (true, Some(true)) => {}
            (true, Some(false)) => return Err(failure.into()),
            (true, None) => return Err(Rejection::Undecided(key.to_owned()).into()),
        }
    }
    Ok(())
}

fn outside(name: &str, value: i64) -> Unfit {
    Unfit::seen(Rejection::OutsideMeasures, Seen::of(&format!("measures.{name}"), "the value was", value, value))
}

pub(super) fn within(
    key: &str,
    what: &'static str,
    value: i64,
    least: Option<u32>,
    most: Option<u32>,
) -> Result<(), Unfit> {
    let reason = if least.is_some_and(|least| value < least.into()) {
        Rejection::TooEasy
    } else if most.is_some_and(|most| value > most.into()) {
        Rejection::TooHard
    } else {
        return Ok(());
    };
    Err(Unfit::seen(reason, Seen::of(key, what, value, value)))
}
