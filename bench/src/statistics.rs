//! Estimates from a few noisy rounds.

use std::fmt;

/// The chance that is left on each side of a 95% interval.
const TAIL: f64 = 0.025;

/// A typical value, and the interval that holds the true one with 95% confidence.
///
/// This is the Hodges–Lehmann estimate with Wilcoxon's interval. One disturbed round moves it as
/// little as it moves a median, but it needs far fewer rounds for the same precision. Under six
/// rounds allow no such interval, and give their range in its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub low: f64,
    pub value: f64,
    pub high: f64,
}

impl Estimate {
    pub fn of(values: impl IntoIterator<Item = f64>) -> Self {
        let values: Vec<_> = values.into_iter().collect();
        let mut pair_means = Vec::new();
        for (position, first) in values.iter().enumerate() {
            let later = values[position..].iter();
            pair_means.extend(later.map(|second| (first + second) / 2.0));
        }
        pair_means.sort_by(f64::total_cmp);

        let excluded = critical_rank_sum(values.len());
        let last = pair_means.len() - 1;
        Self {
            low: pair_means[excluded],
            value: (pair_means[last / 2] + pair_means[last.div_ceil(2)]) / 2.0,
            high: pair_means[last - excluded],
        }
    }

    /// Compares round with round, which cancels a slow drift in the machine's speed.
    pub fn of_ratios(values: &[f64], base: &[f64]) -> Self {
        let rounds = values.iter().zip(base);
        let logarithm = Self::of(rounds.map(|(value, base)| (value / base).ln()));
        Self {
            low: logarithm.low.exp(),
            value: logarithm.value.exp(),
            high: logarithm.high.exp(),
        }
    }
}

/// The largest sum of ranks that `count` fair coins stay within with no more than the tail's chance.
fn critical_rank_sum(count: usize) -> usize {
    let mut chances = vec![0.0; count * (count + 1) / 4 + 1];
    chances[0] = 1.0;
    for rank in 1..=count {
        for sum in (0..chances.len()).rev() {
            let with_rank = sum.checked_sub(rank).map_or(0.0, |rest| chances[rest]);
            chances[sum] = (chances[sum] + with_rank) / 2.0;
        }
    }
    let mut total = 0.0;
    let is_within_tail = |chance: &f64| {
        total += chance;
        total <= TAIL
    };
    let sums = chances.into_iter().take_while(is_within_tail);
    sums.count().saturating_sub(1)
}

pub fn typical(values: &[f64]) -> f64 {
    Estimate::of(values.iter().copied()).value
}

impl fmt::Display for Estimate {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [low, value, high] = [self.low, self.value, self.high].map(|it| format!("{it:.2}"));
        match low == high {
            true => write!(formatter, "{value}"),
            false => write!(formatter, "{value} ({low}–{high})"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For ten values, Wilcoxon's table puts the bounds at the ninth pair mean from each end.
    #[test]
    fn the_interval_follows_wilcoxons_table() {
        assert_eq!([6, 8, 10, 20].map(critical_rank_sum), [0, 3, 8, 52]);
        let powers = (0..10).map(|power| f64::from(1 << power));
        let estimate = Estimate::of(powers);
        assert_eq!((estimate.low, estimate.high), (6.0, 257.0));
    }

    #[test]
    fn under_six_rounds_give_their_range() {
        assert_eq!(Estimate::of([2.0]).to_string(), "2.00");
        let five = Estimate::of([3.0, 1.0, 5.0, 2.0, 4.0]);
        assert_eq!(five.to_string(), "3.00 (1.00–5.00)");
    }

    #[test]
    fn one_disturbed_round_hardly_counts() {
        assert_eq!(typical(&[1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 50.0]), 1.0);
    }

    #[test]
    fn ratios_pair_the_rounds() {
        let ratio = Estimate::of_ratios(&[1.0, 4.0, 2.0], &[2.0, 8.0, 4.0]);
        assert_eq!(ratio.to_string(), "0.50");
    }
}
