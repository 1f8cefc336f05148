//! The search core and the guide, against brute force on random small games and on a few real ones.

mod budgets;
mod guide;
mod maze;
mod measures;
mod properties;
mod survey;
mod won_positions;
