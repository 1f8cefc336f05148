//! Every position that one pass has met, stored once.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use levelwright_engine::{Limit, Limits};
use rustc_hash::FxBuildHasher;

use crate::memory::Headroom;
use crate::rules::{Fallible, Fingerprint, Rules};
use crate::store::Store;

/// What a position is counted as, beyond its state: its record, its key, and its places in the table and a queue.
const BYTES_FOR_EACH: u64 = 64;
/// The number of the position that a pass starts from.
pub(super) const ROOT: u32 = 0;
const NO_KEY: Fingerprint = Fingerprint(0);

/// How a position was best reached.
#[derive(Clone, Copy)]
pub(super) struct Record {
    pub(super) parent: u32,
    pub(super) depth: u32,
    hash: u32,
}

/// What a position is looked up by.
#[derive(Clone, Copy)]
pub(super) struct Tag {
    key: Option<Fingerprint>,
    hash: u32,
}

impl Tag {
    /// By the game's key, where it gives one.
    #[inline]
    pub(super) fn of<R: Rules>(rules: &R, position: &R::Position) -> Self {
        match rules.key(position) {
            Some(key) => Self { key: Some(key), hash: key.0 as u32 },
            None => Self::of_state(R::state(position)),
        }
    }

    /// By the whole state, whatever the game says.
    #[inline]
    pub(super) fn of_state(state: &(impl std::hash::Hash + ?Sized)) -> Self {
        let hash = FxBuildHasher.hash_one(state);
        Self { key: None, hash: (hash ^ (hash >> 32)) as u32 }
    }

    pub(super) fn is_key(self) -> bool {
        self.key.is_some()
    }
}

/// The table wants entropy in the top bits and the bottom ones.
#[inline]
fn spread(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// How much a pass may hold.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub(super) bytes: u64,
    pub(super) states: u32,
}

impl Room {
    pub(super) fn of(limits: Limits) -> Self {
        Self { bytes: limits.max_memory, states: limits.max_states.unwrap_or(u32::MAX) }
    }
}

pub(super) struct Registry<R: Rules> {
    states: R::Store,
    records: Vec<Record>,
    /// As long as the number of the last position that had a key.
    keys: Vec<Fingerprint>,
    table: HashTable<u32>,
    bytes: u64,
    headroom: Headroom,
}

impl<R: Rules> Registry<R> {
    pub(super) fn new(root: &R::State, tag: Tag) -> Self {
        let (states, records, keys, table, headroom) = Default::default();
        let mut registry = Self { states, records, keys, table, bytes: 0, headroom };
        registry.add(root, tag, ROOT, 0);
        registry
    }

    pub(super) fn len(&self) -> u32 {
        self.records.len() as u32
    }

    pub(super) fn has_keys(&self) -> bool {
        !self.keys.is_empty()
    }

    pub(super) fn state(&self, id: u32) -> &R::State {
        self.states.get(id)
    }

    pub(super) fn record(&self, id: u32) -> Record {
        self.records[id as usize]
    }

    #[inline]
    pub(super) fn is(&self, id: u32, state: &R::State, tag: Tag) -> bool {
        let stored = self.keys.get(id as usize).copied().unwrap_or(NO_KEY);
        stored == tag.key.unwrap_or(NO_KEY) && (tag.is_key() || self.states.get(id) == state)
    }

    #[inline]
    pub(super) fn find(&self, state: &R::State, tag: Tag) -> Option<u32> {
        self.table.find(spread(tag.hash), |&id| self.is(id, state, tag)).copied()
    }

    #[inline]
    pub(super) fn add(&mut self, state: &R::State, tag: Tag, parent: u32, depth: u32) -> u32 {
        let id = self.len();
        self.bytes += self.states.put(id, state) + BYTES_FOR_EACH;
        self.records.push(Record { parent, depth, hash: tag.hash });
        if let Some(key) = tag.key {
            self.keys.resize(id as usize, NO_KEY);
            self.keys.push(key);
        }
        self.table.insert_unique(spread(tag.hash), id, |&id| spread(self.records[id as usize].hash));
        id
    }

    /// Records a shorter way to a position. Its state is replaced too, since it may count moves that its key leaves
    /// out. Returns whether that state differed.
    pub(super) fn reach_sooner(&mut self, id: u32, state: &R::State, parent: u32, depth: u32) -> bool {
        self.records[id as usize] = Record { parent, depth, ..self.record(id) };
        let differs = self.states.get(id) != state;
        if differs {
            self.bytes += self.states.put(id, state);
        }
        differs
    }

    /// Counts memory that the pass holds beside the registry.
    pub(super) fn count(&mut self, bytes: u64) {
        self.bytes += bytes;
    }

    /// The limit that leaves no room for another position, if one does.
    #[inline]
    pub(super) fn overflow(&mut self, room: Room) -> Fallible<Option<Limit>> {
        if self.len() >= room.states {
            return Ok(Some(Limit::States));
        }
        if self.bytes >= room.bytes {
            return Ok(Some(Limit::Memory));
        }
        let in_tables = u64::from(self.len()) * (BYTES_FOR_EACH + R::Store::BYTES_IN_PLACE);
        self.headroom.ensure(self.bytes, in_tables)?;
        Ok(None)
    }

    /// What is left of `room` for another pass, while this one is kept.
    pub(super) fn leaves(&self, room: Room) -> Room {
        Room { bytes: room.bytes.saturating_sub(self.bytes), states: room.states.saturating_sub(self.len()) }
    }

    /// The positions from the one after the root to `last`.
    pub(super) fn path_to(&self, mut last: u32) -> Vec<u32> {
        let mut path = Vec::new();
        while last != ROOT {
            path.push(last);
            last = self.record(last).parent;
        }
        path.reverse();
        path
    }
}
