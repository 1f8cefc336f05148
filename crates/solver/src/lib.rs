//! Searches and bots for any [`Game`](levelwright_engine::Game), and the adapter that makes one an
//! [`Engine`](levelwright_engine::Engine).
//!
//! Every search has three answers: solved, unsolvable and out of budget. The order of a search and the way that it
//! counts nodes decide which candidates a plan accepts, so they belong to the generator version.

mod bot;
mod breadth;
mod ida;
mod prover;
mod space;
mod typed;

pub use bot::{greedy_move, play_out, witness};
pub use breadth::{Scored, best_score, bfs};
pub use ida::ida_star;
pub use prover::{GenericSearch, Prover, prove_by_line, prove_by_score};
pub use space::{Effort, Moves, Space};
pub use typed::Typed;
