//! Finds the list of levels in a JSON file. Values stay slices of the file's text, which is how their lines are known.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::fields::Field;
use super::{LevelReader, json};
use crate::finding::some_of;
use crate::input::{refuse_newer, same_word};
use crate::{Finding, Rule};

/// How far down a list is looked for. `--levels-at` reaches any depth.
const MAX_DEPTH: usize = 16;
/// Keys that say that their list holds levels.
const LIST_KEYS: [&str; 5] = ["levels", "days", "puzzles", "boards", "stages"];

/// A member of a list or an object.
pub(super) struct Item<'a> {
    pub(super) key: Option<String>,
    pub(super) text: &'a str,
}

/// A list that may be the one.
struct Candidate<'a> {
    path: Vec<String>,
    text: &'a str,
}

/// The members of a list or an object, in the order of the file.
fn members(text: &str) -> Vec<Item<'_>> {
    if text.starts_with('[') {
        let items: Vec<&RawValue> = serde_json::from_str(text).unwrap_or_default();
        return items.into_iter().map(|item| Item { key: None, text: item.get() }).collect();
    }
    let members: BTreeMap<String, &RawValue> = serde_json::from_str(text).unwrap_or_default();
    let mut items: Vec<Item> = members.into_iter().map(|(key, it)| Item { key: Some(key), text: it.get() }).collect();
    items.sort_by_key(|item| item.text.as_ptr().addr());
    items
}

fn member<'a>(items: &[Item<'a>], name: &str) -> Option<&'a str> {
    let found = items.iter().find(|item| item.key.as_deref().is_some_and(|key| same_word(key, name)))?;
    if found.text == "null" { None } else { Some(found.text) }
}

/// The steps of `/packs/0/levels`, or of `packs.0.levels`.
pub(super) fn steps(pointer: &str) -> Vec<String> {
    let separator = if pointer.contains('/') { '/' } else { '.' };
    let steps = pointer.split(separator).filter(|step| !step.is_empty());
    steps.map(|step| step.replace("~1", "/").replace("~0", "~")).collect()
}

fn pointer(steps: &[String]) -> String {
    steps.iter().map(|step| format!("/{}", step.replace('~', "~0").replace('/', "~1"))).collect()
}

/// The pointer that leads to all of these lists, if their paths are equally long.
fn pointer_to_all(lists: &[Candidate]) -> Option<String> {
    let mut common = lists.first()?.path.clone();
    for list in lists {
        if list.path.len() != common.len() {
            return None;
        }
        for (step, other) in common.iter_mut().zip(&list.path) {
            if step != other {
                *step = "*".to_owned();
            }
        }
    }
    Some(pointer(&common))
}

/// The pointers of the lists and objects in `text` that are no part of the levels, which are in the order of the file.
pub(super) fn left_out(text: &str, levels: &[Item], path: &mut Vec<String>, found: &mut Vec<String>) {
    let start = |text: &str| text.as_ptr().addr();
    let next = levels.get(levels.partition_point(|level| start(level.text) < start(text)));
    match next {
        Some(level) if start(level.text) == start(text) => {}
        Some(level) if start(level.text) < start(text) + text.len() => {
            for (position, member) in members(text).into_iter().enumerate() {
                path.push(member.key.unwrap_or_else(|| position.to_string()));
                left_out(member.text, levels, path, found);
                path.pop();
            }
        }
        _ if text.starts_with(['[', '{']) && text.len() > 2 && !path.is_empty() => found.push(pointer(path)),
        _ => {}
    }
}

/// The lists in a file: those that show that they hold levels, and those that only could.
#[derive(Default)]
struct Lists<'a> {
    likely: Vec<Candidate<'a>>,
    possible: Vec<Candidate<'a>>,
}

