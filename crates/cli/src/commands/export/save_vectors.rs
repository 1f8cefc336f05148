//! Vectors for what a loader must refuse, and for saves that are odd but sound.

use serde_json::{Value, json};

/// Each is the text of a save, and the save that a loader writes after reading it.
pub(super) fn saves() -> Vec<Value> {
    let save = |stars: Value, open_levels: Value| json!({"format": 1, "stars": stars, "dailies": {}, "openPacks": [], "openLevels": open_levels});
    [
        ("{}", save(json!({}), json!([]))),
        (r#"{"stars":{"a":2,"b":0}}"#, save(json!({"a": 2}), json!([]))),
        (r#"{"format":1.0,"stars":{"a":3.0,"b":1e0}}"#, save(json!({"a": 3, "b": 1}), json!([]))),
        (r#"{"format":1,"stars":{"a":1},"coins":[true,{"b":null},-0.5]}"#, save(json!({"a": 1}), json!([]))),
        ("\r\n{ \"openLevels\" :\t[ \"b\" , \"B\", \"a\", \"b\" ] }\r\n", save(json!({}), json!(["B", "a", "b"]))),
        (
            r#"{"stars":{"__proto__":1,"\"\\\/\n\u00e9\ud83c\udfb2":2}}"#,
            save(json!({"__proto__": 1, "\"\\/\né🎲": 2}), json!([])),
        ),
    ]
    .map(|(text, save)| json!({"text": text, "save": save}))
    .into()
}

/// Texts that are no save. A merge must take nothing from them, not even the sound stars of `a`.
pub(super) fn bad_saves() -> Vec<Value> {
    let texts = [
        "",
        "null",
        "[]",
        r#""{}""#,
        r#"{"stars":{"a":3}"#,
        r#"{"stars":{"a":3},"openPacks":["on"#,
        r#"{"stars":{"a":3}}{}"#,
        r#"{"stars":{"a":3,}}"#,
        r#"{"stars":{"a":03}}"#,
        r#"{"stars":{"a":3,"\u12":1}}"#,
        r#"{"levels":{"a":3}}"#,
        r#"{"stars":{"a":3},"coins":5}"#,
        r#"{"format":2,"stars":{"a":3}}"#,
        r#"{"format":"1","stars":{"a":3}}"#,
        r#"{"stars":[3,2,1]}"#,
        r#"{"stars":7}"#,
        r#"{"stars":null}"#,
    ];
    let stars =
        ["4", "-1", "1.5", "4294967297", r#""3""#, "true", "null"].map(|it| format!(r#""dailies":{{"b":{it}}}"#));
    let members = [r#""dailies":null"#, r#""openPacks":"abc""#, r#""openPacks":null"#, r#""openLevels":["b",1]"#];
    let beside_sound_stars =
        stars.iter().map(String::as_str).chain(members).map(|it| format!(r#"{{"stars":{{"a":3}},{it}}}"#));
    texts.map(String::from).into_iter().chain(beside_sound_stars).map(|text| json!({ "text": text })).collect()
}

/// Wins that cannot be given stars, with a word of the error.
pub(super) fn bad_plays() -> Vec<Value> {
    let (par, time) = (json!({"kind": "par", "par": 5}), json!({"kind": "time", "seconds": 60}));
    [
        (par.clone(), json!({"won": true, "score": 5}), "moves"),
        (par, json!({"won": true, "moves": -1}), "moves"),
        (json!({"kind": "moves", "three": 5, "two": 7}), json!({"won": true}), "moves"),
        (json!({"kind": "score", "thresholds": [-3, -2, -1]}), json!({"won": true, "moves": 4}), "score"),
        (time.clone(), json!({"won": true, "hints": 0}), "seconds"),
        (time, json!({"won": true, "seconds": 5, "hints": -1}), "hints"),
        (json!({"kind": "newer"}), json!({"won": true, "moves": 4}), "newer"),
    ]
    .map(|(rule, play, error)| json!({"rule": rule, "play": play, "error": error}))
    .into()
}

/// Old saves that list stars by level number. `save` is null where the list is refused.
pub(super) fn by_number() -> Vec<Value> {
    let packs = json!([
        {"id": "one", "starsToUnlock": 0, "levels": ["a", "b"]},
        {"id": "two", "starsToUnlock": 4, "levels": ["c"]},
    ]);
    let save = |stars: Value, open_packs: &[&str], open_levels: &[&str]| json!({"format": 1, "stars": stars, "dailies": {}, "openPacks": open_packs, "openLevels": open_levels});
    [
        (json!([2]), save(json!({"a": 2}), &["one"], &["a", "b"])),
        (json!([3, 1, 0, 2]), save(json!({"a": 3, "b": 1}), &["one", "two"], &["a", "b", "c"])),
        (json!([3, 7]), Value::Null),
    ]
    .map(|(stars, save)| json!({"packs": packs, "stars": stars, "save": save}))
    .into()
}
