//! Work on all cores.

use std::{
    num::NonZero,
    panic,
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};

use actionscope_core::Workspace;
use actionscope_model::{Answer, Library, Query, Result};

pub fn answer(workspace: &Workspace, subject: &str, query: &Query) -> Result<Answer> {
    let parts = workspace.split(subject, query);
    if parts.is_empty() {
        return workspace.answer(subject, query);
    }
    let mut whole = Answer::default();
    for part in map(&parts, |part| workspace.answer(subject, part)) {
        whole.append(part?);
    }
    Ok(whole)
}

/// The results come in the order of the items.
pub fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let take_turns = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        indices.map_while(|index| Some((index, work(items.get(index)?)))).collect::<Vec<_>>()
    };
    let threads = if items.len() > 1 { thread::available_parallelism().map_or(1, NonZero::get) } else { 1 };
    let mut results = thread::scope(|scope| {
        let workers: Vec<_> = (1..threads.min(items.len())).map(|_| scope.spawn(take_turns)).collect();
        let mut results = take_turns();
        for worker in workers {
            results.extend(worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
        results
    });
    results.sort_unstable_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
