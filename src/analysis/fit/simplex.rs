//! Nelder and Mead's simplex search.

/// Where the worst corner moves to, with its own place as 0 and the middle of the others as 1.
const CONTRACT: f64 = 0.5;
const REFLECT: f64 = 2.0;
const EXPAND: f64 = 3.0;

fn along<const N: usize>(from: [f64; N], to: [f64; N], share: f64) -> [f64; N] {
    std::array::from_fn(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

/// Returns the least error and its place. `size` is that of the first simplex along each coordinate.
pub(super) fn descend<const N: usize>(
    error: &impl Fn([f64; N]) -> f64,
    start: [f64; N],
    size: [f64; N],
    steps: usize,
) -> (f64, [f64; N]) {
    let rated = |place| (error(place), place);
    let by_error = |a: &(f64, [f64; N]), b: &(f64, [f64; N])| a.0.total_cmp(&b.0);
    let mut simplex = vec![rated(start)];
    for axis in 0..N {
        let mut corner = start;
        corner[axis] += size[axis];
        simplex.push(rated(corner));
    }
    for _ in 0..steps {
        simplex.sort_by(by_error);
        let (best, worst) = (simplex[0], simplex[N]);
        let middle = (1..N).fold(best.1, |mean, index| along(mean, simplex[index].1, 1.0 / (index + 1) as f64));
        let toward = |share| rated(along(worst.1, middle, share));
        let reflected = toward(REFLECT);
        let next = if reflected.0 < best.0 {
            std::cmp::min_by(reflected, toward(EXPAND), by_error)
        } else if reflected.0 < simplex[N - 1].0 {
            reflected
        } else {
            toward(CONTRACT)
        };
        if next.0 < worst.0 {
            simplex[N] = next;
        } else {
            // Nothing along that line is better, so the simplex shrinks halfway toward its best corner.
            for corner in &mut simplex[1..] {
                *corner = rated(along(best.1, corner.1, 0.5));
            }
        }
    }
    simplex.iter().copied().min_by(by_error).unwrap_or(simplex[0])
}
