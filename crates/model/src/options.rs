//! Option values by name.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::sort_by;

/// Values as typed, in the order of their names. A flag that is on holds `true`.
///
/// Every link has one or two, and a table has a link in each row. A B-tree would take ten times the memory.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Options(Vec<(String, String)>);

impl Options {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn get(&self, name: &str) -> Option<&String> {
        Some(&self.0[self.place(name).ok()?].1)
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut String> {
        let place = self.place(name).ok()?;
        Some(&mut self.0[place].1)
    }

    pub fn insert(&mut self, name: String, value: String) {
        match self.place(&name) {
            Ok(place) => self.0[place].1 = value,
            Err(_) if self.0.is_empty() => self.0 = vec![(name, value)],
            Err(place) => self.0.insert(place, (name, value)),
        }
    }

    pub fn remove(&mut self, name: &str) -> Option<String> {
        Some(self.0.remove(self.place(name).ok()?).1)
    }

    pub fn retain(&mut self, is_kept: impl Fn(&String) -> bool) {
        self.0.retain(|(name, _)| is_kept(name));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> std::slice::Iter<'_, (String, String)> {
        self.0.iter()
    }

    pub fn keys(&self) -> impl Iterator<Item = &String> {
        self.iter().map(|(name, _)| name)
    }

    fn place(&self, name: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|(known, _)| known.as_str().cmp(name))
    }
}

impl Extend<(String, String)> for Options {
    fn extend<I: IntoIterator<Item = (String, String)>>(&mut self, pairs: I) {
        pairs.into_iter().for_each(|(name, value)| self.insert(name, value));
    }
}

impl FromIterator<(String, String)> for Options {
    /// Sorting first keeps a link with very many from taking quadratic time.
    fn from_iter<I: IntoIterator<Item = (String, String)>>(pairs: I) -> Self {
        let mut pairs: Vec<_> = pairs.into_iter().collect();
        sort_by(&mut pairs, |left, right| left.0.cmp(&right.0));
        let mut options = Self::new();
        options.extend(pairs);
        options
    }
}

impl IntoIterator for Options {
    type Item = (String, String);
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl Serialize for Options {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().map(|(name, value)| (name, value)))
    }
}

impl<'de> Deserialize<'de> for Options {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::new())
    }
}

impl<'de> de::Visitor<'de> for Options {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("option values by name")
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(pair) = map.next_entry()? {
            self.0.push(pair);
        }
        Ok(self.into_iter().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_given_does_not_matter_and_a_later_value_wins() {
        let options: Options = serde_json::from_str(r#"{"vs":"a","gap":"1","state":"200","gap":"2"}"#).unwrap();
        assert_eq!(serde_json::to_string(&options).unwrap(), r#"{"gap":"2","state":"200","vs":"a"}"#);
        assert_eq!(options.get("state").unwrap(), "200");
    }
}
