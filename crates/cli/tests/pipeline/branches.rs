//! Releases under real git: merges, and `check --since`.
#![cfg(unix)]

use crate::manual::blocks;
use crate::project::{PLAN, Project, Run};

const PAGE: &str = "docs/releases.md";
const PRELUDE: &str = r#"
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 GIT_AUTHOR_NAME=Test GIT_COMMITTER_NAME=Test
export GIT_AUTHOR_EMAIL=test@example.com GIT_COMMITTER_EMAIL=test@example.com
levelwright() { command levelwright --today 2026-12-25 "$@"; }
commit() { git add -A; git commit -qm "$1" -m "Gate-Change: $1" -m "Co-authored-by: Test <test@example.com>"; }
ship() { levelwright generate; levelwright accept; levelwright release "$1"; commit "$1"; }
reroll() { levelwright unpin lights-out "$1" --reason dull; printf '[[curate]]\nlevel = %s\nreroll = %s\n' "$@" >> $PLAN; }
PLAN=packs/lights-out/plan.toml
"#;

fn shell(project: &Project, script: &str) -> Run {
    project.shell(&format!("{PRELUDE}{script}"))
}

fn released() -> Project {
    let project = Project::small();
    // So that a change to the calendar's end does not touch a table that is added after it.
    project.append(PLAN, "# Curations");
    shell(&project, "git init -qb main; ship 1.0; git tag start").expect(0, &[]);
    project
}

/// On the branch `feature`, with 1.1. `main` has 1.0.1.
fn parted() -> Project {
    let project = released();
    let script = "git branch feature; sed -i.old s/2027-01-15/2027-01-20/ $PLAN; rm $PLAN.old; ship 1.0.1
        git switch -q feature; reroll 3 1; ship 1.1; git tag 1.1";
    shell(&project, script).expect(0, &[]);
    project
}

fn block_with(words: &str) -> String {
    blocks(PAGE, "sh").into_iter().find(|block| block.contains(words)).unwrap()
}

#[test]
fn the_manuals_hotfix_beside_a_feature_branch_can_be_followed() {
    let project = released();
    shell(&project, &block_with("git switch -c feature")).expect(0, &["Released 1.1"]);
    let third = project.id("3");
    shell(&project, &block_with("release 1.0.1")).expect(0, &["Released 1.0.1"]);
    let daily = project.id("2027-01-10");
    shell(&project, &block_with("git merge feature")).expect(1, &["CONFLICT"]);
    project.run("check").expect(1, &["conflict markers", "merge-lock"]);
    shell(&project, &block_with("check --since feature")).expect(0, &["1.0, 1.0.1, 1.1", "RESULT: PASS"]);
    assert_eq!((project.id("3"), project.id("2027-01-10")), (third, daily));
    shell(&project, "levelwright check --since start; levelwright diff").expect(0, &["no change since 1.0.1+1.1"]);
}

#[test]
fn the_lock_merges_from_its_markers_alone() {
    let project = parted();
    shell(&project, "git -c merge.conflictStyle=diff3 merge main || rm -rf .git").expect(0, &["CONFLICT"]);
    project.ok("merge-lock").expect(0, &["1.0, 1.1, 1.0.1"]);
    project.settle();
    project.ok("diff").expect(0, &["no change"]);
}

#[test]
fn the_merge_driver_merges_and_leaves_a_clash_as_a_conflict() {
    let project = parted();
    shell(&project, &format!("{}commit driver; git merge main || true", block_with("merge.levelwright.driver")))
        .expect(0, &["Merged the lock"]);
    shell(&project, "levelwright generate; levelwright accept; git add -A; git commit -q --allow-empty -m merged -m 'Gate-Change: merged'")
        .expect(0, &[]);
    shell(&project, "levelwright check --since start; git switch -q main; reroll 3 2; ship 1.0.2").expect(0, &[]);
    shell(&project, "git switch -q feature; git merge main").expect(1, &["level 3 in", "--keep", "CONFLICT"]);
    project.run("check").expect(1, &["conflict markers", "merge-lock"]);
    project.ok("merge-lock --keep theirs").expect(0, &["Settled by --keep", "1.0.2"]);
}

#[test]
fn a_merge_that_takes_one_side_is_caught_and_can_be_mended() {
    let project = parted();
    let script =
        "git merge main || git checkout --ours contracts/released.json; levelwright generate; levelwright accept";
    shell(&project, &format!("{script}; commit merge")).expect(0, &[]);
    for reference in ["main", "start", "1.1"] {
        project.run(&format!("check --since {reference}")).expect(1, &["release 1.0.1 is gone", "merge-lock --with"]);
    }
    project.ok("merge-lock --with main");
    project.settle();
    project.ok("check --since start");
}

#[test]
fn a_deleted_lock_is_caught_and_a_withdrawal_is_not() {
    let project = parted();
    project.ok("withdraw 1.1 --reason rejected").expect(0, &["Withdrew 1.1"]);
    project.ok("check --since 1.1");
    project.remove("contracts/released.json");
    project.run("check --since start").expect(1, &["release 1.0 is gone"]);
}

#[test]
fn only_a_merge_that_changes_something_itself_needs_a_trailer() {
    let project = released();
    let script = "git switch -qc side; echo '# end' >> $PLAN; commit end; git switch -q main
        { echo '# top'; cat $PLAN; } > top; mv top $PLAN; commit top; git merge -q --no-edit side";
    shell(&project, script).expect(0, &[]);
    project.ok("check --since start");
    shell(&project, "echo '# more' >> $PLAN; git commit -qa --amend --no-edit").expect(0, &[]);
    project.run("check --since start").expect(1, &["gate-change", "Merge branch"]);
}
