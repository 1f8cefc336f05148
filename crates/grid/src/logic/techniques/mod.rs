//! The techniques that read houses and skyscraper clues. Each reports its instances in a fixed order.

pub(super) mod chains;
pub(super) mod colouring;
pub(super) mod fish;
pub(super) mod intersections;
pub(super) mod orderings;
mod orderings_packed;
pub(super) mod rectangles;
pub(super) mod singles;
pub(super) mod subsets;
pub(super) mod towers;
pub(super) mod turbots;
pub(super) mod wings;
