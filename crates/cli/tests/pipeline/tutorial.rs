//! The tutorial, followed from its own text.
#![cfg(unix)]

use crate::manual::blocks;
use crate::project::Project;

const PAGE: &str = "docs/tutorial.md";
const RULES: &str = "farm/packs/flock/rules.mjs";
const PLAN: &str = "farm/packs/flock/plan.toml";
const CONTRACT: &str = "farm/contracts/levels.json";

#[test]
fn the_tutorial_goes_from_rules_to_an_update() {
    let [start, make, check, tune, release, update]: &[String; 6] = &blocks(PAGE, "sh").try_into().unwrap();
    let [rules, hint]: &[String; 2] = &blocks(PAGE, "js").try_into().unwrap();
    let [plan, slack, pack]: &[String; 3] = &blocks(PAGE, "toml").try_into().unwrap();
    let project = Project::empty();
    let step = |script: &str| project.shell(&format!("cd farm\n{script}"));
    project.shell(start).expect(0, &[]);
    project.write(RULES, rules);
    project.write(PLAN, plan);
    project.write(CONTRACT, &blocks(PAGE, "json")[0]);
    step(make).expect(0, &["12 levels in 2 packs", blocks(PAGE, "text")[0].trim_end()]);

    project.replace(RULES, "  create,\n", &format!("  create,\n{hint}"));
    project.append(PLAN, slack);
    step(check).expect(0, &["0 errors, 0 warnings", "RESULT: PASS"]);
    assert_eq!(project.json("farm/packs/flock/pack-2.json")["levels"][0]["stars"]["kind"], "moves");

    let mut log = "player,level,won,seconds\n".to_owned();
    for player in 1..=5 {
        for level in 1..=12 {
            log += &format!("tester {player},{level},1,{}\n", 10 * level + player);
        }
    }
    project.write("farm/playtests/flock.csv", log);
    step(tune).expect(0, &[]);
    step(release).expect(0, &[]);
    assert!(project.path("farm/public/levels/levelwright.ts").is_file());

    project.edit(CONTRACT, |contract| contract["games"][0]["packCount"] = 3.into());
    project.edit("farm/packs/flock/names/en.json", |names| names["flock.pack-name.3"] = "Fell".into());
    project.append(PLAN, pack);
    let diff = step(update).expect(0, &["18 levels in 3 packs", "level 18 is new"]).out;
    assert!(!diff.contains("level 12 "), "{diff}");
}
