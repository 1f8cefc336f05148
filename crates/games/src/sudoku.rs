//! Sudoku, classic and variant.

use levelwright_engine::Rng;
use levelwright_grid::generate::{Density, Family, Request, Symmetry};
use levelwright_grid::logic::{Grade, Technique};
use serde::Deserialize;

use crate::grid_puzzle::{Knobs, check_knobs, grade_at};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tuning {
    size: Option<u8>,
    grade: Option<Grade>,
    /// Every board has all of these.
    #[serde(default)]
    families: Vec<Family>,
    /// Each board has one of these too, drawn from its seed.
    #[serde(default)]
    pick_from: Vec<Family>,
    marks: Option<Density>,
    symmetry: Option<Symmetry>,
    #[serde(default)]
    min_givens: u16,
    #[serde(default)]
    require: Vec<Technique>,
    #[serde(default)]
    forbid: Vec<Technique>,
    seconds: Option<u32>,
}

impl Tuning {
    fn with(&self, picked: Option<&Family>, grade: Option<Grade>) -> Request {
        let mut request = Request::new(&self.families, self.size.unwrap_or(9), grade);
        request.families.push(picked.copied().unwrap_or(Family::Classic));
        request.density = self.marks.unwrap_or(Density::Balanced);
        request.symmetry = self.symmetry.unwrap_or(Symmetry::None);
        request.min_givens = self.min_givens;
        request.rules_needed = true;
        request.profile.require.clone_from(&self.require);
        request.profile.forbid.clone_from(&self.forbid);
        request
    }
}

impl Knobs for Tuning {
    fn request(&self, difficulty: u8, rng: &mut Rng) -> Request {
        let required = self.require.iter().map(|technique| technique.grade());
        let grade = self.grade.unwrap_or_else(|| required.fold(grade_at(difficulty), Grade::max));
        self.with(rng.pick(&self.pick_from), Some(grade))
    }

    fn check(&self) -> Result<(), String> {
        for (knob, families) in [("families", &self.families), ("pick_from", &self.pick_from)] {
            if families.contains(&Family::Skyscrapers) {
                return Err(format!("`{knob}` names skyscrapers; use the skyline engine for those"));
            }
        }
        let mut picks = self.pick_from.iter().map(Some).chain([None]);
        let checked = picks.try_for_each(|picked| check_knobs(&self.with(picked, self.grade), self.seconds));
        checked.map_err(|cause| cause.replace("`profile`", "`require`"))
    }

    fn default_seconds(size: u8) -> u32 {
        // 2, 5 and 15 minutes at sizes 4, 6 and 9.
        60 * (1 + u32::from(size).pow(3) / 50)
    }
}
