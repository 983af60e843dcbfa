//! When to hold. `Policy.java` is its twin, and `tests/fixtures/contract/pacing.tsv` tests both.
//!
//! An application that is starting keeps initialising classes, and one that is working does not.

/// The time between two looks.
pub const LOOK_MILLIS: u32 = 10;

/// The looks after which it lets go for good.
pub const LOOKS: u32 = 6000;

/// So many new classes earn one look of holding. A trickle of them thus holds next to nothing.
const CLASSES_PER_LOOK: i64 = 5;

/// The share of all classes that can be saved up, to bridge a pause. A small program that turns to
/// a hot loop is thus let go at once, and a large one is not at each lull.
const SAVED_ONE_IN: i64 = 80;

#[derive(Default)]
pub struct Policy {
    classes: i64,
    /// In classes.
    credit: i64,
}

impl Policy {
    /// Whether to hold until the next look, now that `classes` have been initialised.
    pub fn holds(&mut self, classes: i64) -> bool {
        let most = CLASSES_PER_LOOK + classes / SAVED_ONE_IN;
        let credit = (self.credit + classes - self.classes).min(most) - CLASSES_PER_LOOK;
        (self.classes, self.credit) = (classes, credit.max(0));
        credit >= 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn follows_the_table() {
        let table = include_str!("../../../../tests/fixtures/contract/pacing.tsv");
        for row in table.lines().filter(|row| !row.starts_with('#')) {
            let (counts, expected) = row.split_once('\t').unwrap();
            if counts == "looks" {
                assert_eq!(format!("{LOOKS} of {LOOK_MILLIS} ms"), expected);
                continue;
            }
            let mut policy = Policy::default();
            let holds = counts
                .split(' ')
                .map(|it| policy.holds(it.parse().unwrap()));
            let found = String::from_iter(holds.map(|holds| if holds { 'H' } else { '.' }));
            assert_eq!(found, expected, "{counts}");
        }
    }
}
