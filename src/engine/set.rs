//! Sets of small numbers: some values of a variable, or some cells of a joint table.

use std::rc::Rc;

/// Some of the numbers below a size.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct IndexSet {
    bits: Bits,
    size: usize,
}

/// A bit for each number. Nearly every set fits in one word, and a frame makes thousands of them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Bits {
    Few(u64),
    Many(Rc<[u64]>),
}

const WORD: usize = u64::BITS as usize;

impl IndexSet {
    /// The set whose bits are what `word` gives for each position. Any past `size` are dropped.
    fn from_words(size: usize, word: impl Fn(usize) -> u64) -> Self {
        let within = |at: usize| word(at) & !u64::MAX.unbounded_shl((size - at * WORD) as u32);
        let bits = if size <= WORD { Bits::Few(within(0)) } else { Bits::many(size, &within) };
        Self { bits, size }
    }

    fn words(&self) -> &[u64] {
        match &self.bits {
            Bits::Few(word) => std::slice::from_ref(word),
            Bits::Many(words) => words,
        }
    }

    /// All of `size` things.
    pub fn all(size: usize) -> Self {
        Self::from_words(size, |_| u64::MAX)
    }

    /// Just one of `size` things.
    pub fn only(index: usize, size: usize) -> Self {
        debug_assert!(index < size);
        Self::from_words(size, |at| u64::from(at == index / WORD) << (index % WORD))
    }

    /// These of `size` things.
    pub fn of(members: impl IntoIterator<Item = usize>, size: usize) -> Self {
        let mut words = vec![0; size / WORD + 1];
        for index in members {
            debug_assert!(index < size);
            words[index / WORD] |= 1 << (index % WORD);
        }
        Self::from_words(size, |at| words[at])
    }

    /// Those that are not in this set.
    pub fn others(&self) -> Self {
        let own = self.words();
        Self::from_words(self.size, |at| !own[at])
    }

    /// Those in both of two sets of the same things.
    pub fn and(&self, other: &Self) -> Self {
        self.combined(other, |own, others| own & others)
    }

    /// Those in either of two sets of the same things.
    pub fn or(&self, other: &Self) -> Self {
        self.combined(other, |own, others| own | others)
    }

    fn combined(&self, other: &Self, bitwise: impl Fn(u64, u64) -> u64) -> Self {
        debug_assert_eq!(self.size, other.size);
        let (own, others) = (self.words(), other.words());
        Self::from_words(self.size, |at| bitwise(own[at], others[at]))
    }

    /// Whether `index` is a member.
    pub fn contains(&self, index: usize) -> bool {
        self.words().get(index / WORD).is_some_and(|word| word >> (index % WORD) & 1 == 1)
    }

    /// Whether every member is in `other` too.
    pub fn is_within(&self, other: &Self) -> bool {
        self.and(other) == *self
    }

    /// How many members it has.
    pub fn len(&self) -> usize {
        self.words().iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether it has no members.
    pub fn is_empty(&self) -> bool {
        self.words().iter().all(|word| *word == 0)
    }

    /// How many things it is chosen from.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Whether nothing is left out.
    pub fn is_all(&self) -> bool {
        self.len() == self.size
    }

    /// Its only member, if it has just one.
    pub fn single(&self) -> Option<usize> {
        match self.bits {
            Bits::Few(word) => word.is_power_of_two().then_some(word.trailing_zeros() as usize),
            Bits::Many(_) => self.iter().next().filter(|_| self.len() == 1),
        }
    }

    /// Its members in order.
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        let (words, mut at) = (self.words(), 0);
        let mut left = words[0];
        std::iter::from_fn(move || {
            while left == 0 {
                at += 1;
                left = *words.get(at)?;
            }
            let member = at * WORD + left.trailing_zeros() as usize;
            left &= left - 1;
            Some(member)
        })
    }
}

impl Bits {
    fn many(size: usize, word: &dyn Fn(usize) -> u64) -> Self {
        Self::Many((0..size.div_ceil(WORD)).map(word).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_agree_with_lists_of_their_members() {
        let mut rng = fastrand::Rng::with_seed(1);
        for size in [0, 1, 2, 63, 64, 65, 127, 128, 129, 300].repeat(40) {
            let [one, two]: [Vec<usize>; 2] = [1, 2].map(|_| {
                let odds = rng.u64(1..=size as u64 + 1);
                (0..size).filter(|_| rng.u64(..odds) == 0).collect()
            });
            let those = |test: &dyn Fn(&usize) -> bool| (0..size).filter(test).collect::<Vec<_>>();
            let listed = |set: IndexSet| set.iter().collect::<Vec<_>>();
            let [own, other] = [&one, &two].map(|it| IndexSet::of(it.iter().copied(), size));
            assert_eq!(listed(own.others()), those(&|it| !one.contains(it)));
            assert_eq!(listed(own.and(&other)), those(&|it| one.contains(it) && two.contains(it)));
            assert_eq!(listed(own.or(&other)), those(&|it| one.contains(it) || two.contains(it)));
            assert_eq!(those(&|it| own.contains(*it)), one);
            assert_eq!(own.is_within(&other), one.iter().all(|it| two.contains(it)));
            assert_eq!((own.len(), own.is_empty()), (one.len(), one.is_empty()));
            assert_eq!(own == IndexSet::all(size), one.len() == size);
            let only = one.first().filter(|_| one.len() == 1);
            assert_eq!(own.single(), only.copied());
            assert_eq!(
                one.first().is_some_and(|it| own == IndexSet::only(*it, size)),
                only.is_some()
            );
        }
    }
}
