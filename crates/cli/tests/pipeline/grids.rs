//! Logic puzzles in the pipeline.

use levelwright::ShareCode;
use serde_json::json;

use crate::project::{CONTRACT, Project};

const PLAN: &str = "packs/grid/plan.toml";
const PACK: &str = "packs/grid/pack-1.json";

fn one_level(engine: &str, knobs: &str) -> Project {
    let project = Project::empty();
    project.write(CONTRACT, r#"{"games": [{"id": "grid", "packCount": 1, "levelsPerPack": 1, "starRule": "time"}]}"#);
    project.write("packs/grid/names/en.json", r#"{"grid.pack-name.1": "Grids"}"#);
    let pack = "[[pack]]\nid = \"grids\"\nlevels = 1\ndifficulty = 0";
    project.write(PLAN, format!("engine = \"{engine}\"\ngenerator = 1\n[[tuning]]\nfrom = 0\n{knobs}\n{pack}"));
    project
}

#[test]
fn a_wrong_cage_sum_fails_the_check_which_names_the_cage() {
    let project = one_level("sudoku", "size = 6\nfamilies = [\"killer\"]");
    project.settle();
    let cage = project.json(PACK)["levels"][0]["board"]["rules"][0].clone();
    let sum = cage["sum"].as_u64().unwrap();
    project.edit(PACK, |pack| pack["levels"][0]["board"]["rules"][0]["sum"] = json!(sum + 1));
    let named = format!("the cage at {} adds up to {sum}, clue says {}", cage["cells"][0].as_str().unwrap(), sum + 1);
    project.run("check").expect(1, &[&named]);
}

#[test]
fn not_unique_though_the_stored_line_still_wins() {
    let project = one_level("skyline", "size = 5");
    project.settle();
    project.edit(PACK, |pack| pack["levels"][0]["board"]["rules"] = json!([]));
    project.ok("verify");
    assert_eq!(project.finds("not-unique", PACK, "generate")["levels"], json!([1]));
}

#[test]
fn a_grade_that_the_size_cannot_reach_ends_with_its_reasons() {
    let project = one_level("skyline", "size = 3\ngrade = \"master\"");
    project.run("generate").expect(1, &["plan-failure", "50 tries", "Nothing was written"]);
    assert!(!project.path(PACK).exists());
}

#[test]
fn a_new_title_keeps_a_released_levels_id() {
    let project = one_level("sudoku", "size = 4");
    let board = |title: &str| json!({"size": 4, "regions": "boxes", "givens": ["1234", "3412", "2143", "43.."], "metadata": {"title": title}});
    project.append(PLAN, "[[curate]]\nlevel = 1\nboard_file = \"mine.json\"");
    project.write("packs/grid/mine.json", board("Tpyo").to_string());
    project.settle();
    project.ok("release 1.0");
    let id = project.id("1");
    project.write("packs/grid/mine.json", board("Typo").to_string());
    project.settle();
    assert_eq!(project.id("1"), id);
    project.ok("diff").expect(0, &["keeps its id"]);
}

#[test]
fn triage_names_the_wrong_digit_that_still_stands() {
    let project = one_level("sudoku", "size = 4");
    project
        .append(PLAN, "[[curate]]\nlevel = 1\nboard = { size = 4, regions = \"boxes\", givens = [\"1234\", \"3412\", \"214.\", \"4...\"] }");
    project.settle();
    let code = ShareCode::new("grid", project.id("1"), ["r4c2=1", "r4c2=0", "r3c4=3", "r4c3=1", "r4c2=3"]);
    project.ok(&format!("triage {code}")).expect(0, &["lost with move 4 (r4c3=1)"]);
}
