//! The pipeline as a user meets it: throwaway projects and the real executable.

mod adapters;
mod audit;
mod commands;
mod curation;
mod faults;
mod grids;
mod kills;
mod level_files;
mod limits;
mod manual;
mod plans;
mod project;
mod releases;
mod report;
mod rules;
mod version_1;
mod version_1_search;
