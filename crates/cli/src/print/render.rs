//! `puzzle render`.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use levelwright_grid::{Puzzle, exact};
use levelwright_render::{Options, Scene};
use rayon::prelude::*;

use super::{Picture, Render, files};
use crate::failure::Failure;

impl Render {
    pub(crate) fn run(&self) -> Result<(), Failure> {
        let out = self.out.as_deref().filter(|out| out.as_os_str() != "-");
        let kind = match (self.to, out) {
            (Some(kind), _) => kind,
            (None, None) => Picture::Svg,
            (None, Some(out)) => Picture::from_str(&out.extension().unwrap_or_default().to_string_lossy(), true)
                .map_err(|_| Failure::input(format!("end {} in .svg, .png or .pdf, or give --to", out.display())))?,
        };
        let puzzles = files::read(&self.source)?;
        if puzzles.len() > 1 && out.is_none() {
            let (name, count) = (self.source.name(), puzzles.len());
            return Err(Failure::input(format!(
                "{name} holds {count} puzzles; give --out to number their files, or use `book`"
            )));
        }
        let draw = |(index, puzzle): (usize, &Option<Puzzle>)| {
            let bytes = self.draw(puzzle.as_ref()?, kind);
            let bytes =
                bytes.map_err(|why| Failure::job(format!("{}, puzzle {}: {why}", self.source.name(), index + 1)));
            let path = out.map(|out| numbered(out, index + 1, puzzles.len()));
            bytes.and_then(|bytes| files::write(path.as_deref(), &bytes)).err()
        };
        let failures: Vec<Failure> = puzzles.par_iter().enumerate().filter_map(draw).collect();
        for failure in &failures {
            failure.print();
        }
        match (puzzles.contains(&None), failures.is_empty()) {
            (true, _) => Err(Failure::silent(2)),
            (false, false) => Err(Failure::silent(1)),
            (false, true) => Ok(()),
        }
    }

    fn draw(&self, puzzle: &Puzzle, kind: Picture) -> Result<Vec<u8>, String> {
        let mut options = Options::default();
        (options.progress, options.fog) = (self.progress, !self.no_fog);
        let scene = if self.solution {
            solved(puzzle).ok_or("it has no single solution to draw; see `puzzle solve`")?
        } else {
            Scene::new(puzzle, &options)
        };
        if kind != Picture::Svg {
            files::warn_of_lacking(&scene.unprintable());
        }
        match kind {
            Picture::Svg => Ok(scene.to_standalone_svg().into_bytes()),
            Picture::Png => scene.to_png(self.pixels),
            Picture::Pdf => scene.to_pdf(),
        }
        .map_err(|error| error.to_string())
    }
}

/// The puzzle with its stored or only solution entered.
fn solved(puzzle: &Puzzle) -> Option<Scene> {
    let found = || exact::solve(puzzle, &exact::Options::default()).unique().map(<[u8]>::to_vec);
    let stored = puzzle.solution.clone().filter(|solution| !solution.contains(&0));
    Scene::solved(puzzle, &stored.or_else(found)?)
}

/// `out` itself for a lone puzzle. Otherwise it gains a number, padded so that the files sort.
fn numbered(out: &Path, number: usize, count: usize) -> PathBuf {
    let mut name = out.file_stem().unwrap_or_default().to_owned();
    if count > 1 {
        name.push(format!("-{number:0width$}", width = count.to_string().len()));
    }
    if let Some(ending) = out.extension() {
        name.push(".");
        name.push(ending);
    }
    out.with_file_name(name)
}
