//! The published values of the level kit whose seeds ours agree with.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use levelwright_engine::{Bot, Engine, Limits, Play, Recipe, Rng, Search, StarRule, default_gates, seed};
use serde_json::{Value, json};

pub(super) fn run(corpus: &Path) -> Result<()> {
    let vectors: Value = serde_json::from_str(&fs::read_to_string(corpus.join("kit-vectors.json"))?)?;
    let levels = regenerate(&corpus.join("kit-lights-out"))?;
    let mut count = 0;
    for (section, lists) in vectors.as_object().context("the vectors are not an object")? {
        for (name, cases) in lists.as_object().into_iter().flatten() {
            let cases = cases.as_array().into_iter().flatten();
            for case in cases.flat_map(|case| case.as_array().map_or(std::slice::from_ref(case), Vec::as_slice)) {
                let ours =
                    reproduce(section, name, case, &levels).with_context(|| format!("{section}.{name}: {case}"))?;
                for (key, value) in ours.as_object().context("no values")? {
                    ensure!(case[key] == *value, "{section}.{name}: we give {key} {value} for {case}");
                }
                count += 1;
            }
        }
    }
    let published =
        vectors["lights_out"]["packs"].as_array().into_iter().flatten().filter_map(Value::as_array).flatten();
    ensure!(published.count() == levels.len(), "kit-lights-out makes {} levels", levels.len());
    println!("kit-vectors.json: all {count} cases reproduced");
    println!("kit-lights-out: regenerates the {} published entries", levels.len());
    Ok(())
}

/// Runs `generate` on a scratch copy of the project, and returns its levels.
fn regenerate(project: &Path) -> Result<Vec<Value>> {
    let scratch = tempfile::tempdir()?;
    for file in ["contracts/levels.json", "packs/lights-out/plan.toml"] {
        let copy = scratch.path().join(file);
        fs::create_dir_all(copy.parent().context("no folder")?)?;
        fs::write(copy, fs::read(project.join(file))?)?;
    }
    let output = crate::shell::levelwright("generate --root")?.arg(scratch.path()).output()?;
    ensure!(output.status.success(), "kit-lights-out: {}", String::from_utf8_lossy(&output.stderr));
    let mut levels = Vec::new();
    for pack in 1..=3 {
        let pack: Value =
            serde_json::from_slice(&fs::read(scratch.path().join(format!("packs/lights-out/pack-{pack}.json")))?)?;
        levels.extend(pack["levels"].as_array().into_iter().flatten().cloned());
    }
    Ok(levels)
}

/// Our own values for the outputs of one case.
fn reproduce(section: &str, name: &str, case: &Value, levels: &[Value]) -> Result<Value> {
    let n = |key: &str| number(&case[key]);
    let text = |key: &str| case[key].as_str().unwrap_or_default();
    let length = case["out"].as_array().map_or(0, Vec::len);
    let stream = |mut rng: Rng, draw: &dyn Fn(&mut Rng) -> u32| (0..length).map(|_| draw(&mut rng)).collect::<Vec<_>>();
    let out = match (section, name) {
        ("rng", "seeded_u32") => json!(stream(Rng::new(n("seed")), &Rng::next_u32)),
        ("rng", "raw_u32") => {
            json!(stream(Rng::from_words(serde_json::from_value(case["state"].clone())?), &Rng::next_u32))
        }
        ("rng", "next_int") => json!(stream(Rng::new(n("seed")), &|rng| rng.below(n("n")))),
        ("rng", "mix32") => json!(seed::mix(n("x"))),
        ("rng", "hash_u32") => json!(seed::pair(n("a"), n("b"))),
        ("rng", "draws") => return Ok(draws(n("seed"), text("items").chars().collect())),
        ("seeds", "hash_seed") => json!(seed::hash(text("text"))),
        ("seeds", "daily_seed") => json!(seed::daily(text("date"), n("salt") as u16, 0)),
        ("seeds", "default_salt") => json!(seed::default_salt(text("game"))),
        ("seeds", "candidate_seed") => json!(seed::level(text("game"), n("level"), n("attempt"))),
        ("stars", "cases") => {
            let rule: StarRule = serde_json::from_value(case["rule"].clone())?;
            json!(rule.stars(&serde_json::from_value::<Play>(case.clone())?))
        }
        ("stars", "gates") => json!(default_gates(&vec![n("levels_per_pack"); length])),
        ("lights_out", _) => return lights_out(name, case, levels),
        ("pig", "rolls") => json!(rolls(&json!({"turns": 1, "busts": 1, "seed": n("seed")}), length)?),
        ("pig", "thresholds") => json!(levelwright_games::pig_thresholds(n("target") as i32, n("witness") as i32)),
        ("pig", _) => return pig(name, case),
        _ => bail!("this kind of vector is not known"),
    };
    Ok(json!({"out": out}))
}

fn number(value: &Value) -> u32 {
    value.as_u64().unwrap_or_default() as u32
}

fn engine(name: &str) -> Result<std::sync::Arc<dyn Engine>> {
    levelwright_games::engine(name).context("no such engine")
}

/// With no knobs, an engine uses the published tuning.
fn create(name: &str, seed: u32, difficulty: u32) -> Result<Value> {
    Ok(engine(name)?.create(&Recipe::new(seed, difficulty as u8, &json!({})))?)
}

