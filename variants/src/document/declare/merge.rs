//! Folding a document into those that it extends.

/// How a document combines with those it extends: an `Option` replaces, and a `Vec` appends.
pub(crate) trait Merge {
    /// Adds a later document's value. A built-in's values are left out, since a saved document names it.
    fn merge(&mut self, later: &Self, is_builtin: bool);
}

impl<T: Clone> Merge for Option<T> {
    fn merge(&mut self, later: &Self, is_builtin: bool) {
        if later.is_some() {
            *self = if is_builtin { None } else { later.clone() };
        }
    }
}

impl<T: Clone> Merge for Vec<T> {
    fn merge(&mut self, later: &Self, is_builtin: bool) {
        if !is_builtin {
            self.extend_from_slice(later);
        }
    }
}

impl Merge for () {
    fn merge(&mut self, _: &Self, _: bool) {}
}
