//! The class list that `java -Xshare:dump` archives from.
//!
//! A line names a class, or starts with `@` and names a lambda, a method handle shape or constant
//! pool entries to resolve. A class of a custom loader also has numbers for itself and its super
//! types, and a `source:`.

use std::collections::HashSet;
use std::path::PathBuf;

use nestjar_jvm::Jdk;

/// What the JDK's default archive holds. Ours takes its place, so it must hold no less.
pub fn of_the_jdk(jdk: &Jdk) -> PathBuf {
    jdk.home().join("lib").join("classlist")
}

/// The replay's list, then what `jvm_lists` add for the JVM's own loaders.
pub fn merge(replayed: &str, jvm_lists: &[&str]) -> String {
    let mut merged = replayed.to_owned();
    let mut seen: HashSet<&str> = replayed.lines().map(first_word).collect();
    // A killed JVM can leave half a line.
    let lines = jvm_lists.iter().flat_map(|list| list.split_inclusive('\n'));
    let lines = lines.filter(|line| line.ends_with('\n')).map(str::trim_end);
    let application: HashSet<&str> = (replayed.lines())
        .filter(|line| line.contains(" source: "))
        .map(first_word)
        .collect();
    for line in lines.filter(|line| !line.contains(" source: ")) {
        let wanted = match first_word(line) {
            "" | "#" => continue,
            // The JVM archives lambdas only for its own loaders.
            "@lambda-proxy"
                if line
                    .split(' ')
                    .nth(1)
                    .is_some_and(|host| application.contains(host)) =>
            {
                continue;
            }
            tag if tag.starts_with('@') => line,
            class => class,
        };
        if seen.insert(wanted) {
            merged.extend([wanted, "\n"]);
        }
    }
    merged
}

fn first_word(line: &str) -> &str {
    line.split(' ').next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_only_the_replays_numbers() {
        let replayed = "java/lang/Object id: 0\na/App id: 1 super: 0 source: classes.jar\n";
        let recorded = "# note\njava/lang/Object id: 7\njava/util/List id: 0\r\n\
                        b/Other id: 9 super: 7 source: /b.jar\n\
                        @lambda-proxy a/App run\n@lambda-proxy java/util/List run\n@lambda-form-inv";
        assert_eq!(
            merge(replayed, &[recorded, "java/util/List\njava/util/Map\n"]),
            format!("{replayed}java/util/List\n@lambda-proxy java/util/List run\njava/util/Map\n")
        );
    }
}
