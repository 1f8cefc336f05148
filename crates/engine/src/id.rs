//! Level ids.

use serde_json::Value;
use sha2::{Digest, Sha256};

/// The first 16 hex digits of the SHA-256 of a puzzle's identity, written by [`sorted_json`].
pub fn level_id(identity: &Value) -> String {
    Sha256::digest(sorted_json(identity))[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Compact JSON with the keys of every object sorted.
pub fn sorted_json(value: &Value) -> String {
    let mut sorted = value.clone();
    sorted.sort_all_objects();
    sorted.to_string()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn key_order_does_not_matter_at_any_depth() {
        assert_eq!(sorted_json(&json!({"b": [{"z": 1, "y": 2}], "a": "é"})), r#"{"a":"é","b":[{"y":2,"z":1}]}"#);
    }

    #[test]
    fn the_id_is_a_prefix_of_the_sha_256() {
        assert_eq!(level_id(&json!({})), "44136fa355b3678a");
    }
}
