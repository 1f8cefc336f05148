//! Penpa+ long links, on square grids.

mod drawings;
mod points;
mod read;

pub(crate) use self::read::read;
