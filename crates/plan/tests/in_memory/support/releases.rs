//! The steps that stories of releases are made of.

use levelwright_plan::{Finding, LockVersions, Side};

use super::{LOCK, PLAN, Sandbox};

impl Sandbox {
    pub(crate) fn released() -> Self {
        let mut project = Self::new();
        project.release("1.0").unwrap();
        project
    }

    /// Gives a released level another board, under its id.
    pub(crate) fn edit_level(&mut self, level: u32, goal: u32) {
        let id = self.id(&level.to_string());
        self.append(PLAN, &format!("[[curate]]\nlevel = {level}\nboard = {{ goal = {goal} }}\nsame_as = \"{id}\""));
        self.settle();
    }

    pub(crate) fn replace_level(&mut self, level: u32, reroll: u32) {
        self.unpin(&level.to_string(), "dull").unwrap();
        self.append(PLAN, &format!("[[curate]]\nlevel = {level}\nreroll = {reroll}"));
        self.settle();
    }

    pub(crate) fn withdraw(&mut self, name: &str) -> Result<(), String> {
        self.apply(self.load().withdraw(name, "never shipped", self.clock())?.0);
        Ok(())
    }

    /// Returns the clashes that `keep` settled.
    pub(crate) fn merge_lock(&mut self, other: &Self, keep: Option<Side>) -> Result<Vec<String>, Vec<Finding>> {
        let versions = LockVersions { base: String::new(), ours: self.read(LOCK), theirs: other.read(LOCK) };
        let merged = versions.merge(keep, self.clock().begun)?;
        self.write(LOCK, merged.text);
        Ok(merged.settled)
    }

    /// Makes the lock what version 1 would have written.
    pub(crate) fn unseal(&mut self) {
        self.edit(LOCK, |lock| {
            let game = &mut lock["games"]["walk"];
            for release in game["releases"].as_array_mut().unwrap() {
                release.as_object_mut().unwrap().retain(|key, _| !["seal", "follows", "replaces"].contains(&&**key));
            }
            for entry in game["entries"].as_object_mut().unwrap().values_mut() {
                entry.as_object_mut().unwrap().shift_remove("seal");
            }
        });
    }

    /// The releases that an export lists.
    pub(crate) fn release_names(&self) -> Vec<String> {
        let files = self.export().unwrap();
        let releases = files["manifest.json"]["games"][0]["releases"].as_array().unwrap();
        releases.iter().map(|release| release["name"].as_str().unwrap().to_owned()).collect()
    }
}
