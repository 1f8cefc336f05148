//! A JSON Schema for every file of a project.

use std::collections::BTreeMap;

use schemars::{JsonSchema, schema_for};
use sha2::{Digest, Sha256};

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

/// Whether this is, to the byte, a schema that an earlier release wrote.
pub(crate) fn is_of_an_earlier_release(text: &str) -> bool {
    /// The first 64 bits of each one's SHA-256, in the order of their names.
    const VERSION_1: [u64; 8] = [
        0x338b_f6cf_545c_0782,
        0xac04_7ba1_509f_604c,
        0x2da8_741e_bc3d_fccc,
        0x142b_6d52_208b_5a99,
        0x4fae_83fb_23c4_37e9,
        0x9e85_eda3_ec2e_44ad,
        0xb684_aefb_6050_02d9,
        0xf9ce_8cb3_ae95_f462,
    ];
    let digest = Sha256::digest(text);
    VERSION_1.iter().any(|known| digest.starts_with(&known.to_be_bytes()))
}
