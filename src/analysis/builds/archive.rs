//! A set of points in which those at or below a given point, on every axis, are quick to find.
//!
//! It is a k-d tree whose cells are cut in half, so that its depth does not depend on the order of insertion. Each node
//! knows the box around its points, and a search skips the nodes whose box is out of its reach.

/// A leaf with more points than this is split.
const LEAF_POINTS: usize = 24;
/// Numbers that differ by less than this share are equal but for rounding, as are 0.1 + 0.2 and 0.3.
const TOLERANCE: f64 = 1e-12;

/// The highest number that counts as equal to this one.
#[inline]
pub(super) fn with_tolerance(number: f64) -> f64 {
    number + TOLERANCE * (number.abs() + 1.0)
}

#[inline]
fn all_at_most(low: &[f64], high: &[f64]) -> bool {
    // Without an early exit there is one branch to predict, not one for each axis.
    low.iter().zip(high).fold(true, |all, (low, high)| all & (low <= high))
}

/// The lowest and the highest end of a box on each axis.
pub(super) type Cell = Vec<(f64, f64)>;

struct Leaf<T> {
    /// The part of space that it answers for.
    cell: Cell,
    /// The coordinates of each item in turn.
    points: Vec<f64>,
    items: Vec<T>,
}

#[derive(Clone, Copy)]
enum Node {
    Leaf(usize),
    /// Points below `at` on the axis are under the node `first_child`, and the others under the next node.
    Split {
        axis: usize,
        at: f64,
        first_child: usize,
    },
}

pub(super) struct Archive<T> {
    axes: usize,
    /// The length of the first cell's sides, by which axes in different units are compared.
    spans: Vec<f64>,
    nodes: Vec<Node>,
    /// The lowest and the highest corner around each node's points, in turn. Removing a point does not shrink them.
    lows: Vec<f64>,
    highs: Vec<f64>,
    leaves: Vec<Leaf<T>>,
    /// The leaf in which the last search succeeded. The next is usually for a point nearby.
    last_found: usize,
    /// The point being searched for, moved by the tolerance.
    reach: Vec<f64>,
    pub len: usize,
    /// How many boxes and points have been compared so far.
    pub comparisons: u64,
}

impl<T> Archive<T> {
    /// `cell` has at least one axis, and is about where the points will lie. They may also lie outside it.
    pub fn new(cell: Cell) -> Self {
        let mut archive = Self {
            axes: cell.len(),
            spans: cell.iter().map(|(low, high)| if high > low { high - low } else { 1.0 }).collect(),
            nodes: Vec::new(),
            lows: Vec::new(),
            highs: Vec::new(),
            leaves: vec![Leaf { cell, points: Vec::new(), items: Vec::new() }],
            last_found: 0,
            reach: Vec::new(),
            len: 0,
            comparisons: 0,
        };
        archive.add_node(0);
        archive
    }

    /// The items, in groups that lie close together.
    pub fn into_groups(self) -> Vec<Vec<T>> {
        self.leaves.into_iter().map(|leaf| leaf.items).filter(|items| !items.is_empty()).collect()
    }

    /// Whether `accept` holds for any item that is at or below `point` on every axis.
    pub fn any_below(&mut self, point: &[f64], accept: &impl Fn(&[f64], &T) -> bool) -> bool {
        self.reach.clear();
        self.reach.extend(point.iter().copied().map(with_tolerance));
        self.search_leaf(self.last_found, accept) || self.search(0, accept)
    }

    fn search(&mut self, node: usize, accept: &impl Fn(&[f64], &T) -> bool) -> bool {
        self.comparisons += 1;
        if !all_at_most(&self.lows[node * self.axes..][..self.axes], &self.reach) {
            return false;
        }
        match self.nodes[node] {
            Node::Leaf(leaf) => self.search_leaf(leaf, accept),
            Node::Split { axis, at, first_child } => {
                (self.reach[axis] >= at && self.search(first_child + 1, accept)) || self.search(first_child, accept)
            }
        }
    }

    fn search_leaf(&mut self, index: usize, accept: &impl Fn(&[f64], &T) -> bool) -> bool {
        let leaf = &self.leaves[index];
        self.comparisons += leaf.items.len() as u64;
        let mut entries = leaf.points.chunks_exact(self.axes).zip(&leaf.items);
        let found = entries.any(|(point, item)| all_at_most(point, &self.reach) && accept(point, item));
        if found {
            self.last_found = index;
        }
        found
    }

