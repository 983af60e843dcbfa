//! When to hold. `Policy.java` is its twin, and `tests/fixtures/contract/pacing.tsv` tests both.
//!
//! An application that is starting keeps initialising classes, and one that is working does not.

/// The time between two looks.
pub const LOOK_MILLIS: u32 = 10;

/// The looks after which it lets go for good.
pub const LOOKS: u32 = 6000;

/// New classes in one look that show a start.
const BUSY_CLASSES: i64 = 4;

/// A pause is taken for a part of the start for one more look with each so many classes. A small
/// program that turns to a hot loop is thus let go at once, and a large one is not at each lull.
const CLASSES_PER_LOOK: i64 = 400;

#[derive(Default)]
pub struct Policy {
    classes: i64,
    patience: i64,
}

impl Policy {
    /// Whether to hold until the next look, now that `classes` have been initialised.
    pub fn holds(&mut self, classes: i64) -> bool {
        self.patience = match classes - self.classes >= BUSY_CLASSES {
            true => 1 + classes / CLASSES_PER_LOOK,
            false => self.patience - 1,
        };
        self.classes = classes;
        self.patience > 0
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
