//! Gives each node a rank, from left to right.
//!
//! Edges that are on no cycle always point to a higher rank. Within a set of nodes that all reach each other, the rank
//! is the distance from the set's entrances, which keeps a dense knot of cancels a few ranks wide.

type Neighbours = [Vec<usize>];

pub(super) fn ranks(count: usize, edges: &[(usize, usize)]) -> Vec<usize> {
    let (mut next, mut previous) = (vec![Vec::new(); count], vec![Vec::new(); count]);
    for &(from, to) in edges.iter().filter(|(from, to)| from != to) {
        next[from].push(to);
        previous[to].push(from);
    }
    let mut ranks: Vec<Option<usize>> = vec![None; count];
    let mut knot_of = vec![usize::MAX; count];
    let mut seen = vec![false; count];
    // Kosaraju's algorithm, which finds the knots with those that lead to others first.
    for root in finishing_order(&next, 0..count, &mut vec![false; count]).into_iter().rev() {
        let knot = finishing_order(&previous, root..root + 1, &mut seen);
        knot.iter().for_each(|&node| knot_of[node] = root);
        let floor = |node: usize| previous[node].iter().filter_map(|&from| ranks[from]).max().map(|rank| rank + 1);
        let base = knot.iter().filter_map(|&node| floor(node)).max();
        let mut queue: Vec<usize> = knot.iter().copied().filter(|&node| floor(node).is_some()).collect();
        queue.extend(knot.iter().min().filter(|_| base.is_none()));
        queue.iter().for_each(|&node| ranks[node] = base.or(Some(0)));
        let mut done = 0;
        while let Some(&node) = queue.get(done) {
            done += 1;
            for &to in &next[node] {
                if knot_of[to] == root && ranks[to].is_none() {
                    ranks[to] = ranks[node].map(|rank| rank + 1);
                    queue.push(to);
                }
            }
        }
    }
    // A node that nothing leads to sits just before what it leads to.
    let pulled = |node: usize| next[node].iter().filter_map(|&to| ranks[to]?.checked_sub(1)).min();
    (0..count).map(|node| if previous[node].is_empty() { pulled(node) } else { ranks[node] }.unwrap_or(0)).collect()
}

/// A depth-first walk on a stack of its own, as wasm's is small.
fn finishing_order(neighbours: &Neighbours, roots: std::ops::Range<usize>, seen: &mut [bool]) -> Vec<usize> {
    let (mut finished, mut stack) = (Vec::new(), Vec::new());
    for root in roots {
        if !std::mem::replace(&mut seen[root], true) {
            stack.push((root, 0));
        }
        while let Some((node, visited)) = stack.pop() {
            let Some(&to) = neighbours[node].get(visited) else {
                finished.push(node);
                continue;
            };
            stack.push((node, visited + 1));
            if !std::mem::replace(&mut seen[to], true) {
                stack.push((to, 0));
            }
        }
    }
    finished
}
