//! Asks the system for room before a search needs it, since running out would abort the program.

use levelwright_engine::{EngineError, Fault};

use crate::rules::Fallible;

const ASK_EVERY_BYTES: u64 = 8 << 20;
/// Room for the replies in flight and for the other jobs, before they ask in their turn.
const HEADROOM_BYTES: u64 = 48 << 20;

#[derive(Default)]
pub(crate) struct Headroom {
    asked_at: u64,
}

impl Headroom {
    /// Fails if the system could not give much more than the `held` bytes, of which `in_tables` may double at once.
    /// That is an error and no limit, since it depends on the machine.
    #[inline]
    pub(crate) fn ensure(&mut self, held: u64, in_tables: u64) -> Fallible<()> {
        if held < self.asked_at + ASK_EVERY_BYTES {
            return Ok(());
        }
        self.asked_at = held;
        let mut trial = Vec::<u8>::new();
        let wanted = usize::try_from(HEADROOM_BYTES + in_tables).unwrap_or(usize::MAX);
        let is_there = trial.try_reserve_exact(wanted).is_ok();
        std::hint::black_box(&trial);
        if is_there {
            return Ok(());
        }
        let message = format!("the system had no more memory for the search once it held {} MiB", held >> 20);
        Err(EngineError::new(Fault::OutOfMemory, message))
    }
}
