//! One game that is being served.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde::Serialize;

use super::edition::{Edition, Plan};
use super::lock;
use super::log::Log;
use super::sift::Sift;
use crate::context::Context;
use crate::failure::Failure;
use crate::folder::Folder;

pub(super) struct Served {
    pub(super) id: String,
    pub(super) root: PathBuf,
    pub(super) log: Log,
    pub(super) sift: Option<Sift>,
    now: Mutex<(Edition, Status)>,
}

/// What the page asks after, once a second.
#[derive(Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Status {
    /// Changes whenever the edition does, and from one run to the next.
    pub(super) revision: u32,
    /// Whether levels are being made.
    pub(super) is_making: bool,
    /// Whether the levels differ from those that `generate` last wrote.
    pub(super) is_unwritten: bool,
    /// Why the latest edit could not be taken.
    pub(super) problem: Option<String>,
}

impl Served {
    pub(super) fn open(id: &str, sifted: Option<&Path>, context: &Context) -> Result<Self, Failure> {
        let root = Folder::find(context.global.root.as_deref())?.root;
        let plan = Plan::read(id, context)?;
        let log = Log::open(&root, id).map_err(Failure::input)?;
        let sift = sifted.map(|path| Sift::open(path, plan.engine())).transpose()?;
        let committed = plan.committed();
        let revision = getrandom::u32().unwrap_or_default();
        let status = Status { revision, is_making: committed.is_none(), ..Status::default() };
        let edition = Edition { plan, content: Arc::new(committed.unwrap_or_default()) };
        Ok(Self { id: id.to_owned(), root, log, sift, now: Mutex::new((edition, status)) })
    }

    pub(super) fn edition(&self) -> Edition {
        lock(&self.now).0.clone()
    }

    pub(super) fn status(&self) -> Status {
        lock(&self.now).1.clone()
    }

    pub(super) fn publish(&self, edition: Edition) {
        let mut now = lock(&self.now);
        now.1.revision = now.1.revision.wrapping_add(1);
        now.0 = edition;
    }

    pub(super) fn change_status(&self, change: impl FnOnce(&mut Status)) {
        change(&mut lock(&self.now).1);
    }
}
