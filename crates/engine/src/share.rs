//! Share codes: what a player sends when a level seems broken.

use std::fmt;
use std::str::FromStr;

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use crate::seed::hash;

const MAX_BYTES: usize = 100_000;
const COPY_AGAIN: &str = "ask the player to copy the whole code again";

/// A game, a level id and the player's moves, written `lw1.GAME.ID.MOVES.CHECK`.
///
/// `MOVES` is unpadded base64url of the moves, one to a line. `CHECK` is [`hash`] of all before it, in 8 hex digits.
///
/// ```
/// # use levelwright_engine::ShareCode;
/// let code = ShareCode::new("pig", "0123456789abcdef", ["roll", "hold"]);
/// assert!(code.to_string().starts_with("lw1.pig.0123456789abcdef."));
/// assert_eq!(code.to_string().parse(), Ok(code));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShareCode {
    /// The game's id.
    pub game: String,
    /// The level's id.
    pub level: String,
    /// The moves that stand, in order.
    pub moves: Vec<String>,
}

impl ShareCode {
    /// The code of these moves on a game's level.
    pub fn new(
        game: impl Into<String>,
        level: impl Into<String>,
        moves: impl IntoIterator<Item = impl ToString>,
    ) -> Self {
        Self { game: game.into(), level: level.into(), moves: moves.into_iter().map(|mv| mv.to_string()).collect() }
    }
}

impl fmt::Display for ShareCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let body = format!("lw1.{}.{}.{}", self.game, self.level, URL_SAFE_NO_PAD.encode(self.moves.join("\n")));
        write!(f, "{body}.{:08x}", hash(&body))
    }
}

impl FromStr for ShareCode {
    type Err = String;

    /// White space is ignored, since mail programs fold long codes.
    fn from_str(text: &str) -> Result<Self, String> {
        if text.len() > MAX_BYTES {
            return Err(format!("a share code has at most {MAX_BYTES} characters; {COPY_AGAIN}"));
        }
        let joined: String = text.split_whitespace().collect();
        let code = joined.trim_matches(|c: char| !c.is_ascii_alphanumeric());
        let parts: Vec<&str> = code.split('.').collect();
        match parts[0].to_ascii_lowercase().strip_prefix("lw").and_then(|version| version.parse::<u32>().ok()) {
            Some(1) => {}
            Some(version) => {
                return Err(format!("the code has format {version}, and only format 1 is known; upgrade Levelwright"));
            }
            None => return Err(format!("a share code starts with `lw1.`; {COPY_AGAIN}")),
        }
        let damaged = || format!("the code was cut short or changed on its way; {COPY_AGAIN}");
        let [_, game, level, moves, check] = parts[..] else { return Err(damaged()) };
        if u32::from_str_radix(check, 16) != Ok(hash(&format!("lw1.{game}.{level}.{moves}"))) {
            return Err(damaged());
        }
        let moves = URL_SAFE_NO_PAD.decode(moves).ok().and_then(|bytes| String::from_utf8(bytes).ok());
        let moves = moves.ok_or_else(damaged)?.lines().map(str::to_owned).collect();
        Ok(Self { game: game.to_owned(), level: level.to_owned(), moves })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code(moves: &[&str]) -> ShareCode {
        ShareCode::new("pig", "0123456789abcdef", moves)
    }

    #[test]
    fn a_code_reads_back() {
        for moves in [&[][..], &["roll"], &["r1c2=4", "é ▲", "a.b"]] {
            assert_eq!(code(moves).to_string().parse(), Ok(code(moves)));
        }
    }

    #[test]
    fn quotes_folds_and_a_capital_do_no_harm() {
        let text = code(&["roll", "hold"]).to_string();
        assert_eq!(format!(" \"L{}\r\n{}\".", &text[1..20], &text[20..]).parse(), Ok(code(&["roll", "hold"])));
    }

    #[test]
    fn every_truncation_is_refused() {
        let text = code(&["roll", "hold"]).to_string();
        assert!((0..text.len()).all(|end| text[..end].parse::<ShareCode>().is_err()));
        assert!("lw2.a.b.c.d".parse::<ShareCode>().unwrap_err().contains("format 2"));
    }
}
