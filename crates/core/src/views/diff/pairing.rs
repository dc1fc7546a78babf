//! Decides which old row became which new one.

use std::{
    collections::{HashMap, VecDeque},
    ops::Range,
};

use actionscope_model::sort_by;
use imara_diff::{Algorithm, Diff, InternedInput};

/// How many unpaired rows of a changed stretch are tried as the origin of a new one. It keeps the work linear.
const CANDIDATES: usize = 48;
/// The share of words that two rows must have in common to be one row, edited.
const MIN_LIKENESS: f32 = 0.5;

/// For each new row, its old row.
pub(super) type Pairing = Vec<Option<Origin>>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Origin {
    pub row: usize,
    pub has_moved: bool,
}

/// Rows pair by identity. Where several share one, those with equal contents pair first, and the rest in order.
pub(super) fn by_identity(ids: [&[String]; 2], contents: [&[String]; 2]) -> Pairing {
    pairs_by_identity(ids, contents).origins
}

/// As [`by_identity`], and then what is left over pairs if it is alike.
pub(super) fn by_name_or_likeness(names: [&[String]; 2], [old, new]: [&[String]; 2]) -> Pairing {
    let mut pairs = pairs_by_identity(names, [old, new]);
    pairs.pair_similar((old, 0..old.len()), (new, 0..new.len()));
    pairs.origins
}

/// The old rows that became no new one.
pub(super) fn unpaired(origins: &Pairing, old_count: usize) -> impl Iterator<Item = usize> + use<> {
    let mut is_kept = vec![false; old_count];
    origins.iter().flatten().for_each(|origin| is_kept[origin.row] = true);
    (0..old_count).filter(move |&row| !is_kept[row])
}

fn pairs_by_identity([old_ids, new_ids]: [&[String]; 2], [old, new]: [&[String]; 2]) -> Pairs {
    let joined = |ids: &[String], contents: &[String]| -> Vec<String> {
        ids.iter().zip(contents).map(|(id, content)| format!("{id}\0{content}")).collect()
    };
    let mut pairs = Pairs::new(old.len(), new.len());
    pairs.pair_equal(&joined(old_ids, old), &joined(new_ids, new), false);
    pairs.pair_equal(old_ids, new_ids, false);
    pairs
}

/// Rows pair by content and order. Equal rows out of order have moved, and similar rows in one place were edited.
pub(super) fn by_content(old: &[String], new: &[String]) -> Pairing {
    let mut pairs = Pairs::new(old.len(), new.len());
    let stretches = changed_stretches(old, new);
    let mut next = (0, 0);
    for (before, after) in stretches.iter().cloned().chain([(old.len()..old.len(), new.len()..new.len())]) {
        (next.0..before.start).zip(next.1..after.start).for_each(|(old, new)| pairs.pair(old, new, false));
        next = (before.end, after.end);
    }
    pairs.pair_equal(old, new, true);
    for (before, after) in stretches {
        pairs.pair_similar((old, before), (new, after));
    }
    pairs.origins
}

/// The runs of old items that give way to runs of new ones.
pub(super) fn changed_stretches(old: &[String], new: &[String]) -> Vec<(Range<usize>, Range<usize>)> {
    let mut input = InternedInput::default();
    input.update_before(old.iter().map(String::as_str));
    input.update_after(new.iter().map(String::as_str));
    let mut diff = Diff::compute(Algorithm::Myers, &input);
    diff.postprocess_no_heuristic(&input);
    let range = |range: Range<u32>| range.start as usize..range.end as usize;
    diff.hunks().map(|hunk| (range(hunk.before), range(hunk.after))).collect()
}

struct Pairs {
    origins: Pairing,
    is_taken: Vec<bool>,
}

impl Pairs {
    fn new(old_count: usize, new_count: usize) -> Self {
        Self { origins: vec![None; new_count], is_taken: vec![false; old_count] }
    }

    fn pair(&mut self, old: usize, new: usize, has_moved: bool) {
        self.is_taken[old] = true;
        self.origins[new] = Some(Origin { row: old, has_moved });
    }

