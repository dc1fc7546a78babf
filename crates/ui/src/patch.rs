//! Children that are written as markup. One parse of a table's rows takes a fifth of the time of building each element.

use web_sys::Element;

/// The markup of each child that a container has.
#[derive(Default)]
pub struct Children(Vec<String>);

impl Children {
    /// Each of `wanted` is one element. Those that are there already stay, and are not styled or laid out again.
    pub fn patch(&mut self, container: &Element, wanted: Vec<String>) {
        let (mut unvisited, mut next) = (self.0.as_slice(), container.first_element_child());
        let mut added = String::new();
        for markup in &wanted {
            let Some(skipped) = unvisited.iter().position(|old| old == markup) else {
                added.push_str(markup);
                continue;
            };
            unvisited = &unvisited[skipped + 1..];
            let Some(kept) = remove(next, skipped) else { return };
            insert(&kept, "beforebegin", &std::mem::take(&mut added));
            next = kept.next_element_sibling();
        }
        remove(next, unvisited.len());
        insert(container, "beforeend", &added);
        self.0 = wanted;
    }
}

/// Gives the element after those removed.
fn remove(first: Option<Element>, count: usize) -> Option<Element> {
    (0..count).try_fold(first?, |element, _| {
        let next = element.next_element_sibling();
        element.remove();
        next
    })
}

fn insert(element: &Element, place: &str, markup: &str) {
    if !markup.is_empty() {
        drop(element.insert_adjacent_html(place, markup));
    }
}
