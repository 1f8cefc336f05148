//! Gates and unlocking. Progress is keyed by id, never by position, and nothing is ever taken back.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

/// The gate of each pack: half of all the stars in the packs before it, rounded down.
///
/// ```
/// assert_eq!(levelwright_engine::default_gates(&[30, 30, 30]), [0, 45, 90]);
/// ```
pub fn default_gates(pack_sizes: &[u32]) -> Vec<u32> {
    let mut levels_before = 0u32;
    let gate = |size: &u32| {
        let gate = levels_before.saturating_mul(3) / 2;
        levels_before = levels_before.saturating_add(*size);
        gate
    };
    pack_sizes.iter().map(gate).collect()
}

/// What unlocking needs to know of a pack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Pack {
    /// The pack's id.
    pub id: String,
    /// Its gate.
    pub stars_to_unlock: u32,
    /// Its level ids, in order.
    pub levels: Vec<String>,
}

impl Pack {
    /// A pack with this gate and these level ids.
    pub fn new(
        id: impl Into<String>,
        stars_to_unlock: u32,
        levels: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        Self { id: id.into(), stars_to_unlock, levels: levels.into_iter().map(Into::into).collect() }
    }
}

/// One player's progress in one game. As JSON it is the save that the TypeScript loader keeps.
///
/// ```
/// # use levelwright_engine::{Pack, Progress};
/// let packs = [Pack::new("warm-up", 0, ["a", "b"]), Pack::new("harder", 3, ["c"])];
/// let mut progress = Progress::default();
/// progress.record(&packs, "a", 2);
/// assert!(progress.is_level_open(&packs[0], 1));
/// assert_eq!(progress.stars_missing(&packs[1]), 1);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    format: Format,
    /// Best stars by level id, retired levels included.
    stars: BTreeMap<String, u8>,
    /// Best stars by `date/id`. They do not count towards gates.
    dailies: BTreeMap<String, u8>,
    open_packs: BTreeSet<String>,
    open_levels: BTreeSet<String>,
}

/// The fields of a save, read with no further check.
#[derive(Deserialize)]
#[serde(remote = "Progress", rename_all = "camelCase")]
struct Unchecked {
    #[serde(default)]
    format: Format,
    #[serde(default)]
    stars: BTreeMap<String, u8>,
    #[serde(default)]
    dailies: BTreeMap<String, u8>,
    #[serde(default)]
    open_packs: BTreeSet<String>,
    #[serde(default)]
    open_levels: BTreeSet<String>,
}

/// Refuses what is no save, which would otherwise read as an empty one and then be written over.
impl<'de> Deserialize<'de> for Progress {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // A binary format may have no keys to look at.
        if !deserializer.is_human_readable() {
            return Unchecked::deserialize(deserializer);
        }
        let save = serde_json::Map::deserialize(deserializer)?;
        let is_ours = save.contains_key("format") && save.contains_key("stars");
        let known = ["format", "stars", "dailies", "openPacks", "openLevels"];
        let stray = save.keys().find(|key| !is_ours && !known.contains(&key.as_str())).cloned();
        let progress = Unchecked::deserialize(Value::Object(save)).map_err(D::Error::custom)?;
        if let Some(key) = stray {
            return Err(D::Error::custom(format!("this is not a save: it has the key `{key}`")));
        }
        match progress.stars.iter().chain(&progress.dailies).find(|(_, stars)| **stars > 3) {
            Some((key, stars)) => {
                Err(D::Error::custom(format!("the save gives {key} {stars} stars, and 3 is the most")))
            }
            None => Ok(progress),
        }
    }
}

impl Progress {
    /// The best result on a level; 0 if it was never won.
    pub fn stars(&self, level: &str) -> u8 {
        self.stars.get(level).copied().unwrap_or(0)
    }

    /// The best result on a daily.
    pub fn daily_stars(&self, date: &str, level: &str) -> u8 {
        self.dailies.get(&format!("{date}/{level}")).copied().unwrap_or(0)
    }

    /// All the stars that count towards gates.
    pub fn total_stars(&self) -> u32 {
        self.stars.values().map(|&stars| u32::from(stars)).sum()
    }

    /// How many more stars open the pack; 0 when it is open.
    pub fn stars_missing(&self, pack: &Pack) -> u32 {
        if self.open_packs.contains(&pack.id) { 0 } else { pack.stars_to_unlock.saturating_sub(self.total_stars()) }
    }

    /// Whether the pack can be entered.
    pub fn is_pack_open(&self, pack: &Pack) -> bool {
        self.stars_missing(pack) == 0
    }

    /// Whether the level at `index` of the pack can be played.
    pub fn is_level_open(&self, pack: &Pack, index: usize) -> bool {
        let Some(level) = pack.levels.get(index) else { return false };
        let was_open = self.open_levels.contains(level) || self.stars(level) > 0;
        was_open || ((index == 0 || self.stars(&pack.levels[index - 1]) > 0) && self.is_pack_open(pack))
    }

