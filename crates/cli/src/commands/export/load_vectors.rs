//! Vectors for loading: a tiny export, whole and damaged.

use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

const PACK: &str = "g/pack-1.json";

fn pack(id: &str, levels: Value) -> Value {
    json!({"id": id, "starsToUnlock": 0, "levels": levels})
}

fn levels() -> Value {
    json!([
        {
            "level": 1, "id": "a", "seed": u32::MAX, "difficulty": 0,
            "stars": {"kind": "par", "par": 3}, "board": {"rows": ["#.", "\\\""], "odds": 0.5},
        },
        {
            "level": 2, "id": "b", "seed": null, "difficulty": 99, "stars": {"kind": "moves", "three": 11, "two": 13},
            "title": "<b>Café</b> \"🎲\"", "author": "無名", "board": "ab/ba",
        },
    ])
}

fn day(date: &str) -> Value {
    let stars = json!({"kind": "score", "thresholds": [1, 2, 3]});
    json!({"date": date, "id": format!("of-{date}"), "seed": 7, "difficulty": 40, "stars": stars, "board": [1, null]})
}

/// Every file's text by its path. The pack has the format `pack_format`.
fn files(pack_format: u32) -> Value {
    let contents = [
        (PACK, json!({"format": pack_format, "pack": "one", "nameKey": "n1", "starsToUnlock": 0, "levels": levels()})),
        ("g/daily-2027.json", json!({"format": 1, "days": [day("2027-12-30"), day("2027-12-31")]})),
        ("g/daily-2028.json", json!({"format": 1, "days": [day("2028-01-01")]})),
        ("g/names/de.json", json!({})),
        ("g/names/en.json", json!({"n1": "One"})),
        ("g/names/pt.json", json!({"n1": "Um"})),
    ];
    let (mut files, mut sums) = (Map::new(), Map::new());
    for (path, content) in contents {
        let text = format!("{content}\n");
        let sum: String = Sha256::digest(&text).iter().map(|byte| format!("{byte:02x}")).collect();
        sums.insert(path.to_owned(), sum.into());
        files.insert(path.to_owned(), text.into());
    }
    let game = json!({
        "id": "g",
        "packs": [PACK],
        "daily": {
            "from": "2027-12-30", "until": "2028-01-01", "rollover": "utc",
            "years": {"2027": "g/daily-2027.json", "2028": "g/daily-2028.json"},
        },
        "names": {"de": "g/names/de.json", "en": "g/names/en.json", "pt": "g/names/pt.json"},
        "releases": [
            {"name": "1", "packs": [pack("one", json!(["a", "b"])), pack("two", json!(["c", "d", "e"]))]},
            {"name": "2", "edits": [[0, 1], pack("two", json!(["x", [3, 2]]))]},
            {"name": "3", "edits": [[1, 1]]},
        ],
    });
    files.insert("manifest.json".to_owned(), json!({"format": 1, "games": [game], "sha256": sums}).to_string().into());
    files.into()
}

fn edited(path: &str, from: &str, to: &str) -> Value {
    let mut files = files(1);
    files[path] = files[path].as_str().map(|text| text.replace(from, to)).into();
    files
}

/// Exports that load, and what they hold.
pub(super) fn exports() -> Vec<Value> {
    let (one, two) = (pack("one", json!(["a", "b"])), pack("two", json!(["x", "d", "e"])));
    let case = |about: &str, files: Value, in_finnish: &str| {
        json!({
            "about": about,
            "files": files,
            "game": "g",
            "packs": [one],
            "levels": levels(),
            "names": {"pt": ["Um"], "pt-BR": ["Um"], "pt_BR": ["Um"], "de": ["one"], "fi": [in_finnish]},
            "dailies": {
                "2027-12-29": null, "2027-12-31": day("2027-12-31"), "2028-01-01": day("2028-01-01"),
                "2028-01-02": day("2027-12-30"), "soon": null,
            },
            "releases": [
                {"name": "1", "packs": [one, pack("two", json!(["c", "d", "e"]))]},
                {"name": "2", "packs": [one, two]},
                {"name": "3", "packs": [two]},
            ],
        })
    };
    vec![
        case("as it was written", files(1), "One"),
        case("checked out on Windows", edited(PACK, "\n", "\r\n"), "One"),
        case("with no English", edited("manifest.json", r#""en":"#, r#""fr":"#), "one"),
    ]
}

/// Exports that do not load, with words of the error.
pub(super) fn bad_exports() -> Vec<Value> {
    [
        (edited(PACK, r#""par":3"#, r#""par":9"#), "g", "checksum"),
        (edited("manifest.json", r#""format":1"#, r#""format":2"#), "g", "format 2"),
        (files(2), "g", "format 2"),
        (files(1), "h", "no game"),
    ]
    .map(|(files, game, error)| json!({"files": files, "game": game, "error": error}))
    .into()
}