impl LevelReader<'_> {
    /// The levels among the values at the top of a file.
    pub(super) fn items<'a>(&self, values: Vec<&'a str>) -> Result<Vec<Item<'a>>, Box<Finding>> {
        let whole = |text| Item { key: None, text };
        if let Some(pointer) = &self.choices.levels_at {
            return self.items_at(pointer, values);
        }
        let [root] = values[..] else { return Ok(values.into_iter().map(whole).collect()) };
        let top = members(root);
        if self.has_board(root) {
            return Ok(vec![whole(root)]);
        }
        let format = member(&top, "format").and_then(|format| serde_json::from_str(format).ok());
        refuse_newer(format.as_ref(), Rule::LevelsConfig).map_err(|finding| finding.in_file(self.path))?;
        // A pack or a calendar, whatever else it holds.
        if let Some(list) = member(&top, "levels").or(member(&top, "days"))
            && (list == "[]" || members(list).first().is_some_and(|item| self.has_board(item.text)))
        {
            return Ok(members(list));
        }
        let mut lists = Lists::default();
        self.search(root, &mut Vec::new(), &mut lists);
        let candidates = if !lists.likely.is_empty() {
            lists.likely
        } else if root.starts_with('[') {
            return Ok(top);
        } else if lists.possible.is_empty() || self.is_a_board(root) {
            return Ok(vec![whole(root)]);
        } else {
            lists.possible
        };
        match &candidates[..] {
            [only] => Ok(members(only.text)),
            _ => Err(self.several(&candidates)),
        }
    }

    fn has_board(&self, item: &str) -> bool {
        if !item.starts_with('{') {
            return false;
        }
        let members = members(item);
        let first_step = |key: &str| steps(key).first().is_some_and(|step| member(&members, step).is_some());
        self.keys(Field::Board).into_iter().any(|key| member(&members, key).is_some() || first_step(key))
    }

    /// Only the game can tell one board that has a list of pieces from a list of boards.
    fn is_a_board(&self, text: &str) -> bool {
        let is_accepted = json::parse(text).is_ok_and(|board| self.engine.replay(&board, &[]).is_ok());
        if !is_accepted {
            self.engine.restart();
        }
        is_accepted
    }

    fn search<'a>(&self, text: &'a str, path: &mut Vec<String>, lists: &mut Lists<'a>) {
        if path.len() > MAX_DEPTH || !text.starts_with(['[', '{']) {
            return;
        }
        let items = members(text);
        let is_list = text.starts_with('[');
        let with_boards = || items.iter().map(|item| self.has_board(item.text));
        // An object may list its levels by name.
        if with_boards().any(|has| has) && (is_list || with_boards().all(|has| has)) {
            return lists.likely.push(Candidate { path: path.clone(), text });
        }
        let (likely, possible) = (lists.likely.len(), lists.possible.len());
        for (position, item) in items.iter().enumerate() {
            path.push(item.key.clone().unwrap_or_else(|| position.to_string()));
            self.search(item.text, path, lists);
            path.pop();
        }
        let could_be_boards = items.first().is_some_and(|item| item.text.starts_with(['{', '[', '"']));
        if lists.likely.len() > likely || !could_be_boards {
            return;
        }
        let candidate = Candidate { path: path.clone(), text };
        if path.last().is_some_and(|key| LIST_KEYS.iter().any(|known| same_word(known, key))) {
            lists.likely.push(candidate);
        } else if is_list {
            // The lists inside it are parts of its boards.
            lists.possible.truncate(possible);
            lists.possible.push(candidate);
        }
    }

    fn several(&self, lists: &[Candidate]) -> Box<Finding> {
        let found = lists.iter().map(|list| format!("`{}` ({})", pointer(&list.path), members(list.text).len()));
        let all = pointer_to_all(lists).map_or(String::new(), |all| format!(", or all with `--levels-at '{all}'`"));
        let fix = format!("choose one, as with `--levels-at {}`{all}", pointer(&lists[0].path));
        self.mistake(1, format!("the file has several lists that may hold its levels: {}", some_of(found)), fix)
    }

    fn items_at<'a>(&self, pointer: &str, mut reached: Vec<&'a str>) -> Result<Vec<Item<'a>>, Box<Finding>> {
        for step in steps(pointer) {
            let (mut next, mut others) = (Vec::new(), Vec::new());
            for (position, item) in reached.iter().flat_map(|text| members(text).into_iter().enumerate()) {
                let key = item.key.unwrap_or_else(|| position.to_string());
                if step == "*" || same_word(&key, &step) {
                    next.push(item.text);
                } else {
                    others.push(format!("`{key}`"));
                }
            }
            if next.is_empty() {
                let there = if others.is_empty() { "nothing".to_owned() } else { some_of(others) };
                let fix = format!("correct `--levels-at`; in that place the file has {there}");
                return Err(self.mistake(1, format!("`{pointer}` leads nowhere: there is no `{step}`"), fix));
            }
            reached = next;
        }
        let items_of = |text| if self.has_board(text) { vec![Item { key: None, text }] } else { members(text) };
        Ok(reached.into_iter().flat_map(items_of).collect())
    }
}
