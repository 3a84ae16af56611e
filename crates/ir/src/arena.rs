//! Typed handles and the arenas that they index.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

/// A handle to a `T` in an [`Arena`].
pub struct Id<T>(u32, PhantomData<fn() -> T>);

impl<T> Id<T> {
    pub fn new(index: usize) -> Self {
        Self(index as u32, PhantomData)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

// Written out because deriving would demand each trait of `T` too.
impl<T> Copy for Id<T> {}
impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}
impl<T> Eq for Id<T> {}
impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}
impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.0.cmp(&other.0)
    }
}
impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}
impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}
impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

/// Append-only storage. An entry that nothing refers to any more simply stays behind.
#[derive(Clone, Debug)]
pub struct Arena<T>(Vec<T>);

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Arena<T> {
    #[inline]
    pub fn push(&mut self, value: T) -> Id<T> {
        let id = Id::new(self.0.len());
        self.0.push(value);
        id
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn reserve(&mut self, additional: usize) {
        self.0.reserve(additional);
    }

    /// Takes back the entries from `len` on. Nothing may refer to them.
    pub fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Id<T>> + use<T> {
        (0..self.0.len()).map(Id::new)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Id<T>, &T)> {
        self.0.iter().enumerate().map(|(index, value)| (Id::new(index), value))
    }
}

impl<T> Index<Id<T>> for Arena<T> {
    type Output = T;
    #[inline]
    fn index(&self, id: Id<T>) -> &T {
        &self.0[id.index()]
    }
}

impl<T> IndexMut<Id<T>> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        &mut self.0[id.index()]
    }
}

/// A dense side table: a `V` for every `Id<T>`. Entries never written read as the default.
#[derive(Clone, Debug)]
pub struct IdMap<T, V> {
    values: Vec<V>,
    absent: V,
    key: PhantomData<fn() -> T>,
}

impl<T, V: Default> Default for IdMap<T, V> {
    fn default() -> Self {
        Self { values: Vec::new(), absent: V::default(), key: PhantomData }
    }
}

impl<T, V: Default> IdMap<T, V> {
    /// A table that already has room for every entry of `arena`.
    pub fn for_arena(arena: &Arena<T>) -> Self {
        Self { values: std::iter::repeat_with(V::default).take(arena.len()).collect(), ..Self::default() }
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.values.iter_mut()
    }

    #[cold]
    fn grow_to(&mut self, id: Id<T>) {
        self.values.resize_with((id.index() + 1).next_power_of_two().max(32), V::default);
    }
}

impl<T, V> Index<Id<T>> for IdMap<T, V> {
    type Output = V;
    #[inline]
    fn index(&self, id: Id<T>) -> &V {
        self.values.get(id.index()).unwrap_or(&self.absent)
    }
}

impl<T, V: Default> IndexMut<Id<T>> for IdMap<T, V> {
    #[inline]
    fn index_mut(&mut self, id: Id<T>) -> &mut V {
        if id.index() >= self.values.len() {
            self.grow_to(id);
        }
        &mut self.values[id.index()]
    }
}
