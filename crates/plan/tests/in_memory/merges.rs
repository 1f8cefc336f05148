//! The locks of two branches are merged.

use jiff::civil::date;
use levelwright_plan::{CONTRACT, ChangeKind, LockVersions, Rule, Side};
use serde_json::json;

use crate::support::{LOCK, PLAN, Sandbox, assert_refused};

/// Two branches from release 1.0, which make the releases 1.1 and 1.0.1.
fn branches(ours: impl Fn(&mut Sandbox), theirs: impl Fn(&mut Sandbox)) -> (Sandbox, Sandbox) {
    let mut sides = (Sandbox::released(), Sandbox::released());
    ours(&mut sides.0);
    theirs(&mut sides.1);
    for (side, name) in [(&mut sides.0, "1.1"), (&mut sides.1, "1.0.1")] {
        side.settle();
        side.release(name).unwrap();
    }
    sides
}

fn insert_a_level(project: &mut Sandbox) {
    project.edit(CONTRACT, |contract| contract["games"][0]["levelsPerPack"] = json!([6, 5]));
    project.replace(PLAN, "levels = 5", "levels = 6");
    project.append(PLAN, "[[curate]]\nlevel = 2\ninsert = true\ndifficulty = 0");
}

#[test]
fn what_each_side_released_stays_whatever_the_tuning_and_in_either_version() {
    let (ours, theirs) = branches(insert_a_level, |hotfix| {
        hotfix.edit_level(1, 8);
        hotfix.replace_level(4, 1);
        hotfix.replace(PLAN, "2027-06-30", "2027-07-02");
    });
    for is_of_version_1 in [false, true] {
        let (mut merged, mut other, mut base) = (ours.clone(), theirs.clone(), Sandbox::released());
        if is_of_version_1 {
            [&mut merged, &mut other, &mut base].into_iter().for_each(Sandbox::unseal);
        }
        let base = if is_of_version_1 { base.read(LOCK) } else { String::new() };
        let versions = LockVersions { base, ours: merged.read(LOCK), theirs: other.read(LOCK) };
        merged.write(LOCK, versions.merge(None, merged.today).unwrap().text);
        merged.replace(PLAN, "2027-06-30", "2027-07-02");
        merged.write(PLAN, merged.read(PLAN).replace("least = ", "least = 1"));
        merged.settle();
        let entries = merged.entries();
        assert_eq!(merged.changed_since(&ours.entries()), ["1", "2027-07-01", "2027-07-02", "5"]);
        for (here, there) in [("1", "1"), ("5", "4"), ("2027-07-02", "2027-07-02")] {
            assert_eq!(entries[here], theirs.entries()[there]);
        }
        assert!(merged.diff().iter().all(|change| change.kind == ChangeKind::Golden));
        merged.release("1.2").unwrap();
        assert_eq!(merged.release_names(), ["1.0", "1.1", "1.0.1", "1.2"]);
    }
}

#[test]
fn a_clash_names_its_slots_and_either_side_can_be_kept() {
    let change = |project: &mut Sandbox, way: u32| {
        project.edit_level(1, 7 + way);
        project.replace_level(3, way);
        project.unpin("2027-02-01", "holiday").unwrap();
        project.append(PLAN, &format!("[[curate]]\ndate = 2027-02-01\nreroll = {way}"));
        project.replace(PLAN, "gate = 5", &format!("gate = {way}"));
    };
    let (ours, theirs) = branches(|ours| change(ours, 1), |theirs| change(theirs, 2));
    let clash = ours.clone().merge_lock(&theirs, None).unwrap_err().remove(0);
    let slot =
        format!("level 3 in `first-steps`: ours (1.1) has {}, and theirs (1.0.1) has {}", ours.id("3"), theirs.id("3"));
    for words in ["4 places", "level 1 (", &slot, "daily 2027-02-01", "the gate of `further-on`"] {
        assert!(clash.message.contains(words) && clash.fix.contains("--keep"), "{words}: {clash:#?}");
    }
    for (side, kept) in [(Side::Ours, &ours), (Side::Theirs, &theirs)] {
        let mut merged = ours.clone();
        merged.merge_lock(&theirs, Some(side)).unwrap();
        merged.write(PLAN, kept.read(PLAN));
        merged.settle();
        assert_eq!(merged.entries(), kept.entries());
    }
}

#[test]
fn a_date_that_began_with_two_boards_is_a_clash_and_so_is_one_name_for_two_releases() {
    let (mut ours, theirs) = branches(|_| {}, |hotfix| hotfix.replace(PLAN, "2027-06-30", "2027-07-31"));
    ours.clone().merge_lock(&theirs, None).unwrap();
    ours.today = date(2027, 6, 30);
    assert_refused(ours.merge_lock(&theirs, None), Rule::ReleasedChanged, "daily 2027-07-01, which has begun");

    let mut twin = Sandbox::released();
    twin.replace_level(1, 1);
    twin.release("1.0.1").unwrap();
    assert_refused(twin.merge_lock(&theirs, None), Rule::ReleasedChanged, "the name 1.0.1");
}

#[test]
fn a_slot_that_is_unpinned_on_a_branch_stays_free_past_a_hotfix() {
    let (_, hotfix) = branches(|_| {}, |hotfix| hotfix.replace_level(7, 1));
    let mut feature = Sandbox::released();
    feature.replace_level(2, 1);
    let before = feature.entries();
    feature.merge_lock(&hotfix, None).unwrap();
    feature.settle();
    assert_eq!((feature.changed_since(&before), feature.id("7")), (vec!["7".to_owned()], hotfix.id("7")));
}

#[test]
fn two_branches_put_together_by_hand_are_refused_until_merged() {
    let (mut ours, theirs) = branches(|ours| ours.replace_level(2, 1), |theirs| theirs.replace_level(7, 1));
    let second = ours.id("2");
    ours.merge_lock(&theirs, None).unwrap();
    ours.edit(LOCK, |lock| drop(lock["games"]["walk"]["releases"].as_array_mut().unwrap().pop()));
    ours.finds(Rule::ReleasedChanged, LOCK, "merge-lock");
    ours.write(LOCK, LockVersions::of_conflict(&ours.read(LOCK)).merge(None, ours.today).unwrap().text);
    ours.settle();
    assert_eq!((ours.id("2"), ours.id("7")), (second, theirs.id("7")));
}

#[test]
fn a_withdrawal_holds_through_a_merge_and_can_follow_one() {
    let (ours, theirs) = branches(|ours| ours.edit_level(1, 8), |theirs| theirs.replace_level(7, 1));
    let (mut before, mut after, mut stale) = (ours.clone(), ours.clone(), ours.clone());
    before.withdraw("1.1").unwrap();
    before.merge_lock(&theirs, None).unwrap();
    after.merge_lock(&theirs, None).unwrap();
    after.withdraw("1.1").unwrap();
    stale.merge_lock(&before, None).unwrap();
    for mut project in [before, after, stale] {
        project.write(PLAN, theirs.read(PLAN));
        project.settle();
        assert_eq!((project.entries(), project.release_names()), (theirs.entries(), theirs.release_names()));
    }
}
