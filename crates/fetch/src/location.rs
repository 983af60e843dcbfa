use std::fmt;
use std::path::{Path, PathBuf};

use url::Url;

use crate::Error;

/// Query parameters that signed and private links use. A name counts if it ends in one of these.
const SECRET_PARAMETERS: [&str; 12] = [
    "auth",
    "authorization",
    "credential",
    "credentials",
    "jwt",
    "key",
    "password",
    "pwd",
    "secret",
    "sig",
    "signature",
    "token",
];

/// An `http` or `https` URL, pinned by `#sha256=HEX` or not.
///
/// It displays without user, password and query, which can hold secrets.
#[derive(Clone)]
pub struct Location {
    address: Url,
    pin: Option<String>,
}

impl Location {
    /// The folder of the cache that the downloader writes.
    pub const CACHE_FOLDER: &str = "downloads-v1";

    /// Whether `text` is meant as a URL rather than a path.
    pub fn is_url(text: &str) -> bool {
        let scheme = text.trim_start().split_once("://");
        scheme.is_some_and(|(scheme, _)| matches!(&*scheme.to_ascii_lowercase(), "http" | "https"))
    }

    pub fn parse(text: &str) -> Result<Self, Error> {
        let invalid = |reason: &str| Error::InvalidUrl {
            url: redact(text),
            reason: reason.into(),
        };
        if !Self::is_url(text) {
            return Err(invalid("only http and https URLs are supported"));
        }
        let mut address = Url::parse(text).map_err(|error| invalid(&error.to_string()))?;
        let pin = address.fragment().map(|fragment| {
            pin_in(fragment).ok_or_else(|| invalid("a pin is #sha256= and 64 hexadecimal digits"))
        });
        address.set_fragment(None);
        Ok(Self {
            address,
            pin: pin.transpose()?,
        })
    }

    /// The content's SHA-256, in lower-case hexadecimal.
    pub fn pin(&self) -> Option<&str> {
        self.pin.as_deref()
    }

    /// Whether it has a user name, a password, or a query parameter named like a secret.
    pub fn holds_credentials(&self) -> bool {
        let is_secret = |name: &str| {
            let name = name.to_ascii_lowercase();
            SECRET_PARAMETERS.iter().any(|end| name.ends_with(end))
        };
        !self.address.username().is_empty()
            || self.address.password().is_some()
            || self.address.query_pairs().any(|(name, _)| is_secret(&name))
    }

    /// The whole URL, credentials included, with this pin.
    pub fn pinned_to(&self, pin: &str) -> String {
        format!("{}#sha256={pin}", self.address)
    }

    /// The downloaded file, if the URL is pinned and the cache has it. Before running it, check
    /// that only the user can write to both folders.
    pub fn cached(&self, cache_folder: &Path) -> Option<PathBuf> {
        let file = cache_folder.join(Self::CACHE_FOLDER).join(self.pin()?);
        ["jar", "war"]
            .map(|extension| file.with_extension(extension))
            .into_iter()
            .find(|file| file.is_file())
    }

    /// The whole URL, credentials included.
    pub(crate) fn expose(&self) -> String {
        match self.pin() {
            Some(pin) => self.pinned_to(pin),
            None => self.address.to_string(),
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let origin = self.address.origin().ascii_serialization();
        let query = self.address.query().map_or("", |_| "?***");
        write!(formatter, "{origin}{}{query}", self.address.path())
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

fn pin_in(fragment: &str) -> Option<String> {
    let fragment = fragment.to_ascii_lowercase();
    let hex = fragment.strip_prefix("sha256=")?;
    (hex.len() == 64 && hex.bytes().all(|digit| digit.is_ascii_hexdigit())).then(|| hex.into())
}

/// For text that does not parse, where a password may hold any character.
fn redact(text: &str) -> String {
    let (scheme, rest) = text.split_at(text.find("://").map_or(0, |at| at + 3));
    let after_user = rest.rfind('@').map_or(0, |at| at + 1);
    let end = rest.find(['?', '#']).unwrap_or(rest.len());
    let user = if after_user > 0 { "***@" } else { "" };
    let place = rest.get(after_user..end).unwrap_or_default();
    format!("{scheme}{user}{place}")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn reads_a_url_as_people_paste_it() {
        let text = format!(" HTTPS://Example.test/a b.jar#SHA256={}\r", "AB".repeat(32));
        let expected = format!("https://example.test/a%20b.jar#sha256={}", "ab".repeat(32));
        assert_eq!(Location::parse(&text).unwrap().expose(), expected);
    }

    #[test]
    fn refuses_a_fragment_that_is_not_a_pin() {
        for fragment in [
            "",
            "sha256=abc",
            "sha1=abc",
            &format!("sha256={}", "g".repeat(64)),
        ] {
            let error = Location::parse(&format!("https://example.test/a.jar#{fragment}"));
            assert_eq!(
                error.unwrap_err().to_string(),
                "cannot download https://example.test/a.jar: \
                 a pin is #sha256= and 64 hexadecimal digits"
            );
        }
    }

    #[test]
    fn sees_credentials_in_the_authority_and_the_query() {
        let holds = |rest| {
            let location = Location::parse(&format!("https://{rest}")).unwrap();
            location.holds_credentials()
        };
        for private in [
            "token@h/a",
            ":pw@h/a",
            "h/a?X-Amz-Signature=1",
            "h/a?v=2&api_key=1",
        ] {
            assert!(holds(private), "{private}");
        }
        for public in ["h/@scope/a", "h/a?filepath=token/a.jar", "h/a?author=me"] {
            assert!(!holds(public), "{public}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn never_shows_a_secret(noise in "[ -?A-~é]{0,6}", end in "(:x|:1)?(/a)?(#.{0,3})?") {
            for text in [
                format!("https://me:SECRET{noise}SECRET@example.test{end}"),
                format!("https://example.test:x/a?token=SECRET{noise}SECRET{end}"),
                format!("https://example.test/a?token=SECRET{noise}SECRET{end}"),
            ] {
                let shown = match Location::parse(&text) {
                    Ok(location) => location.to_string(),
                    Err(error) => error.to_string(),
                };
                prop_assert!(!shown.to_uppercase().contains("SECRET"), "{shown}");
            }
        }
    }
}
