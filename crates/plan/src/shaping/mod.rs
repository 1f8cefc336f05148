//! Measures a level, and holds it to the shape of its pack: its bands, its win rate and its stars.

mod bands;
mod bot;
mod dial;
mod gauge;
mod order;
mod stars;

pub(crate) use self::bands::{fits_line, fits_measures, fits_proofs, fits_whole, fits_win_rate, lacks_proof};
pub(crate) use self::bot::Sample;
pub(crate) use self::dial::turn;
pub(crate) use self::gauge::Gauge;
pub(crate) use self::order::arrange;
pub(crate) use self::stars::{shaped_stars, three_stars_fit};
