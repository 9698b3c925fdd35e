//! The posted contracts. When there are too many, the one unused for longest is forgotten.

use std::collections::VecDeque;

const MAX_CONTRACTS: usize = 64;
/// Counted in the size of their text.
const MAX_BYTES: usize = 8 << 20;

/// Entries of id, size and value, from the least recently used.
pub struct Shelf<T>(VecDeque<(String, usize, T)>);

impl<T: Clone> Shelf<T> {
    pub fn new() -> Self {
        Self(VecDeque::new())
    }

    pub fn get(&mut self, id: &str) -> Option<T> {
        let position = self.0.iter().rposition(|(key, ..)| key == id)?;
        let entry = self.0.remove(position)?;
        let value = entry.2.clone();
        self.0.push_back(entry);
        Some(value)
    }

    pub fn put(&mut self, id: String, bytes: usize, value: T) {
        self.0.retain(|(key, ..)| *key != id);
        self.0.push_back((id, bytes, value));
        while self.0.len() > MAX_CONTRACTS || self.bytes() > MAX_BYTES {
            self.0.pop_front();
        }
    }

    fn bytes(&self) -> usize {
        self.0.iter().map(|(_, bytes, _)| bytes).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_contract_unused_for_longest_goes_first() {
        let mut shelf = Shelf::new();
        for number in 0..MAX_CONTRACTS {
            shelf.put(number.to_string(), 1, number);
        }
        assert_eq!(shelf.get("0"), Some(0));
        shelf.put("new".into(), 1, 99);
        let kept = ["0", "1", "2", "new"].map(|id| shelf.get(id));
        assert_eq!(kept, [Some(0), None, Some(2), Some(99)]);
    }

    #[test]
    fn bytes_are_bounded_and_a_repeat_counts_once() {
        let mut shelf = Shelf::new();
        for id in ["a", "b", "b"] {
            shelf.put(id.into(), MAX_BYTES / 2, ());
        }
        assert_eq!(shelf.get("a"), Some(()));
        shelf.put("c".into(), 1, ());
        assert_eq!(["a", "b"].map(|id| shelf.get(id)), [Some(()), None]);
    }
}
