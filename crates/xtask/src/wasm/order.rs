//! The order of functions that gzip does best with.
//!
//! It looks back only 32 KB, so it misses most of the likeness between the copies of a generic function. Putting each
//! function after those that it resembles saves 5%.

use rustc_hash::FxHashMap;

/// Functions are alike if they share runs of this many bytes.
const RUN_BYTES: usize = 6;
/// A run that is in more functions is always in gzip's sight anyway.
const COMMON_RUN: usize = 300;
const WINDOW_BYTES: usize = 30_000;
/// Without it, the tiniest functions would always be the most alike.
const SIZE_BIAS: usize = 30;

/// Takes next, each time, the function that has the largest share of its runs in the window of those just taken.
pub fn by_likeness(bodies: &[&[u8]]) -> Vec<usize> {
    let runs = SharedRuns::of(bodies);
    let mut in_window = vec![0_u32; runs.holders.len()];
    let (mut matches, mut is_taken) = (vec![0_usize; bodies.len()], vec![false; bodies.len()]);
    let (mut order, mut window_start, mut window_bytes) = (Vec::<usize>::new(), 0, 0);
    let likeness = |matches: usize, function: usize| (matches << 8) / (bodies[function].len() + SIZE_BIAS);
    while let Some(next) =
        (0..bodies.len()).rev().filter(|&function| !is_taken[function]).max_by_key(|&at| likeness(matches[at], at))
    {
        is_taken[next] = true;
        order.push(next);
        window_bytes += bodies[next].len();
        for &run in &runs.by_function[next] {
            in_window[run] += 1;
            if in_window[run] == 1 {
                let weight = runs.weight(run);
                runs.holders[run].iter().for_each(|&holder| matches[holder] += weight);
            }
        }
        while window_bytes > WINDOW_BYTES && order[window_start] != next {
            let oldest = order[window_start];
            (window_start, window_bytes) = (window_start + 1, window_bytes - bodies[oldest].len());
            for &run in &runs.by_function[oldest] {
                in_window[run] -= 1;
                if in_window[run] == 0 {
                    let weight = runs.weight(run);
                    runs.holders[run].iter().for_each(|&holder| matches[holder] -= weight);
                }
            }
        }
    }
    order
}

/// The runs of bytes that several functions have, but not very many.
struct SharedRuns {
    /// For each run, the functions that have it.
    holders: Vec<Vec<usize>>,
    by_function: Vec<Vec<usize>>,
}

impl SharedRuns {
    /// A rare run has fewer chances to be matched later.
    fn weight(&self, run: usize) -> usize {
        (1_000_000 / (self.holders[run].len() - 1)).isqrt()
    }

    fn of(bodies: &[&[u8]]) -> Self {
        let mut found: FxHashMap<&[u8], Vec<usize>> = FxHashMap::default();
        for (function, body) in bodies.iter().enumerate() {
            for run in body.windows(RUN_BYTES) {
                let holders = found.entry(run).or_default();
                if holders.last() != Some(&function) {
                    holders.push(function);
                }
            }
        }
        let holders: Vec<_> = found.into_values().filter(|holders| (2..=COMMON_RUN).contains(&holders.len())).collect();
        let mut by_function = vec![Vec::new(); bodies.len()];
        for (run, functions) in holders.iter().enumerate() {
            functions.iter().for_each(|&function| by_function[function].push(run));
        }
        Self { holders, by_function }
    }
}
