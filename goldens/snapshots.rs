//! Asserts every golden in this folder with insta.

#[test]
fn goldens_match_the_generators() {
    let snapshots = levelwright::Cli::new().snapshots("..").unwrap_or_else(|problem| panic!("{problem}"));
    assert!(snapshots.len() >= 10, "suspiciously few goldens: {}", snapshots.len());
    for snapshot in snapshots {
        insta::with_settings!({snapshot_path => &snapshot.game, prepend_module_to_snapshot => false, omit_expression => true}, {
            insta::assert_snapshot!(snapshot.name.clone(), snapshot.text);
        });
    }
}
