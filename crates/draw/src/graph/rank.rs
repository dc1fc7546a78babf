//! Gives each node a rank, from left to right.
//!
//! Edges that are on no cycle always point to a higher rank. A knot is a set of nodes that all reach each other. A loose
//! one, such as a combo that restarts, is laid out along its longest path. A tight one, such as normals that all cancel
//! into each other, is laid out by distance from its first node, which keeps it a few ranks wide.

type Neighbours = [Vec<usize>];

/// A knot with more nodes, or more edges for each node, is tight.
const MAX_LOOSE_NODES: usize = 40;
const MAX_LOOSE_DEGREE: usize = 3;

pub(super) fn ranks(count: usize, edges: &[(usize, usize)]) -> Vec<usize> {
    let (mut next, mut previous) = (vec![Vec::new(); count], vec![Vec::new(); count]);
    for &(from, to) in edges.iter().filter(|(from, to)| from != to) {
        next[from].push(to);
        previous[to].push(from);
    }
    let mut ranks: Vec<Option<usize>> = vec![None; count];
    let mut knot_of = vec![usize::MAX; count];
    let (mut gathered, mut walled_off) = (vec![false; count], vec![true; count]);
    // Kosaraju's algorithm, which finds the knots with those that lead to others first.
    for root in finishing_order(&next, 0..count, &mut vec![false; count]).into_iter().rev() {
        let knot = finishing_order(&previous, root..root + 1, &mut gathered);
        let Some(&first) = knot.iter().min() else { continue };
        knot.iter().for_each(|&node| knot_of[node] = root);
        let floor = |node: usize, ranks: &[Option<usize>]| {
            previous[node].iter().filter_map(|&from| ranks[from]).max().map_or(0, |rank| rank + 1)
        };
        let inner_edges = knot.iter().flat_map(|&node| &next[node]).filter(|&&to| knot_of[to] == root).count();
        if knot.len() <= MAX_LOOSE_NODES && inner_edges <= knot.len() * MAX_LOOSE_DEGREE {
            knot.iter().for_each(|&node| walled_off[node] = false);
            for node in finishing_order(&next, first..first + 1, &mut walled_off).into_iter().rev() {
                ranks[node] = Some(floor(node, &ranks));
            }
            continue;
        }
        ranks[first] = knot.iter().map(|&node| floor(node, &ranks)).max();
        let mut queue = std::collections::VecDeque::from([first]);
        while let Some(node) = queue.pop_front() {
            for &to in &next[node] {
                if knot_of[to] == root && ranks[to].is_none() {
                    ranks[to] = ranks[node].map(|rank| rank + 1);
                    queue.push_back(to);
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
