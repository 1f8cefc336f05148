//! The pipeline as a user meets it: throwaway projects and the real executable.

mod adapters;
mod audit;
mod budgets;
mod commands;
mod counted;
mod curation;
mod deep;
mod example_projects;
mod faults;
mod grids;
mod hints;
mod kept;
mod kills;
mod learning;
mod level_files;
mod limits;
mod manual;
mod older_schemas;
mod plans;
mod project;
mod quirks;
mod releases;
mod report;
mod rules;
mod version_1;
mod version_1_search;