    fn pair_equal(&mut self, old: &[String], new: &[String], has_moved: bool) {
        let mut free: HashMap<&str, VecDeque<usize>> = HashMap::new();
        for (row, key) in old.iter().enumerate().filter(|&(row, _)| !self.is_taken[row]) {
            free.entry(key).or_default().push_back(row);
        }
        for (row, key) in new.iter().enumerate() {
            if self.origins[row].is_none()
                && let Some(origin) = free.get_mut(key.as_str()).and_then(VecDeque::pop_front)
            {
                self.pair(origin, row, has_moved);
            }
        }
    }

    /// The likest rows pair first, so that an inserted row does not take its neighbour's origin.
    fn pair_similar(&mut self, (old, before): (&[String], Range<usize>), (new, after): (&[String], Range<usize>)) {
        let old: Vec<_> = before.filter(|&row| !self.is_taken[row]).map(|row| (row, words(&old[row]))).collect();
        let new: Vec<_> = after.filter(|&row| self.origins[row].is_none()).map(|row| (row, words(&new[row]))).collect();
        let mut candidates = Vec::new();
        for (at, (new_row, new_words)) in new.iter().enumerate() {
            let centre = (at as u64 * old.len() as u64 / new.len() as u64) as usize;
            for (old_row, old_words) in old.iter().skip(centre.saturating_sub(CANDIDATES / 2)).take(CANDIDATES) {
                let likeness = likeness(old_words, new_words);
                if likeness >= MIN_LIKENESS {
                    candidates.push((((1.0 - likeness) * 1000.0) as usize, *old_row, *new_row));
                }
            }
        }
        sort_by(&mut candidates, Ord::cmp);
        for (_, old_row, new_row) in candidates {
            if !self.is_taken[old_row] && self.origins[new_row].is_none() {
                self.pair(old_row, new_row, false);
            }
        }
    }
}

fn words(text: &str) -> Vec<&str> {
    let mut words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    sort_by(&mut words, Ord::cmp);
    words
}

/// Dice's coefficient of two sorted lists.
fn likeness(left: &[&str], right: &[&str]) -> f32 {
    let (mut rest, mut shared) = (right.iter().peekable(), 0);
    for word in left {
        while rest.next_if(|other| *other < word).is_some() {}
        shared += usize::from(rest.next_if_eq(&word).is_some());
    }
    2.0 * shared as f32 / (left.len() + right.len()).max(1) as f32
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn rows(texts: &[&str]) -> Vec<String> {
        texts.iter().map(ToString::to_string).collect()
    }

    #[test]
    fn an_inserted_row_does_not_take_its_neighbours_origin() {
        let pairing =
            by_content(&rows(&["set speed of hero to 5"]), &rows(&["set size of ball to 5", "set speed of hero to 6"]));
        assert_eq!(pairing, [None, Some(Origin { row: 0, has_moved: false })]);
    }

    #[test]
    fn a_repeated_row_that_is_inserted_moves_nothing() {
        let pairing = by_content(&rows(&["a", "x", "b", "x"]), &rows(&["x", "a", "x", "b", "x"]));
        assert_eq!(pairing.iter().flatten().filter(|origin| !origin.has_moved).count(), 4);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_shuffle_pairs_every_row_once_with_its_equal(
            (old, new) in prop::collection::vec(0..9_u8, 0..40).prop_flat_map(|old| (Just(old.clone()), Just(old).prop_shuffle()))
        ) {
            let [old, new] = [old, new].map(|rows| rows.iter().map(|row| format!("row {row}")).collect::<Vec<_>>());
            let mut origins: Vec<usize> = by_content(&old, &new).iter().flatten().map(|origin| origin.row).collect();
            prop_assert_eq!(origins.iter().map(|&row| old[row].clone()).collect::<Vec<_>>(), new);
            origins.sort_unstable();
            prop_assert_eq!(origins, (0..old.len()).collect::<Vec<_>>());
        }
    }
}
