//! The straight line that best gives one number from some others.

/// It keeps the equations solvable where two inputs rise together exactly.
const RIDGE: f64 = 1e-9;

/// One card's inputs, and the result that they are to give.
pub struct Sample {
    pub inputs: Vec<f64>,
    pub result: f64,
}

pub struct Curve {
    pub constant: f64,
    /// One for each input.
    pub factors: Vec<f64>,
}

impl Curve {
    /// The fit by least squares. There is at least one sample.
    pub fn through(samples: &[&Sample]) -> Curve {
        let size = samples[0].inputs.len() + 1;
        // Each row is one of the normal equations, with its right side last.
        let mut rows = vec![vec![0.0; size + 1]; size];
        for sample in samples {
            let terms = [&[1.0], &sample.inputs[..], &[sample.result]].concat();
            for (row, weight) in rows.iter_mut().zip(&terms) {
                for (sum, term) in row.iter_mut().zip(&terms) {
                    *sum += weight * term;
                }
            }
        }
        for (index, row) in rows.iter_mut().enumerate() {
            row[index] += RIDGE * (1.0 + row[index]);
        }
        for index in 0..size {
            let pivot: Vec<f64> =
                rows[index].iter().map(|term| term / rows[index][index]).collect();
            for row in &mut rows {
                let share = row[index];
                for (term, unit) in row.iter_mut().zip(&pivot) {
                    *term -= share * unit;
                }
            }
            rows[index] = pivot;
        }
        let mut solution = rows.iter().map(|row| row[size]);
        Curve { constant: solution.next().unwrap_or(0.0), factors: solution.collect() }
    }

    pub fn expected(&self, sample: &Sample) -> f64 {
        self.constant
            + self
                .factors
                .iter()
                .zip(&sample.inputs)
                .map(|(factor, input)| factor * input)
                .sum::<f64>()
    }

    /// How far above the line a sample lies.
    pub fn miss(&self, sample: &Sample) -> f64 {
        sample.result - self.expected(sample)
    }

    /// How far the samples that it was fitted to lie from it, as a standard deviation.
    pub fn scatter(&self, samples: &[&Sample]) -> f64 {
        let freedom = samples.len().saturating_sub(self.factors.len() + 1).max(1);
        (samples.iter().map(|sample| self.miss(sample).powi(2)).sum::<f64>() / freedom as f64)
            .sqrt()
    }
}
