//! The straight line that best gives a card's cost from its other numbers.

/// A nudge to the diagonal, which keeps the equations solvable if two inputs rise in step.
const RIDGE: f64 = 1e-9;

/// One card's inputs, and the cost that they are to give.
pub struct Observation {
    /// The card's index in its `DeckTable`.
    pub card: usize,
    pub inputs: Vec<f64>,
    pub cost: f64,
}

/// A cost as a constant, plus each input times its factor.
pub struct CostCurve {
    pub constant: f64,
    /// One for each input.
    pub factors: Vec<f64>,
}

/// The normal equations of a fit by least squares, each with its right side last.
fn normal_equations(observations: &[Observation]) -> Vec<Vec<f64>> {
    let size = observations[0].inputs.len() + 1;
    let mut rows = vec![vec![0.0; size + 1]; size];
    for observation in observations {
        let terms = [&[1.0], &observation.inputs[..], &[observation.cost]].concat();
        for (row, weight) in rows.iter_mut().zip(&terms) {
            for (sum, term) in row.iter_mut().zip(&terms) {
                *sum += weight * term;
            }
        }
    }
    for (index, row) in rows.iter_mut().enumerate() {
        row[index] += RIDGE * (1.0 + row[index]);
    }
    rows
}

/// Solves linear equations by Gauss–Jordan elimination.
fn solve(mut rows: Vec<Vec<f64>>) -> Vec<f64> {
    let size = rows.len();
    for index in 0..size {
        let pivot: Vec<f64> = rows[index].iter().map(|term| term / rows[index][index]).collect();
        for row in &mut rows {
            let share = row[index];
            for (term, unit) in row.iter_mut().zip(&pivot) {
                *term -= share * unit;
            }
        }
        rows[index] = pivot;
    }
    rows.iter().map(|row| row[size]).collect()
}

impl CostCurve {
    /// The fit by least squares. There must be at least one observation.
    pub fn through(observations: &[Observation]) -> CostCurve {
        let solution = solve(normal_equations(observations));
        CostCurve { constant: solution[0], factors: solution[1..].to_vec() }
    }

    /// The cost that the curve gives for a card's inputs.
    pub fn expected(&self, observation: &Observation) -> f64 {
        let terms =
            self.factors.iter().zip(&observation.inputs).map(|(factor, input)| factor * input);
        self.constant + terms.sum::<f64>()
    }

    /// How far above the line a card's cost lies.
    pub fn miss(&self, observation: &Observation) -> f64 {
        observation.cost - self.expected(observation)
    }

    /// How far from the line the observations that it was fitted to lie, as a standard deviation.
    pub fn scatter(&self, observations: &[Observation]) -> f64 {
        let freedom = observations.len().saturating_sub(self.factors.len() + 1).max(1);
        let squares = observations.iter().map(|observation| self.miss(observation).powi(2));
        (squares.sum::<f64>() / freedom as f64).sqrt()
    }
}
