//! Orders and places boxes that already have their columns.

use crate::{Rect, path::order_by};

const ORDERING_SWEEPS: usize = 9;
const PLACING_SWEEPS: usize = 14;
const MIN_COLUMN_GAP: f32 = 18.0;
const MAX_COLUMN_GAP: f32 = 120.0;
pub(super) const MARGIN: f32 = 6.0;

/// A node, a label, or the place where an edge crosses a column.
#[derive(Default)]
pub(super) struct Slot {
    pub column: usize,
    pub width: f32,
    pub height: f32,
    /// Kept clear above and below.
    pub clearance: f32,
    /// Its middle.
    pub y: f32,
    /// The slots that it is joined to, on its left and on its right.
    pub joined: [Vec<usize>; 2],
}

#[derive(Default)]
pub(super) struct Layout {
    pub slots: Vec<Slot>,
    /// The left and right of each column.
    pub columns: Vec<[f32; 2]>,
}

impl Layout {
    pub fn add(&mut self, column: usize, [width, height]: [f32; 2], clearance: f32) -> usize {
        self.slots.push(Slot { column, width, height, clearance, ..Slot::default() });
        self.slots.len() - 1
    }

    pub fn join(&mut self, left: usize, right: usize) {
        self.slots[left].joined[1].push(right);
        self.slots[right].joined[0].push(left);
    }

    /// As wide as its column.
    pub fn rect(&self, slot: usize) -> Rect {
        let slot = &self.slots[slot];
        let [left, right] = self.columns[slot.column];
        Rect { left, top: slot.y - slot.height / 2.0, right, bottom: slot.y + slot.height / 2.0 }
    }

    /// Places the slots that are joined to another, and returns the size that they take.
    pub fn place(&mut self) -> [f32; 2] {
        let mut columns: Vec<Vec<usize>> = Vec::new();
        for (index, slot) in self.slots.iter().enumerate().filter(|(_, slot)| slot.joined != [[], []]) {
            columns.resize(columns.len().max(slot.column + 1), Vec::new());
            columns[slot.column].push(index);
        }
        let count = columns.len();
        columns.iter().for_each(|column| self.stack(column, &vec![0.0; column.len()]));
        for sweep in 0..ORDERING_SWEEPS + PLACING_SWEEPS {
            let side = sweep % 2;
            for step in 0..count {
                let column = &mut columns[if side == 0 { step } else { count - 1 - step }];
                // The last sweeps weigh both sides, so that neither end of an edge is favoured.
                let sides = if sweep + 4 < ORDERING_SWEEPS + PLACING_SWEEPS { side..side + 1 } else { 0..2 };
                let mut wanted: Vec<f32> = column.iter().map(|&slot| self.pull(slot, sides.clone())).collect();
                if sweep < ORDERING_SWEEPS {
                    let order = order_by(wanted.clone());
                    (*column, wanted) = order.iter().map(|&position| (column[position], wanted[position])).unzip();
                }
                self.stack(column, &wanted);
            }
        }
        let height = self.shift_into_view(&columns);
        [self.space_columns(&columns), height]
    }

    /// The mean height of a slot's neighbours on these sides, or its own if it has none.
    fn pull(&self, slot: usize, sides: std::ops::Range<usize>) -> f32 {
        let neighbours = self.slots[slot].joined[sides].iter().flatten();
        let (sum, count) = neighbours.fold((0.0, 0.0), |(sum, count), &other| (sum + self.slots[other].y, count + 1.0));
        if count > 0.0 { sum / count } else { self.slots[slot].y }
    }

    /// Puts the slots as near to where they are wanted as their order allows, by pooling those that collide.
    fn stack(&mut self, column: &[usize], wanted: &[f32]) {
        let mut pools: Vec<(f32, usize)> = Vec::new();
        let mut filled = 0.0;
        for (&slot, wanted) in column.iter().zip(wanted) {
            let slot = &mut self.slots[slot];
            let half = slot.height / 2.0 + slot.clearance;
            slot.y = filled + half;
            filled += 2.0 * half;
            let (mut shift, mut size) = (wanted - slot.y, 1);
            while let Some((above, above_size)) = pools.pop_if(|(above, _)| *above > shift) {
                shift += (above - shift) * above_size as f32 / (size + above_size) as f32;
                size += above_size;
            }
            pools.push((shift, size));
        }
        let shifts = pools.into_iter().flat_map(|(shift, size)| std::iter::repeat_n(shift, size));
        column.iter().zip(shifts).for_each(|(&slot, shift)| self.slots[slot].y += shift);
    }

    fn shift_into_view(&mut self, columns: &[Vec<usize>]) -> f32 {
        let tops = columns.iter().flatten().map(|&slot| self.slots[slot].y - self.slots[slot].height / 2.0);
        let shift = MARGIN + 4.0 - tops.fold(f32::INFINITY, f32::min);
        let mut bottom: f32 = 0.0;
        for &slot in columns.iter().flatten() {
            let slot = &mut self.slots[slot];
            slot.y = (slot.y + shift).round() + 0.5;
            bottom = bottom.max(slot.y + slot.height / 2.0 + 4.0);
        }
        bottom
    }

    /// A gap is wider where edges have far to climb, so that they stay apart.
    fn space_columns(&mut self, columns: &[Vec<usize>]) -> f32 {
        let mut x = MARGIN + 0.5;
        for column in columns {
            let (mut width, mut climb) = (0.0_f32, 0.0_f32);
            for slot in column.iter().map(|&slot| &self.slots[slot]) {
                width = width.max(slot.width);
                climb = slot.joined[1].iter().fold(climb, |most, &next| most.max((self.slots[next].y - slot.y).abs()));
            }
            self.columns.push([x, x + width]);
            x += width + (MIN_COLUMN_GAP + climb * 0.2).min(MAX_COLUMN_GAP).round();
        }
        self.columns.last().map_or(0.0, |[_, right]| *right)
    }
}
