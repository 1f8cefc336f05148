//! `cargo xtask kits`: builds, lints and tests what is in `kits/`.
//!
//! The linters of Python and JavaScript cover the whole repository, so `cargo xtask test` runs those.

mod conversation;
mod sdk;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

pub(crate) use self::sdk::Sdks;
use crate::shell::{levelwright, root, run as step};

const EXPORT: &str = "target/kits/export";
const DOTNET_BUILD: &str = "build --configuration Release --disable-build-servers --verbosity quiet";

pub(crate) fn run() -> Result<()> {
    let sdks = Sdks::find()?;
    step(&mut levelwright(&format!("export --game lights-out --loader csharp,dart --out {EXPORT}"))?)?;
    conversation::hold(
        "kits/javascript/tests/probe.mjs",
        &mut sdks.command("node", "kits/javascript/tests/probe.mjs"),
    )?;
    let mut python = sdks.command("python3", "kits/python/tests/probe.py");
    conversation::hold("kits/python/tests/probe.py", python.env("PYTHONPATH", root().join("kits/python")))?;
    csharp(&sdks)?;
    dart(&sdks)?;
    for (language, rules_file) in [("python", "rules.py"), ("csharp", "Rules.cs"), ("dart", "rules.dart")] {
        let folder = tempfile::tempdir()?;
        starter(&sdks, language, folder.path())?;
        manuals_game(&sdks, language, rules_file, folder.path())?;
    }
    crate::packages::run()
}

/// The compiler's analysers are the linter, and their warnings are errors.
fn csharp(sdks: &Sdks) -> Result<()> {
    step(&mut sdks.command("dotnet", "format whitespace kits/csharp --folder --verify-no-changes"))?;
    step(&mut sdks.command("dotnet", &format!("{DOTNET_BUILD} kits/csharp/kits.slnx")))?;
    let built = |name: &str| format!("target/kits/dotnet/bin/{name}/release/{name}.dll");
    conversation::hold("kits/csharp/tests/Probe/Probe.cs", &mut sdks.command("dotnet", &built("Probe")))?;
    step(sdks.command("dotnet", &built("Loader")).arg(EXPORT))
}

fn dart(sdks: &Sdks) -> Result<()> {
    let dart = |arguments: &str| sdks.command("dart", arguments);
    step(&mut dart("pub get --offline --directory kits/dart"))?;
    step(&mut dart("format --output none --set-exit-if-changed --language-version 3.7 kits/dart"))?;
    step(&mut dart("analyze --fatal-infos kits/dart"))?;
    conversation::hold("kits/dart/tests/probe.dart", &mut dart("kits/dart/tests/probe.dart"))?;
    step(dart("kits/dart/tests/loader_test.dart").arg(EXPORT))?;
    step(&mut dart("compile js --output target/kits/web_test.cjs kits/dart/tests/web_test.dart"))?;
    let script = format!(
        "self = globalThis; vectors = fs.readFileSync('{EXPORT}/vectors.json', 'utf8'); require('./target/kits/web_test.cjs')"
    );
    step(sdks.command("node", "--eval").arg(script))
}

fn starter(sdks: &Sdks, language: &str, folder: &Path) -> Result<()> {
    for arguments in [&format!("init --engine {language} --name mine"), "check --deep --no-cache"] {
        step(sdks.lend(&mut levelwright(arguments)?).current_dir(folder))?;
    }
    Ok(())
}

/// Puts the manual's game in the starter's place, as a maker would. The JavaScript one is tested with the command line.
fn manuals_game(sdks: &Sdks, language: &str, rules_file: &str, folder: &Path) -> Result<()> {
    let page = fs::read_to_string(root().join("docs/kits.md"))?;
    let (_, from_game) = page.split_once(&format!("```{language}\n")).context("the manual has no such game")?;
    let (game, _) = from_game.split_once("```").context("the manual's game has no end")?;
    fs::write(folder.join("packs/mine").join(rules_file), game)?;

    let plan_file = folder.join("packs/mine/plan.toml");
    let plan = fs::read_to_string(&plan_file)?;
    let plan =
        plan.replace("\nfrom = 0\n", "\nfrom = 0\nmost = 40\n").replace("\nfrom = 30\n", "\nfrom = 30\nmost = 2000\n");
    fs::write(plan_file, plan)?;
    step(sdks.lend(&mut levelwright("generate")?).current_dir(folder))
}
