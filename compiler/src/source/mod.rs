//! A contract's text: getting it from bytes, and naming places in it.

mod decode;
mod lines;

use std::ops::Range;

pub use decode::{DecodeError, decode};
pub use lines::{LineIndex, Position};

/// A stretch of a contract, in bytes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The first byte.
    pub start: usize,
    /// One past the last byte.
    pub end: usize,
}

impl Span {
    /// The bytes from `start` up to `end`.
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// The span as an index into the text.
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    /// Whether a cursor at `offset` is inside the span or at one of its ends.
    pub fn touches(self, offset: usize) -> bool {
        self.start <= offset && offset <= self.end
    }

    pub(crate) fn at(offset: usize) -> Self {
        Self::new(offset, offset)
    }

    pub(crate) fn to(self, last: Self) -> Self {
        Self::new(self.start, last.end)
    }
}

pub(crate) const LINE_ENDS: [char; 2] = ['\n', '\r'];
