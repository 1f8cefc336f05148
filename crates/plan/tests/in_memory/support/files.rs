//! A project's folder in memory.

use std::collections::{BTreeMap, BTreeSet};

use levelwright_plan::Files;

/// Each file's text, by its path.
#[derive(Clone, Default)]
pub(crate) struct MemoryFiles(pub(crate) BTreeMap<String, String>);

impl Files for MemoryFiles {
    fn read(&self, path: &str, limit: u64) -> Result<Option<Vec<u8>>, String> {
        match self.0.get(path) {
            Some(text) if text.len() as u64 > limit => Err("it is over the limit".to_owned()),
            text => Ok(text.map(|text| text.clone().into_bytes())),
        }
    }

    fn is_file(&self, path: &str) -> bool {
        self.read(path, u64::MAX).is_ok_and(|bytes| bytes.is_some())
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let folder = format!("{folder}/");
        let inside = self.0.keys().filter_map(|path| path.strip_prefix(&folder)?.split_inclusive('/').next());
        let names: BTreeSet<&str> = inside.filter(|name| !name.starts_with('.')).collect();
        names.into_iter().map(str::to_owned).collect()
    }

    fn cannot_list(&self, _: &str) -> Option<String> {
        None
    }
}
