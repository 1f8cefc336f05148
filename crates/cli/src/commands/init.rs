//! `init`.

use std::path::{Path, PathBuf};

use clap::Args;
use jiff::ToSpan;
use levelwright_engine::StarKind;
use levelwright_kits::{File, STARTERS, Starter};
use levelwright_plan::{CONTRACT, Files, Keeping, Rollover, Write};
use serde_json::json;

use super::generate;
use crate::context::Context;
use crate::failure::Failure;
use crate::folder::{Access, Folder};
use crate::global::Global;
use crate::terminal::say;
use crate::transaction;

const LEVELS_PER_PACK: u32 = 5;
const PACK_NAMES: [&str; 2] = ["First steps", "Further on"];

#[derive(Args)]
pub(crate) struct Options {
    /// Where to start it [default: here]
    dir: Option<PathBuf>,
    /// A registered engine; or python, javascript, csharp or dart, for a game of your own in that language
    #[arg(long, value_name = "ID")]
    engine: Option<String>,
    /// The game's id [default: the starter's own]
    #[arg(long, value_name = "GAME", value_parser = game_id)]
    name: Option<String>,
}

fn game_id(text: &str) -> Result<String, &'static str> {
    if (1..=64).contains(&text.len())
        && !text.starts_with('-')
        && text.chars().all(|it| matches!(it, 'a'..='z' | '0'..='9' | '-' | '_'))
    {
        return Ok(text.to_owned());
    }
    Err("use 1 to 64 lower-case letters, digits, `-` and `_`, such as my-game")
}

struct Template {
    game: String,
    /// The plan down to its `[daily]` table.
    plan: String,
    rules: &'static [File],
    stars: StarKind,
}

pub(crate) fn run(options: &Options, context: &Context) -> Result<(), Failure> {
    let root = options.dir.clone().or(context.global.root.clone()).unwrap_or_else(|| ".".into());
    let mut template = choose(options.engine.as_deref(), context)?;
    if let Some(name) = &options.name {
        template.game.clone_from(name);
    }
    let mut files = project_files(&template, context);
    if let Some(path) = in_the_way(&root, &template.game, &files) {
        return Err(Failure::job(format!(
            "{} is already there, and is left alone; start in another folder, or go on here with `generate` and `accept`",
            path.display()
        )));
    }
    if !root.join(".gitignore").exists() {
        files.push(Write::new(".gitignore", "*.snap.new\n.levelwright/\n"));
    }
    transaction::apply(&root, &files.into())?;
    let plan = root.join(format!("packs/{}/plan.toml", template.game));
    say(format_args!("Started a project with the plan {}", plan.display()));
    let context = Context::new(
        Global { root: Some(root), games: Vec::new(), ..context.global.clone() },
        context.engines.clone(),
        context.read_levels,
    );
    let opened = context.open_cached(Access::Write)?.readable()?;
    let update = generate::write(&opened, Keeping::Committed, &context)?;
    opened.apply(&opened.project.accept_goldens())?;
    generate::summarise(&opened, &update);
    say("Next: edit the plan, then run `generate`, `review`, `accept` and `check`.");
    Ok(())
}

/// A file that `init` would replace. What an `init` that failed or was killed left behind does not count.
fn in_the_way(root: &Path, game: &str, files: &[Write]) -> Option<PathBuf> {
    let goldens = Folder { root: root.to_owned() }.list(&format!("goldens/{game}"));
    let was_finished =
        goldens.iter().any(|name| name.ends_with(".snap")) && !goldens.iter().any(|name| name.ends_with(".new"));
    let is_left_over =
        |path: &Path, text: &str| !was_finished && std::fs::read(path).is_ok_and(|found| found == text.as_bytes());
    files
        .iter()
        .map(|file| (root.join(&file.path), &file.text))
        .find(|(path, text)| path.exists() && !is_left_over(path, text))
        .map(|(path, _)| path)
}

fn choose(name: Option<&str>, context: &Context) -> Result<Template, Failure> {
    let name = name.unwrap_or(&context.engines[0].0).to_lowercase();
    let Some((name, engine)) = context.engine(&name) else {
        let language = match name.as_str() {
            "c#" | "cs" => "csharp",
            "js" => "javascript",
            name => name,
        };
        let Some(Starter { game, plan, files, .. }) = STARTERS.iter().find(|it| it.language == language) else {
            return Err(context.no_such_engine(&name, &STARTERS.map(|starter| starter.language)));
        };
        return Ok(Template { game: (*game).to_owned(), plan: (*plan).to_owned(), rules: files, stars: StarKind::Par });
    };
    let about = engine.about();
    let plan = match name.as_str() {
        "lights-out" => include_str!("../../templates/lights-out.toml"),
        "pig" => include_str!("../../templates/pig.toml"),
        _ => include_str!("../../templates/any-engine.toml"),
    };
    let search = if about.has_own_prover { "" } else { include_str!("../../templates/search.toml") };
    let plan = format!("engine = {}\ngenerator = {}\n{search}{plan}", json!(name), about.generator.unwrap_or(1));
    Ok(Template {
        game: name.to_lowercase(),
        plan,
        rules: &[],
        stars: about.star_kinds.first().copied().unwrap_or(StarKind::Par),
    })
}

fn project_files(template: &Template, context: &Context) -> Vec<Write> {
    let Template { game, plan, rules, stars } = template;
    let packs = plan.matches("[[pack]]").count();
    let contract = json!({
        "$schema": "levels.schema.json",
        "format": 1,
        "games": [{
            "id": game, "packCount": packs, "levelsPerPack": LEVELS_PER_PACK, "starRule": stars, "daily": true, "endless": false,
        }],
    });
    let names: serde_json::Map<_, _> =
        (1..=packs).zip(PACK_NAMES).map(|(number, name)| (format!("{game}.pack-name.{number}"), name.into())).collect();
    let from = context.today(Rollover::Local).first_of_month();
    let until = from.saturating_add(6.months()).last_of_month();
    let plan = format!("#:schema ../../contracts/plan.schema.json\nformat = 1\n{plan}from = {from}\nuntil = {until}\n");
    let mut files = vec![
        Write::new(format!("packs/{game}/plan.toml"), plan),
        Write::new(format!("packs/{game}/names/en.json"), format!("{:#}\n", json!(names))),
    ];
    files.extend(rules.iter().map(|(name, text)| Write::new(format!("packs/{game}/{name}"), *text)));
    // Last, since it is what makes the folder a project.
    files.push(Write::new(CONTRACT, format!("{contract:#}\n")));
    files
}
