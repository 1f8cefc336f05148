//! An even sample of a stream whose length is not known.

const MOST_KEPT: usize = 512;

pub(super) struct Sample<T> {
    /// Each with its number, in the order that they came.
    pub(super) kept: Vec<(u32, T)>,
    /// A power of two.
    stride: u32,
    offered: u32,
}

impl<T: Clone> Sample<T> {
    pub(super) fn new() -> Self {
        Self { kept: Vec::new(), stride: 1, offered: 0 }
    }

    pub(super) fn offer(&mut self, id: u32, item: &T) {
        if self.offered & (self.stride - 1) == 0 {
            self.kept.push((id, item.clone()));
        }
        self.offered += 1;
        if self.kept.len() == MOST_KEPT {
            self.kept = std::mem::take(&mut self.kept).into_iter().step_by(2).collect();
            self.stride *= 2;
        }
    }
}
