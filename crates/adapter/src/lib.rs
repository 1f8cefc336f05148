//! A game in any language: its command is started and spoken to in JSON-RPC. This crate holds no search and no bot.
//!
//! It serves the `levelwright` command, and all of it is hidden and may change in any release: depend on `levelwright`.

mod adapter;
mod build;
mod family;
mod pool;
mod probe;
mod process;
mod program;
mod protocol;
mod reply;
mod rules;
mod scene;
mod session;

#[doc(hidden)]
pub use {
    adapter::{Adapter, Identity},
    build::Build,
    pool::Caps,
    protocol::protocol_schema,
};
