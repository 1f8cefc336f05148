//! Writes a retuning into a plan, and leaves the rest of its text as it is.

use std::collections::{BTreeMap, HashSet};

use levelwright_engine::StarRule;
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, TableLike, Value};

use crate::{Numbering, Outline, Retuning};

const TUNED_NOTE: &str = "\n# Written by `levelwright tune --apply`, from what players did.\n";
const NUMBERS_NOTE: &str =
    "\n# What level numbers meant in each file of attempts, by its digest, before levels moved.\n";

/// The plan's new text. `numbered` has, by digest, how each file that names levels by number was read.
/// An `Err` says what in the plan stands in the way.
pub fn edit_plan(
    text: &str,
    outline: &Outline,
    retuning: &Retuning,
    numbered: &BTreeMap<String, Numbering>,
) -> Result<String, String> {
    let mut plan: DocumentMut = text.parse().map_err(|error: toml_edit::TomlError| error.message().to_owned())?;
    // Comments at the end of the file stay above a table that is added there.
    let ending = plan.trailing().as_str().unwrap_or_default().trim_end().to_owned();
    let had_tuned = spelling(plan.as_table(), "tuned").is_some();
    for (&pack, &gate) in &retuning.gates {
        let table = pack_table(&mut plan, pack).ok_or("its packs are not a list of tables")?;
        set(table, "gate", i64::from(gate).into());
    }
    if retuning.moves_levels() || !retuning.stars.is_empty() {
        let note = if ending.is_empty() { TUNED_NOTE.to_owned() } else { format!("{ending}\n{TUNED_NOTE}") };
        if !had_tuned {
            plan.set_trailing("");
        }
        let tuned = table_in(plan.as_table_mut(), "tuned", &note)?;
        if retuning.moves_levels() {
            write_order(tuned, outline, retuning);
        }
        for (&level, rule) in &retuning.stars {
            set(table_in(tuned, "stars", "\n")?, &outline.levels[level].id, star_rule(*rule)?);
        }
        if retuning.moves_levels() && (!numbered.is_empty() || spelling(tuned, "numbers").is_some()) {
            write_numbers(table_in(tuned, "numbers", NUMBERS_NOTE)?, outline, retuning, numbered);
        }
    }
    Ok(plan.to_string())
}

/// The key as the plan spells it, since plans are read in any letter case.
fn spelling(table: &dyn TableLike, key: &str) -> Option<String> {
    table.iter().map(|(written, _)| written.to_owned()).find(|written| written.eq_ignore_ascii_case(key))
}

/// Keeps any comment beside the value that is replaced.
fn set(table: &mut dyn TableLike, key: &str, mut value: Value) {
    let key = spelling(table, key).unwrap_or_else(|| key.to_owned());
    match table.get_mut(&key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => {
            table.insert(&key, value.into());
        }
    }
}

fn pack_table(plan: &mut DocumentMut, index: usize) -> Option<&mut dyn TableLike> {
    let key = spelling(plan.as_table(), "pack")?;
    plan.get_mut(&key)?.get_mut(index)?.as_table_like_mut()
}

/// The table under `key`, which is added after `note` if it is missing.
fn table_in<'a>(parent: &'a mut dyn TableLike, key: &str, note: &str) -> Result<&'a mut dyn TableLike, String> {
    let written = spelling(parent, key);
    if written.is_none() {
        let mut table = Table::new();
        table.decor_mut().set_prefix(note);
        parent.insert(key, table.into());
    }
    let table = parent.get_mut(written.as_deref().unwrap_or(key)).and_then(Item::as_table_like_mut);
    table.ok_or_else(|| format!("`{key}` is not a table"))
}

/// Lists the levels that move, and those that an earlier round listed, with any comment that one had.
fn write_order(tuned: &mut dyn TableLike, outline: &Outline, retuning: &Retuning) {
    let old = spelling(tuned, "order").and_then(|key| tuned.get(&key)?.as_array().cloned()).unwrap_or_default();
    let listed: HashSet<&str> = old.iter().filter_map(Value::as_str).collect();
    let mut order = Array::new();
    for (slot, &level) in retuning.order.iter().enumerate() {
        let id = outline.levels[level].id.as_str();
        if slot != level || listed.contains(id) {
            let prefix = old.iter().find(|it| it.as_str() == Some(id)).and_then(|it| it.decor().prefix()?.as_str());
            let prefix = prefix.filter(|prefix| prefix.contains('#')).unwrap_or("\n    ");
            order.push_formatted(Value::from(id).decorated(prefix, ""));
        }
    }
    order.set_trailing_comma(true);
    order.set_trailing(old.trailing().as_str().filter(|trailing| trailing.contains('#')).unwrap_or("\n"));
    set(tuned, "order", order.into());
}

/// Notes what each number meant, so that reading a file again does not undo the moves.
fn write_numbers(
    numbers: &mut dyn TableLike,
    outline: &Outline,
    retuning: &Retuning,
    numbered: &BTreeMap<String, Numbering>,
) {
    for (digest, numbering) in numbered {
        let is_todays =
            |number: u32, id: &str| outline.levels.get((number as usize).wrapping_sub(1)).is_some_and(|it| it.id == id);
        let differing = numbering.iter().filter(|(number, id)| !is_todays(**number, id));
        if !numbers.contains_key(digest) {
            let table: InlineTable = differing.map(|(number, id)| (number.to_string(), id.as_str())).collect();
            numbers.insert(digest, Value::from(table).into());
        }
    }
    for file in numbers.iter_mut().filter_map(|(_, file)| file.as_inline_table_mut()) {
        for (slot, _) in retuning.order.iter().enumerate().filter(|(slot, level)| slot != *level) {
            file.get_or_insert((slot + 1).to_string(), outline.levels[slot].id.as_str());
        }
        file.fmt();
    }
}

fn star_rule(rule: StarRule) -> Result<Value, String> {
    let number = |number: u32| Value::from(i64::from(number));
    let keys: Vec<(&str, Value)> = match rule {
        StarRule::Moves { three, two } => {
            vec![("kind", "moves".into()), ("three", number(three)), ("two", number(two))]
        }
        StarRule::Score { thresholds } => {
            vec![("kind", "score".into()), ("thresholds", thresholds.into_iter().map(i64::from).collect())]
        }
        StarRule::Time { seconds } => vec![("kind", "time".into()), ("seconds", number(seconds))],
        _ => return Err(format!("{rule} is not a rule that can be tuned")),
    };
    Ok(keys.into_iter().collect::<InlineTable>().into())
}
