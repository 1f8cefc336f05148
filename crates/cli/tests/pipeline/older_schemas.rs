//! An upgrade fails no project. `../version-1-schemas` holds the schemas as the first release wrote them.

use crate::project::Project;
use crate::sample::Sample;

#[test]
fn the_first_releases_schemas_get_only_a_warning_and_an_edited_one_an_error() {
    const SCHEMA: &str = "contracts/plan.schema.json";
    let project = Project::new("lights-out");
    for (name, bytes) in Sample("version-1-schemas").files() {
        project.write(&format!("contracts/{name}"), bytes);
    }
    project.ok("check").expect(0, &[SCHEMA, "an earlier release"]);
    project.write(SCHEMA, project.read(SCHEMA).replace('\n', "\r\n"));
    project.ok("check").expect(0, &[SCHEMA, "an earlier release"]);

    project.replace(SCHEMA, "max_nodes", "most_nodes");
    assert_eq!(project.finds("pack-stale", SCHEMA, "generate")["severity"], "error");
    project.ok("generate");
    assert!(!project.ok("check").out.contains("schema"));
}
