//! The example's committed packs pass its own `check`, and it can grow levels that it would never deal.

/// What the example prints for a command that must succeed.
fn run<'a>(arguments: impl IntoIterator<Item = &'a str>) -> String {
    let program = env!("CARGO_BIN_EXE_sliding-blocks");
    let output = std::process::Command::new(program).args(arguments).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{out}{err}");
    out
}

#[test]
fn the_packs_are_what_the_plan_makes() {
    let report = run(["check"]);
    assert!(report.contains("Checked 1 game: 0 errors"), "{report}");
}

#[test]
fn a_grown_level_fits_its_bands_and_passes_an_audit() {
    let file = concat!(env!("CARGO_TARGET_TMPDIR"), "/grown-blocks.jsonl");
    let text = run("grow blocks --count 1 --min-par 14 --max-par 15 --measure blocks=..12 --out -".split(' '));
    let level: levelwright::serde_json::Value = text.parse().unwrap();
    let blocks = ('A'..='Z').filter(|&block| level["board"]["rows"].to_string().contains(block)).count();
    assert!(blocks <= 12 && (level["par"] == 14 || level["par"] == 15), "{level}");
    std::fs::write(file, text).unwrap();
    assert!(run(["audit", file, "--strict", "--engine", "blocks"]).contains("0 errors, 0 warnings"));
}
