//! A JSON Schema for every file of a project.

use std::collections::BTreeMap;

use schemars::{JsonSchema, schema_for};

use super::contract::{Contract, GoldenContract};
use super::lock::Lock;
use super::plan::PlanFile;
use super::shipped::{CalendarFile, Dated, Numbered, PackFile, ProofsFile};

/// Pack names in one language, under the keys `<game>.pack-name.<n>`. Other keys are left alone.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "it only has a schema")]
struct Names(BTreeMap<String, serde_json::Value>);

/// Each schema's path and text.
pub(crate) fn all() -> impl Iterator<Item = (String, String)> {
    let schemas = [
        ("levels", schema_for!(Contract)),
        ("goldens", schema_for!(GoldenContract)),
        ("released", schema_for!(Lock)),
        ("plan", schema_for!(PlanFile)),
        ("names", schema_for!(Names)),
        ("pack", schema_for!(PackFile<Numbered>)),
        ("daily", schema_for!(CalendarFile<Dated>)),
        ("proofs", schema_for!(ProofsFile)),
    ];
    schemas
        .into_iter()
        .map(|(name, schema)| (format!("contracts/{name}.schema.json"), format!("{:#}\n", schema.as_value())))
}
