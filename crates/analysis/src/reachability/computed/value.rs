//! What is known about one word of a method's stack or locals, and the calls that build strings.

use std::collections::BTreeSet;
use std::rc::Rc;

use cafebabe::constant_pool::MemberRef;

use super::pattern::{Pattern, Piece};
use crate::frames::Word;

/// A string with more forms than this could be anything. The limit also ends the study of a loop.
const MOST_FORMS: usize = 16;

/// The forms that a string can take, one for each way through the method.
pub(super) type Forms = Rc<BTreeSet<Pattern>>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) enum Value {
    #[default]
    Unknown,
    /// With no forms, it is `null`.
    Text(Forms),
    /// A `StringBuilder` before its constructor has run.
    NewBuilder,
    /// A `StringBuilder` to which this is the only reference.
    Builder(Forms),
    /// The `Class` with this binary name.
    Class(Rc<str>),
    Package(Rc<str>),
}

impl Value {
    pub fn text(pattern: Pattern) -> Self {
        Self::Text(Rc::new([pattern].into()))
    }

    /// What it looks like as a string.
    pub fn forms(&self) -> Forms {
        match self {
            Self::Text(forms) | Self::Builder(forms) if !forms.is_empty() => Rc::clone(forms),
            _ => Rc::new([Pattern::anything()].into()),
        }
    }

    /// For a copy of the reference, through which a builder could be changed unseen.
    pub fn shared(self) -> Self {
        match self {
            Self::Builder(_) => Self::Unknown,
            other => other,
        }
    }

    /// What a method of the JDK returns. `arguments` starts with the receiver, if there is one.
    pub fn returned_by(method: &MemberRef, arguments: &[Self]) -> Self {
        let name = &*method.name_and_type.name;
        let known = |text: &str| Self::text(Pattern::known(text));
        let package =
            |class: &str| Rc::from(class.rsplit_once('.').map_or("", |(package, _)| package));
        match (name, arguments) {
            _ if !method.class_name.starts_with("java/lang/") => Self::Unknown,
            ("append", [Self::Builder(start), rest @ ..]) => {
                // A second argument is the rest of a `long`, or the start of a range.
                let end = if let [whole] = rest {
                    whole
                } else {
                    &Self::Unknown
                };
                Self::Builder(joined([Rc::clone(start), end.forms()]))
            }
            ("toString", [Self::Builder(forms) | Self::Text(forms)]) => {
                Self::Text(Rc::clone(forms))
            }
            ("getName", [Self::Class(name) | Self::Package(name)]) => known(name),
            ("getPackageName", [Self::Class(class)]) => known(&package(class)),
            ("getPackage", [Self::Class(class)]) => Self::Package(package(class)),
            _ if method.class_name != "java/lang/String" => Self::Unknown,
            ("concat", [start, end]) => Self::Text(joined([start.forms(), end.forms()])),
            ("valueOf" | "intern", [text]) => Self::Text(text.forms()),
            ("format" | "formatted", [.., Self::Text(formats), _]) => {
                Self::Text(Rc::new(formats.iter().map(formatted).collect()))
            }
            _ => Self::Unknown,
        }
    }
}

impl Word for Value {
    fn or(&self, other: &Self) -> Self {
        match (self, other) {
            _ if self == other => self.clone(),
            (Self::Text(these), Self::Text(those)) if these.union(those).count() <= MOST_FORMS => {
                Self::Text(Rc::new(&**these | &**those))
            }
            _ => Self::Unknown,
        }
    }
}

/// Every way to follow a form of one part with a form of the next.
pub(super) fn joined(parts: impl IntoIterator<Item = Forms>) -> Forms {
    let mut starts = BTreeSet::from([Pattern::default()]);
    for mut ends in parts {
        if starts.len() * ends.len() > MOST_FORMS {
            ends = Value::Unknown.forms();
        }
        let each_end = |start: &Pattern| Vec::from_iter(ends.iter().map(|end| start.then(end)));
        starts = starts.iter().flat_map(each_end).collect();
    }
    Rc::new(starts)
}

/// A specifier such as `%02d` ends at its first letter. A date's has one more.
fn formatted(format: &Pattern) -> Pattern {
    let [Piece::Known(format)] = format.pieces() else {
        return Pattern::anything();
    };
    let mut parts = format.split('%');
    let start = Piece::Known(parts.next().unwrap_or_default().to_owned());
    let rest = parts.flat_map(|part| {
        let after = part.split_once(|it: char| it.is_ascii_alphabetic() && !"tT".contains(it));
        [
            Piece::Anything,
            Piece::Known(after.unwrap_or_default().1.to_owned()),
        ]
    });
    [start].into_iter().chain(rest).collect()
}
