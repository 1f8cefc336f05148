//! Decodes lz-string's base64 form. The `lz-str` crate writes it, but its decoder has no limit, and a short payload can
//! expand quadratically.

use std::ops::Range;

use crate::MAX_PUZZLE_BYTES;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Damaged,
    TooLarge,
}

struct Bits<'a> {
    text: &'a [u8],
    position: usize,
}

impl Bits<'_> {
    /// Characters give their highest bit first; numbers take their lowest bit first.
    fn take(&mut self, width: u32) -> Result<usize, Fault> {
        let mut number = 0;
        for place in 0..width {
            let six = match *self.text.get(self.position / 6).ok_or(Fault::Damaged)? {
                letter @ b'A'..=b'Z' => letter - b'A',
                letter @ b'a'..=b'z' => letter - b'a' + 26,
                figure @ b'0'..=b'9' => figure - b'0' + 52,
                b'+' => 62,
                b'/' | b'-' => 63,
                _ => return Err(Fault::Damaged),
            };
            number |= usize::from(six >> (5 - self.position % 6) & 1) << place;
            self.position += 1;
        }
        Ok(number)
    }
}

/// Decodes to UTF-16 units, as far as it can.
pub(crate) fn decode(payload: &str, output: &mut Vec<u16>) -> Result<(), Fault> {
    output.clear();
    let mut bits = Bits { text: payload.as_bytes(), position: 0 };
    // Every phrase is a stretch of the output. The first three codes are commands.
    let mut phrases: Vec<Range<usize>> = vec![0..0; 3];
    let mut previous: Option<Range<usize>> = None;
    loop {
        let start = output.len();
        match (bits.take(phrases.len().ilog2() + 1)?, &previous) {
            (2, _) => return Ok(()),
            (wide @ (0 | 1), _) => {
                output.push(bits.take(8 << wide)? as u16);
                phrases.push(start..start + 1);
            }
            (code, _) if code < phrases.len() => output.extend_from_within(phrases[code].clone()),
            (code, Some(previous)) if code == phrases.len() => {
                output.extend_from_within(previous.clone());
                output.push(output[start]);
            }
            _ => return Err(Fault::Damaged),
        }
        if output.len() > MAX_PUZZLE_BYTES {
            return Err(Fault::TooLarge);
        }
        phrases.extend(previous.map(|previous| previous.start..previous.end + 1));
        previous = Some(start..output.len());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(payload: &str) -> Result<String, Fault> {
        let mut units = Vec::new();
        decode(payload, &mut units).map(|()| String::from_utf16_lossy(&units))
    }

    #[test]
    fn decodes_known_payloads() {
        for (payload, plain) in [("N4IgHiBcDMC+Q===", "{\"x\":3}"), ("IY5A", "aaaa"), ("JeGoIg==", "é€")] {
            assert_eq!(text(payload).as_deref(), Ok(plain));
        }
        assert_eq!(text("N4IgHiBc"), Err(Fault::Damaged));
    }

    #[test]
    fn stops_at_the_limit() {
        assert_eq!(text(&lz_str::compress_to_base64(&"a".repeat(MAX_PUZZLE_BYTES + 1))), Err(Fault::TooLarge));
    }
}
