//! The shape of every file in a project.

pub(crate) mod contract;
pub(crate) mod facts;
mod layout;
pub(crate) mod lock;
pub(crate) mod plan;
pub(crate) mod schemas;
pub(crate) mod searches;
pub(crate) mod shape;
pub(crate) mod shipped;
pub(crate) mod tiles;
pub(crate) mod tuned;

use serde::Serialize;
use serde_json::Value;

pub(crate) use self::layout::one_to_a_line;

/// The version that every stored file is written in.
pub(crate) const FORMAT: u32 = 1;

pub(crate) fn first_format() -> u32 {
    1
}

pub(crate) fn compact(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("stored types have string keys")
}

pub(crate) fn to_value(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect("stored types have string keys")
}
