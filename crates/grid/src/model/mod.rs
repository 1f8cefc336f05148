//! The puzzle document and its parts.

pub(crate) mod cell;
pub(crate) mod digits;
pub(crate) mod document;
pub(crate) mod drawing;
pub(crate) mod progress;
pub(crate) mod puzzle;
pub(crate) mod regions;
