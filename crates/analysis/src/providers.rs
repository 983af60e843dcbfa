//! Files that list classes for a framework to load: service files, and Spring's two kinds.

pub(crate) const SERVICES: &str = "META-INF/services/";
const KEY_ENDS: [char; 4] = ['=', ':', ' ', '\t'];

/// The format of a file that lists providers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProviderList {
    /// One class a line, with `#` comments.
    Lines,
    /// Properties whose values are classes separated by commas.
    SpringFactories,
}

impl ProviderList {
    /// The format of the entry with this name, if it lists providers.
    pub fn named(entry: &str) -> Option<Self> {
        let is_spring = entry.starts_with("META-INF/spring/");
        if service_of(entry).is_some() || is_spring && entry.ends_with(".imports") {
            Some(Self::Lines)
        } else if entry == "META-INF/spring.factories" || is_spring && entry.ends_with(".factories")
        {
            Some(Self::SpringFactories)
        } else {
            None
        }
    }

    /// The binary names of the providers in a list.
    pub fn providers(self, list: &[u8]) -> Vec<String> {
        let mut providers = Vec::new();
        self.retain(list, |class| {
            providers.push(class.to_owned());
            true
        });
        providers
    }

    /// The list with only the providers that are wanted.
    pub fn retain(self, list: &[u8], mut is_wanted: impl FnMut(&str) -> bool) -> Vec<u8> {
        let text = String::from_utf8_lossy(list).replace("\r\n", "\n");
        let mut kept = String::new();
        match self {
            Self::Lines => kept.extend(text.split_inclusive(['\n', '\r']).filter(|line| {
                let class = line
                    .split_once('#')
                    .map_or(*line, |(class, _)| class)
                    .trim();
                class.is_empty() || is_wanted(class)
            })),
            Self::SpringFactories => {
                for line in logical_lines(&text) {
                    let (key, value) = line.split_once(KEY_ENDS).unwrap_or_default();
                    let classes = value.trim_start_matches(KEY_ENDS).split(',').map(str::trim);
                    let classes: Vec<_> = classes
                        .filter(|it| !it.is_empty() && is_wanted(it))
                        .collect();
                    if !classes.is_empty() {
                        kept += &format!("{key}={}\n", classes.join(","));
                    }
                }
            }
        }
        kept.into_bytes()
    }
}

/// The service that an entry such as `META-INF/services/a.B` lists providers of.
pub(crate) fn service_of(entry: &str) -> Option<&str> {
    let service = entry.strip_prefix(SERVICES)?;
    (!service.is_empty() && !service.contains('/')).then_some(service)
}

pub(crate) fn service_file(service: &str) -> String {
    format!("{SERVICES}{service}")
}

/// Joins the lines of a properties file that end in a backslash, and leaves out its comments.
fn logical_lines(text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    let mut open = String::new();
    for line in text.split(['\n', '\r']).chain([""]) {
        let line = line.trim_start();
        if open.is_empty() && line.starts_with(['#', '!']) {
            continue;
        }
        match line.strip_suffix('\\') {
            Some(start) => open += start,
            None => lines.push(std::mem::take(&mut open) + line),
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn without_gone(format: ProviderList, list: &str) -> String {
        let kept = format.retain(list.as_bytes(), |class| !class.starts_with("gone."));
        String::from_utf8(kept).unwrap()
    }

    #[test]
    fn a_service_file_keeps_its_comments() {
        let list = "# Licence\n gone.A # old\nkept.B\ngone.C";
        let kept = without_gone(ProviderList::Lines, list);
        assert_eq!(kept, "# Licence\nkept.B\n");
    }

    #[test]
    fn spring_factories_lose_a_key_with_its_last_class() {
        let list =
            "# One\\\na.Key = \\\r\n  gone.A,\\\r\n  kept.B,\\\r\n  gone.C\r\n\r\nb.Key:gone.D\\";
        let kept = without_gone(ProviderList::SpringFactories, list);
        assert_eq!(kept, "a.Key=kept.B\n");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

        #[test]
        fn only_the_providers_that_are_gone_go(
            lines in prop::collection::vec(("(gone|kept)\\.[A-C]", " ?(#gone[.]A)?(\n|\r\n|\r){1,2}"), 0..6),
        ) {
            let list: String = lines.iter().map(|(class, end)| format!(" {class}{end}")).collect();
            let kept = without_gone(ProviderList::Lines, &list);
            let classes = lines.into_iter().map(|(class, _)| class);
            let expected: Vec<_> = classes.filter(|class| class.starts_with("kept")).collect();
            prop_assert_eq!(ProviderList::Lines.providers(kept.as_bytes()), expected);
        }
    }
}
