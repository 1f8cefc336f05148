//! The example's committed packs pass its own `check`.

#[test]
fn the_packs_are_what_the_plan_makes() {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_sliding-blocks")).arg("check").output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && report.contains("Checked 1 game: 0 errors"), "{report}");
}
