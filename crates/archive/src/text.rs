//! The tab-separated text that the descriptor and the trace are written in.

use std::borrow::Cow;

use crate::Problem;

/// A format's name, such as `nestjar-descriptor`, and the newest version that this release reads.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub name: &'static str,
    pub version: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line<'t> {
    /// Counted from 1.
    pub number: usize,
    pub keyword: &'t str,
    pub fields: Vec<Cow<'t, str>>,
}

impl Format {
    /// The first line of a file, with its line end.
    pub fn header(self) -> String {
        format!("{} {}\n", self.name, self.version)
    }

    /// Checks the first line and yields the others.
    pub fn parse(
        self,
        bytes: &[u8],
    ) -> Result<impl Iterator<Item = Result<Line<'_>, Problem>>, Problem> {
        let other = |problem| Problem::Invalid(format!("not a {} file: {problem}", self.name));
        let numbered = (1..).zip(lines(utf8(bytes).map_err(other)?));
        let mut lines = numbered.filter(|(_, line)| !line.trim().is_empty());

        let found = lines
            .next()
            .and_then(|(_, line)| line.trim().strip_prefix(self.name)?.strip_prefix(' '))
            .and_then(|version| version.parse().ok())
            .filter(|&version| version > 0)
            .ok_or_else(|| {
                let header = self.header();
                Problem::Invalid(format!("its first line is not `{}`", header.trim_end()))
            })?;
        if found > self.version {
            let supported = self.version;
            return Err(Problem::NewerFormat { found, supported });
        }
        Ok(lines.map(|(number, line)| Line::parse(number, line)))
    }
}

impl<'t> Line<'t> {
    fn parse(number: usize, line: &'t str) -> Result<Self, Problem> {
        let mut parts = line.split('\t');
        let keyword = parts.next().unwrap_or_default();
        let fields = parts.map(unescape).collect::<Option<_>>().ok_or_else(|| {
            Problem::syntax(
                number,
                r"a backslash must be followed by `\`, `t`, `n` or `r`",
            )
        })?;
        Ok(Self {
            number,
            keyword,
            fields,
        })
    }

    /// Its fields, which must be exactly `N`.
    pub fn expect_fields<const N: usize>(&self) -> Result<[&str; N], Problem> {
        if self.fields.len() != N {
            let (keyword, found) = (self.keyword, self.fields.len());
            return Err(self.problem(format!("`{keyword}` takes {N} fields, and has {found}")));
        }
        Ok(std::array::from_fn(|i| &*self.fields[i]))
    }

    pub fn unknown_keyword(&self) -> Problem {
        let hint = match self.keyword.contains(' ') {
            true => "; fields are separated by tabs",
            false => "",
        };
        self.problem(format!("unknown keyword `{}`{hint}", self.keyword))
    }

    pub fn problem(&self, message: impl Into<String>) -> Problem {
        Problem::syntax(self.number, message)
    }
}

/// The text of a file that Java reads too, or that only tools write, without any byte order mark.
pub fn utf8(bytes: &[u8]) -> Result<&str, Problem> {
    let text = str::from_utf8(bytes).map_err(|_| Problem::Encoding)?;
    Ok(text.trim_start_matches('\u{feff}'))
}

/// The lines of a text as Java sees them: LF, CRLF and a bare CR each end one.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

/// Appends a line, escaping its fields.
pub fn push_line(text: &mut String, keyword: &str, fields: &[&str]) {
    text.push_str(keyword);
    for field in fields {
        text.push('\t');
        for c in field.chars() {
            match c {
                '\\' => text.push_str(r"\\"),
                '\t' => text.push_str(r"\t"),
                '\n' => text.push_str(r"\n"),
                '\r' => text.push_str(r"\r"),
                c => text.push(c),
            }
        }
    }
    text.push('\n');
}

fn unescape(field: &str) -> Option<Cow<'_, str>> {
    if !field.contains('\\') {
        return Some(Cow::Borrowed(field));
    }
    let (mut plain, mut chars) = (String::new(), field.chars());
    while let Some(c) = chars.next() {
        plain.push(match c {
            '\\' => match chars.next()? {
                '\\' => '\\',
                't' => '\t',
                'n' => '\n',
                'r' => '\r',
                _ => return None,
            },
            c => c,
        });
    }
    Some(Cow::Owned(plain))
}