fn daily_seed(game: &str, case: &Value) -> u32 {
    seed::daily(case["date"].as_str().unwrap_or_default(), seed::default_salt(game), 0)
}

fn draws(seed: u32, items: Vec<char>) -> Value {
    let (mut shuffled, mut sampled) = (items.clone(), items.clone());
    Rng::new(seed).shuffle(&mut shuffled);
    let sample = String::from_iter(Rng::new(seed).sample(&mut sampled, 3));
    json!({"pick": Rng::new(seed).pick(&items), "shuffle": String::from_iter(shuffled), "sample3": sample})
}

fn lights_out(name: &str, case: &Value, levels: &[Value]) -> Result<Value> {
    let n = |key: &str| number(&case[key]);
    let level = || levels.iter().find(|level| level["level"] == case["level"]).context("no such level");
    let golden = |seed: u32, difficulty: u32, board: &Value| {
        let rows: Vec<&str> = board["rows"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
        format!("seed {seed} difficulty {difficulty} moves {}\n{}", board["maxMoves"], rows.join("\n"))
    };
    Ok(match name {
        "create" => create("lights-out", n("seed"), n("difficulty"))
            .map(|it| json!({"board": it["rows"], "max_moves": it["maxMoves"]}))?,
        "shape" => {
            let board = create("lights-out", 1, n("difficulty"))?;
            json!({"side": board["rows"].as_array().map(Vec::len), "presses": number(&board["maxMoves"]) / 3})
        }
        "solve" => {
            let is_lit = |cell: u32| case["lit"].as_array().is_some_and(|lit| lit.contains(&cell.into()));
            let row =
                |row: u32| (0..n("cols")).map(|col| if is_lit(row * n("cols") + col) { '#' } else { '.' }).collect();
            let board = json!({"rows": (0..n("rows")).map(row).collect::<Vec<String>>()});
            let cells = engine("lights-out")?.moves(&board, &[])?;
            let cell = |mv: &String| cells.iter().position(|cell| cell == mv);
            match engine("lights-out")?.finish(&board, &[], Limits::of_nodes(n("max_nodes")))? {
                Search::Solved(line) => json!({"kind": "solved", "line": line.iter().map(cell).collect::<Vec<_>>()}),
                Search::Unsolvable => json!({"kind": "unsolvable", "line": null}),
                Search::OutOfBudget => json!({"kind": "out of budget"}),
            }
        }
        "daily_goldens" => {
            let seed = daily_seed("lights-out", case);
            json!({"text": golden(seed, 40, &create("lights-out", seed, 40)?)})
        }
        "level_goldens" => {
            let it = level()?;
            json!({"text": format!("{}\n{}", golden(number(&it["seed"]), number(&it["difficulty"]), &it["board"]), it["stars"])})
        }
        "packs" => {
            level().map(|it| json!({"seed": it["seed"], "difficulty": it["difficulty"], "stars": it["stars"]}))?
        }
        _ => bail!("this kind of vector is not known"),
    })
}

/// The first faces of a board's dice, as the game shows them while it is played.
fn rolls(board: &Value, count: usize) -> Result<Vec<u32>> {
    let mut board = board.clone();
    (board["turns"], board["busts"]) = (99.into(), 99.into());
    let frames = engine("pig")?.frames(&board, &vec!["roll".to_owned(); count])?;
    frames[1..]
        .iter()
        .map(|frame| Ok(frame.split("rolled ").nth(1).context("no roll is shown")?[..1].parse()?))
        .collect()
}

fn pig(name: &str, case: &Value) -> Result<Value> {
    let engine = engine("pig")?;
    let bot = |board: &Value| {
        anyhow::Ok(engine.replay(board, &engine.playout(board, Bot::Witness, 0, 1000)?.unwrap_or_default())?)
    };
    let golden = |it: &Value, difficulty: u32| {
        let rolls = rolls(it, 8)?.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
        let (seed, target, turns, busts) = (&it["seed"], &it["target"], &it["turns"], &it["busts"]);
        anyhow::Ok(format!(
            "seed {seed} difficulty {difficulty} target {target} turns {turns} busts {busts}\nrolls {rolls}"
        ))
    };
    match name {
        "witness" => {
            let won = bot(&create("pig", number(&case["seed"]), number(&case["difficulty"]))?)?.won();
            Ok(json!({"kind": if won { "solved" } else { "lost" }}))
        }
        "daily_goldens" => Ok(json!({"text": golden(&create("pig", daily_seed("pig", case), 45)?, 45)?})),
        // The kit's own recipe: the first candidate that the bot wins in 12 moves or more, with uncapped thresholds.
        "level_goldens" => {
            let level = number(&case["level"]);
            let difficulty = 99 * (level - 1) / 39;
            for attempt in 0..50 {
                let board = create("pig", seed::level("pig", level, attempt), difficulty)?;
                let run = bot(&board)?;
                if run.won() && run.moves >= 12 {
                    let thresholds = levelwright_games::pig_thresholds(number(&board["target"]) as i32, run.score);
                    return Ok(
                        json!({"text": format!("{}\n{}", golden(&board, difficulty)?, json!(StarRule::Score { thresholds }))}),
                    );
                }
            }
            bail!("no candidate fits")
        }
        _ => bail!("this kind of vector is not known"),
    }
}
