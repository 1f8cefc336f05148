//! One run, shared out among machines.

use crate::project::{CACHE, Project};

const CURATIONS: &str = "[[curate]]\nlevel = 2\nboard = { goal = 50 }\n[[curate]]\nlevel = 5\nreroll = 1";

#[test]
fn merged_caches_leave_no_search_to_do_and_give_the_bytes_of_a_plain_run() {
    for settings in ["rules_files = [\"*.py\"]", "[search]"] {
        let [plain, finisher, shards @ ..] = [(); 5].map(|()| {
            let project = Project::counted_walk(12, "", settings);
            project.append("packs/walk/plan.toml", CURATIONS);
            project
        });
        plain.ok("generate");
        let whole = plain.calls("expand");
        for (number, shard) in (1..).zip(&shards) {
            let before = shard.files();
            shard.ok(&format!("generate --shard {number}/3")).expect(0, &["has 4 slots"]);
            let share = shard.calls("expand");
            assert!(share > 0 && share < whole, "{share} of {whole}");
            shard.calls("create");
            assert!(shard.files() == before);
            for (name, log) in shard.cache() {
                finisher.write(&format!("{CACHE}/{name}"), log);
            }
        }
        finisher.ok("generate");
        assert_eq!(finisher.calls("expand"), 0, "{settings}");
        plain.calls("create");
        finisher.calls("create");
        assert!(finisher.files() == plain.files());
    }
}

#[test]
fn each_level_is_checked_deeply_by_one_shard() {
    let steps = "STEPS = json.load(open('steps.json'))";
    let project = Project::counted_walk(5, steps, "[search]\nlearn = false");
    project.write("packs/walk/steps.json", "[1, 2]");
    project.settle();
    project.write("packs/walk/steps.json", "[1, 2, 3]");
    project.ok("check");
    let mut levels = Vec::new();
    for shard in ["1/2", "2/2"] {
        let findings = project.run(&format!("check --deep --json --shard {shard}")).expect(1, &[]).findings();
        let wrong: Vec<_> = findings.iter().filter(|it| it["rule"] == "wrong-par").collect();
        assert!(wrong.len() >= 2);
        levels.extend(wrong.iter().map(|it| it["levels"][0].as_u64().unwrap()));
    }
    levels.sort_unstable();
    assert_eq!(levels, [1, 2, 3, 4, 5]);
}

#[test]
fn a_shard_that_could_achieve_nothing_says_so() {
    let project = Project::walk(2, "", "");
    for shard in ["0/2", "3/2", "1/0", "2", "a/b", "1/10001"] {
        project.run(&format!("generate --shard {shard}")).expect(2, &["K/N, such as 2/4"]);
    }
    project.run("check --shard 1/2").expect(2, &["--deep"]);
    project.run("generate --shard 1/2 --no-cache").expect(2, &["leave one of them out"]);
    project.run("generate --shard 1/2").expect(1, &["walk: skipped", "rules_files"]);
    let project = Project::small();
    project.clear_cache();
    project.run("generate --shard 1/2 --max-cache 1KiB").expect(1, &["raise --max-cache"]);
}
