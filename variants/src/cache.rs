//! A small cache that threads share.

use std::collections::VecDeque;
use std::sync::{PoisonError, RwLock};

/// The latest few values made. Keys are matched by a predicate, so that a hit builds no key.
#[derive(Debug)]
pub(crate) struct Cache<K, V, const CAPACITY: usize = 32>(RwLock<VecDeque<(K, V)>>);

impl<K, V, const CAPACITY: usize> Default for Cache<K, V, CAPACITY> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<K, V: Clone, const CAPACITY: usize> Cache<K, V, CAPACITY> {
    /// The value whose key `matches`, made if there is none. No lock is held while making it.
    pub fn get_or_make<E>(
        &self,
        matches: impl Fn(&K) -> bool,
        make: impl FnOnce() -> Result<(K, V), E>,
    ) -> Result<V, E> {
        let find = |all: &VecDeque<(K, V)>| all.iter().find(|(key, _)| matches(key)).map(|hit| hit.1.clone());
        if let Some(value) = find(&self.0.read().unwrap_or_else(PoisonError::into_inner)) {
            return Ok(value);
        }
        let (key, value) = make()?;
        let mut all = self.0.write().unwrap_or_else(PoisonError::into_inner);
        // Another thread may have made it meanwhile, and all must share one.
        if let Some(value) = find(&all) {
            return Ok(value);
        }
        all.truncate(CAPACITY - 1);
        all.push_front((key, value.clone()));
        Ok(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_only_the_latest_values() {
        let cache = Cache::<_, _, 4>::default();
        let get = |key, value| cache.get_or_make(|&known| known == key, || Ok::<_, ()>((key, value)));
        (0..=4).for_each(|key| assert_eq!(get(key, "first"), Ok("first")));
        assert_eq!(get(1, "second"), Ok("first"));
        assert_eq!(get(0, "second"), Ok("second"));
    }
}
