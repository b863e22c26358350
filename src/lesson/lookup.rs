//! Finding one of a lesson's scenarios by the name that its steps use.

use super::NamedScenario;
use crate::text::{is_same_name, suggestion};

/// A lesson's scenarios, which need not have been read yet.
pub trait ScenarioLookup {
    /// Their names, in the order of the file.
    fn keys(&self) -> Vec<&str>;

    /// The one at a position, if it is there and sound.
    fn at(&self, position: usize) -> Option<&NamedScenario>;

    /// The one with this name.
    fn find(&self, key: &str) -> Result<&NamedScenario, String> {
        let keys = self.keys();
        let position = keys.iter().position(|known| is_same_name(known, key));
        position
            .and_then(|position| self.at(position))
            .ok_or_else(|| format!("`{}` is not a scenario; {}", key.trim(), suggestion(key, keys)))
    }
}

impl ScenarioLookup for Vec<NamedScenario> {
    fn keys(&self) -> Vec<&str> {
        self.iter().map(|it| it.key.as_str()).collect()
    }

    fn at(&self, position: usize) -> Option<&NamedScenario> {
        self.get(position)
    }
}
