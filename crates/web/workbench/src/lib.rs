//! The grid tools, for the workbench. It is a module of its own so that the player loads none of it.
//!
//! Arguments and answers are JSON text; `ui/src/workbench/engine/types.ts` has their shapes. A `document` is a puzzle
//! with its progress. An `Err` is thrown as a string.

pub mod board;
pub mod exchange;
pub mod helpers;
pub mod hint;
pub mod searches;

use levelwright_web_common::{Answer, numbered, parse, read, seen, text, write};