    /// Keeps a level's result if it is the best so far, and remembers what that opens.
    pub fn record(&mut self, packs: &[Pack], level: &str, stars: u8) {
        keep_better(&mut self.stars, level, stars);
        self.remember_open(packs);
    }

    /// Keeps a daily's result if it is the best so far.
    pub fn record_daily(&mut self, date: &str, level: &str, stars: u8) {
        keep_better(&mut self.dailies, &format!("{date}/{level}"), stars);
    }

    /// Notes what is open among `packs`, so that no later release closes it. Call it on loading a save too.
    pub fn remember_open(&mut self, packs: &[Pack]) {
        for pack in packs {
            if self.is_pack_open(pack) {
                self.open_packs.insert(pack.id.clone());
                for (index, level) in pack.levels.iter().enumerate() {
                    if self.is_level_open(pack, index) {
                        self.open_levels.insert(level.clone());
                    }
                }
            }
        }
    }

    /// Takes the better of each result, and everything that either has open.
    pub fn merge(&mut self, other: &Self) {
        other.stars.iter().for_each(|(level, &stars)| keep_better(&mut self.stars, level, stars));
        other.dailies.iter().for_each(|(day, &stars)| keep_better(&mut self.dailies, day, stars));
        self.open_packs.extend(other.open_packs.iter().cloned());
        self.open_levels.extend(other.open_levels.iter().cloned());
    }
}

fn keep_better(results: &mut BTreeMap<String, u8>, key: &str, stars: u8) {
    if stars > results.get(key).copied().unwrap_or(0) {
        results.insert(key.to_owned(), stars.min(3));
    }
}

/// Reads only as 1, so a newer save is refused rather than misread.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
struct Format;

impl TryFrom<u32> for Format {
    type Error = String;

    fn try_from(format: u32) -> Result<Self, String> {
        if format == 1 {
            Ok(Self)
        } else {
            Err(format!("this save has format {format}, and only format 1 is known; upgrade the game"))
        }
    }
}

impl From<Format> for u32 {
    fn from(_: Format) -> u32 {
        1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pack(id: &str, gate: u32, levels: &str) -> Pack {
        Pack::new(id, gate, levels.chars())
    }

    #[test]
    fn gates_round_down_and_follow_uneven_packs() {
        assert_eq!(default_gates(&[3, 4, 1]), [0, 4, 10]);
    }

    #[test]
    fn a_level_opens_after_the_one_before_in_an_open_pack() {
        let packs = [pack("one", 0, "abc"), pack("two", 4, "de")];
        let mut progress = Progress::default();
        assert_eq!([0, 1, 9].map(|index| progress.is_level_open(&packs[0], index)), [true, false, false]);
        progress.record(&packs, "a", 3);
        progress.record(&packs, "b", 0);
        assert_eq!([1, 2].map(|index| progress.is_level_open(&packs[0], index)), [true, false]);
        assert_eq!((progress.stars_missing(&packs[1]), progress.is_level_open(&packs[1], 0)), (1, false));
        progress.record(&packs, "b", 1);
        assert!(progress.is_level_open(&packs[1], 0));
    }

    #[test]
    fn an_update_takes_nothing_back() {
        let before = [pack("one", 0, "abc"), pack("two", 4, "de")];
        let mut progress = Progress::default();
        progress.record(&before, "a", 3);
        progress.record(&before, "b", 2);
        progress.record(&before, "a", 1);
        let after = [pack("one", 0, "xbyc"), pack("two", 12, "de")];
        assert_eq!((progress.total_stars(), progress.stars("x")), (5, 0));
        assert!(progress.is_pack_open(&after[1]));
        assert!((0..4).all(|index| progress.is_level_open(&after[0], index)));
    }

    #[test]
    fn merging_keeps_the_better_result_and_dailies_open_no_gate() {
        let (mut phone, mut tablet) = (Progress::default(), Progress::default());
        phone.record(&[], "a", 1);
        phone.record(&[], "b", 3);
        tablet.record(&[], "a", 2);
        tablet.record_daily("2027-01-01", "z", 3);
        phone.merge(&tablet);
        assert_eq!((phone.total_stars(), phone.daily_stars("2027-01-01", "z")), (5, 3));
    }

    #[test]
    fn a_malformed_save_is_refused_and_a_games_own_keys_are_not() {
        for save in
            [r#"{"stars":[3,2]}"#, r#"{"levels":{"1":3}}"#, r#"{"stars":{"a":9}}"#, r#"{"openPacks":"a"}"#, "[]"]
        {
            assert!(serde_json::from_str::<Progress>(save).is_err(), "{save}");
        }
        let save = r#"{"format":1,"stars":{"a":2},"coins":5}"#;
        assert_eq!(serde_json::from_str::<Progress>(save).unwrap().total_stars(), 2);
    }

    #[test]
    fn a_newer_save_is_refused() {
        assert!(serde_json::from_str::<Progress>(r#"{"format":2}"#).unwrap_err().to_string().contains("format 2"));
        assert_eq!(serde_json::from_str::<Progress>(r#"{"stars":{"a":2}}"#).unwrap().stars("a"), 2);
    }
}
