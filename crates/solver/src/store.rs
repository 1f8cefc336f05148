//! Where a search keeps its states.

use std::hash::{Hash, Hasher};

/// States, numbered from 0 in the order that they were added.
pub trait Store<State: ?Sized>: Default {
    /// The bytes of each state that lie in one list, which doubles as it grows.
    const BYTES_IN_PLACE: u64;

    /// Stores `state` as number `id`, which is the next number or replaces an earlier state.
    /// Returns the bytes that it takes.
    fn put(&mut self, id: u32, state: &State) -> u64;

    /// The state of this number.
    fn get(&self, id: u32) -> &State;
}

fn set<T>(items: &mut Vec<T>, id: u32, item: T) {
    match items.get_mut(id as usize) {
        Some(earlier) => *earlier = item,
        None => items.push(item),
    }
}

/// The states of a typed game.
pub struct Values<State>(Vec<State>);

impl<State> Default for Values<State> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<State: Clone + Hash> Store<State> for Values<State> {
    const BYTES_IN_PLACE: u64 = size_of::<State>() as u64;

    fn put(&mut self, id: u32, state: &State) -> u64 {
        set(&mut self.0, id, state.clone());
        // What a state owns cannot be seen, but it is about what it hashes.
        let mut owned = ByteCounter(0);
        if std::mem::needs_drop::<State>() {
            state.hash(&mut owned);
        }
        Self::BYTES_IN_PLACE + owned.finish()
    }

    fn get(&self, id: u32) -> &State {
        &self.0[id as usize]
    }
}

struct ByteCounter(u64);

impl Hasher for ByteCounter {
    fn write(&mut self, bytes: &[u8]) {
        self.0 += bytes.len() as u64;
    }

    /// A length comes with an allocation, which has a header and is rounded up.
    fn write_usize(&mut self, _: usize) {
        self.0 += 24;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// States that are text, end to end in blocks, so that none needs an allocation of its own.
#[derive(Default)]
pub struct Texts {
    blocks: Vec<String>,
    spans: Vec<Span>,
}

#[derive(Clone, Copy)]
struct Span {
    block: u32,
    start: u32,
    length: u32,
}

impl Store<str> for Texts {
    const BYTES_IN_PLACE: u64 = 0;

    fn put(&mut self, id: u32, state: &str) -> u64 {
        const FIRST_BLOCK_BYTES: usize = 4 << 10;
        const DOUBLINGS: usize = 8;
        if self.blocks.last().is_none_or(|block| block.capacity() - block.len() < state.len()) {
            let usual = FIRST_BLOCK_BYTES << self.blocks.len().min(DOUBLINGS);
            // A whole number of such states fits, so that large ones waste no room.
            self.blocks.push(String::with_capacity(usual.next_multiple_of(state.len().max(1))));
        }
        let last = self.blocks.len() - 1;
        let span = Span { block: last as u32, start: self.blocks[last].len() as u32, length: state.len() as u32 };
        self.blocks[last].push_str(state);
        set(&mut self.spans, id, span);
        state.len() as u64
    }

    fn get(&self, id: u32) -> &str {
        let Span { block, start, length } = self.spans[id as usize];
        &self.blocks[block as usize][start as usize..][..length as usize]
    }
}
