//! One entry of a log: a checksum of the rest, the key and the answer as JSON, on one line.

use xxhash_rust::xxh3::xxh3_64;

pub(super) fn write(key: u128, json: &str) -> String {
    let entry = format!("{key:032x} {json}");
    format!("{:016x} {entry}\n", xxh3_64(entry.as_bytes()))
}

/// The key and the JSON; `None` for a line that is torn or damaged.
pub(super) fn read(line: &[u8]) -> Option<(u128, &str)> {
    let (checksum, entry) = str::from_utf8(line).ok()?.strip_suffix('\n')?.split_once(' ')?;
    if u64::from_str_radix(checksum, 16).ok()? != xxh3_64(entry.as_bytes()) {
        return None;
    }
    let (key, json) = entry.split_once(' ')?;
    Some((u128::from_str_radix(key, 16).ok()?, json))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_that_is_cut_or_changed_anywhere_is_no_entry() {
        let line = write(7, "[1, 2]").into_bytes();
        assert_eq!(read(&line), Some((7, "[1, 2]")));
        for at in 0..line.len() {
            let mut changed = line.clone();
            changed[at] ^= 1;
            assert_eq!((read(&line[..at]), read(&changed)), (None, None), "at byte {at}");
        }
    }
}
