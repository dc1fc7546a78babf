//! A stable sort that is compiled once. The standard one adds about 10 KB to the page for each place that calls it.

use std::cmp::Ordering;

/// Up to this many items are sorted in place, with no allocation.
const SHORT: usize = 16;

pub fn sort<T: Ord>(items: &mut [T]) {
    sort_by(items, T::cmp);
}

pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if items.len() > SHORT {
        let swaps = sorting_swaps(items.len(), &|left, right| compare(&items[left], &items[right]));
        return swaps.into_iter().for_each(|(left, right)| items.swap(left, right));
    }
    for mut place in 1..items.len() {
        while place > 0 && compare(&items[place - 1], &items[place]).is_gt() {
            items.swap(place - 1, place);
            place -= 1;
        }
    }
}

pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |left, right| key(left).cmp(&key(right)));
}

#[inline(never)]
fn sorting_swaps(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut swaps = Vec::new();
    if (1..length).all(|index| compare(index - 1, index).is_le()) {
        return swaps;
    }
    let mut sources: Vec<usize> = (0..length).collect();
    sources.sort_by(|&left, &right| compare(left, right));
    for start in 0..length {
        let mut place = start;
        while sources[place] != start {
            let source = std::mem::replace(&mut sources[place], place);
            swaps.push((place, source));
            place = source;
        }
        sources[place] = place;
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_standard_sort_on_short_and_long_lists() {
        for (code, length) in (0..4_u32.pow(6)).flat_map(|code| [(code, 6), (code, 3 * SHORT)]) {
            let mut ours: Vec<_> = (0..length).map(|place| (code >> (2 * place % 11) & 3, place)).collect();
            let mut standard = ours.clone();
            sort_by_key(&mut ours, |item| item.0);
            standard.sort_by_key(|item| item.0);
            assert_eq!(ours, standard);
        }
    }
}
