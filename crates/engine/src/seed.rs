//! Seeds for levels and dailies. These formulas are stored in every pack, so they never change.

pub(crate) const GOLDEN: u32 = 0x9E37_79B9;
const FNV_OFFSET: u32 = 0x811C_9DC5;

/// Scrambles one word.
#[doc(hidden)]
pub fn mix(mut x: u32) -> u32 {
    x = (x ^ (x >> 16)).wrapping_mul(0x85EB_CA6B);
    x = (x ^ (x >> 13)).wrapping_mul(0xC2B2_AE35);
    x ^ (x >> 16)
}

/// Derives a seed from two words, such as a seed and a retry number.
pub fn pair(p: u32, q: u32) -> u32 {
    mix(p ^ q.wrapping_mul(GOLDEN))
}

/// FNV-1a over UTF-16 units, so that JavaScript ports agree on any text.
pub fn hash(text: &str) -> u32 {
    fnv(text, FNV_OFFSET)
}

/// The seed of a level's candidate. Levels count from 1 across packs, attempts from 0.
pub fn level(game: &str, level: u32, attempt: u32) -> u32 {
    hash(&format!("{game}:level:{level}:{attempt}"))
}

/// The seed of a daily's candidate, for a date written `YYYY-MM-DD`.
pub fn daily(date: &str, salt: u16, attempt: u32) -> u32 {
    let first = fnv(date, FNV_OFFSET ^ u32::from(salt));
    if attempt == 0 { first } else { pair(first, attempt) }
}

/// The salt of a game whose plan states none.
#[doc(hidden)]
pub fn default_salt(game: &str) -> u16 {
    let h = hash(game);
    (h ^ (h >> 16)) as u16
}

fn fnv(text: &str, start: u32) -> u32 {
    text.encode_utf16().fold(start, |h, unit| (h ^ u32::from(unit)).wrapping_mul(0x0100_0193))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seeds_are_pinned() {
        assert_eq!(mix(1), 1_364_076_727);
        assert_eq!(pair(7, 3), 2_535_364_964);
        assert_eq!(level("walk", 1, 0), 1_752_753_323);
        assert_eq!(daily("2026-09-26", 17, 0), 2_599_028_541);
        assert_eq!(daily("2026-09-26", 17, 2), pair(2_599_028_541, 2));
        assert_eq!(default_salt("pig"), 37_839);
    }

    #[test]
    fn text_is_hashed_by_utf16_unit() {
        let by_hand = [0xD83C, 0xDFB2].iter().fold(FNV_OFFSET, |h, unit| (h ^ unit).wrapping_mul(0x0100_0193));
        assert_eq!(hash("🎲"), by_hand);
    }
}