    /// Removes each item that is at or above `point` on every axis, and for which `accept` holds.
    pub fn remove_above(&mut self, point: &[f64], accept: &impl Fn(&[f64], &T) -> bool) {
        self.reach.clear();
        self.reach.extend(point.iter().map(|number| -with_tolerance(-number)));
        self.remove_under(0, accept);
    }

    fn remove_under(&mut self, node: usize, accept: &impl Fn(&[f64], &T) -> bool) {
        let axes = self.axes;
        self.comparisons += 1;
        if !all_at_most(&self.reach, &self.highs[node * axes..][..axes]) {
            return;
        }
        match self.nodes[node] {
            Node::Split { first_child, .. } => {
                self.remove_under(first_child, accept);
                self.remove_under(first_child + 1, accept);
            }
            Node::Leaf(leaf) => {
                let Leaf { points, items, .. } = &mut self.leaves[leaf];
                self.comparisons += items.len() as u64;
                for index in (0..items.len()).rev() {
                    let point = &points[index * axes..][..axes];
                    if all_at_most(&self.reach, point) && accept(point, &items[index]) {
                        items.swap_remove(index);
                        points.copy_within(items.len() * axes.., index * axes);
                        points.truncate(items.len() * axes);
                        self.len -= 1;
                    }
                }
            }
        }
    }

    pub fn insert(&mut self, point: &[f64], item: T) {
        self.len += 1;
        let mut node = 0;
        loop {
            self.widen(node, point);
            match self.nodes[node] {
                Node::Split { axis, at, first_child } => node = first_child + usize::from(point[axis] >= at),
                Node::Leaf(leaf) => {
                    self.leaves[leaf].points.extend(point);
                    self.leaves[leaf].items.push(item);
                    return self.split_if_full(node, leaf);
                }
            }
        }
    }

    fn add_node(&mut self, leaf: usize) {
        self.nodes.push(Node::Leaf(leaf));
        self.lows.resize(self.nodes.len() * self.axes, f64::INFINITY);
        self.highs.resize(self.nodes.len() * self.axes, f64::NEG_INFINITY);
    }

    fn widen(&mut self, node: usize, point: &[f64]) {
        let start = node * self.axes;
        for ((low, high), &number) in self.lows[start..].iter_mut().zip(&mut self.highs[start..]).zip(point) {
            *low = low.min(number);
            *high = high.max(number);
        }
    }

    /// Halves the cell across its longest side, of those along which the points differ.
    fn split_if_full(&mut self, node: usize, leaf: usize) {
        if self.leaves[leaf].items.len() <= LEAF_POINTS {
            return;
        }
        let (lows, highs) = (&self.lows[node * self.axes..], &self.highs[node * self.axes..]);
        let cell = &self.leaves[leaf].cell;
        let side = |axis: usize| (cell[axis].0.min(lows[axis]), cell[axis].1.max(highs[axis]));
        let length = |axis: usize| (side(axis).1 - side(axis).0) / self.spans[axis];
        let varying = (0..self.axes).filter(|&axis| highs[axis] > with_tolerance(lows[axis]));
        let Some(axis) = varying.max_by(|&a, &b| length(a).total_cmp(&length(b))) else { return };
        let (low, high) = side(axis);
        let at = low.midpoint(high);

        let half = |ends| {
            let mut cell = cell.clone();
            cell[axis] = ends;
            Leaf { cell, points: Vec::new(), items: Vec::new() }
        };
        let (lower, upper) = (half((low, at)), half((at, high)));
        let full = std::mem::replace(&mut self.leaves[leaf], lower);
        let halves = [leaf, self.leaves.len()];
        self.leaves.push(upper);
        let first_child = self.nodes.len();
        self.nodes[node] = Node::Split { axis, at, first_child };
        for half in halves {
            self.add_node(half);
        }
        for (point, item) in full.points.chunks_exact(self.axes).zip(full.items) {
            let which = usize::from(point[axis] >= at);
            self.widen(first_child + which, point);
            self.leaves[halves[which]].points.extend(point);
            self.leaves[halves[which]].items.push(item);
        }
        self.split_if_full(first_child, halves[0]);
        self.split_if_full(first_child + 1, halves[1]);
    }
}
