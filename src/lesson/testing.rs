//! What the tests of the rules and of the screen both know about the built-in lessons.

/// For each lesson and step, the answers to the first and the second try, worked by hand from their questions.
pub(crate) const ANSWERS: [&[[f64; 2]]; 10] = [
    &[[9.099, 13.99], [14.43, 8.402], [15.0, 25.0]],
    &[[10.51, 21.26], [2.291, 1.432], [1.746, 0.8728]],
    &[[1.750, 4.216], [9.31, 16.8], [25.0, 40.0]],
    &[[4.5, 8.0], [2.5, 2.0], [1.5, 0.9]],
    &[[15.0, 17.5], [6.0, 8.0], [8.4, 11.2]],
    &[[0.873, 2.095], [12.0, 6.0]],
    &[[50.0, 30.0], [25.0, 64.0]],
    &[[2.0, 3.0], [21.6, 43.2]],
    &[[2.0, 4.8], [1.0, 0.5], [-2.44, 0.745]],
    &[[14.501, 20.08], [21.01, 16.36]],
];
