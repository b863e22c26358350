//! A whole number of people or things.

/// A count that somebody gave, within the stated limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Count(u64);

impl Count {
    /// The largest count: 10^12.
    pub const MAX: Self = Self(1_000_000_000_000);

    /// `value` as a count, if it is within the limit.
    pub const fn new(value: u64) -> Option<Self> {
        if value <= Self::MAX.0 { Some(Self(value)) } else { None }
    }

    /// `value` as a count, stopping at the limit.
    pub fn capped(value: u64) -> Self {
        Self(value).min(Self::MAX)
    }

    /// The number itself.
    pub const fn get(self) -> u64 {
        self.0
    }
}
