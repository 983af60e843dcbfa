//! The ways to run a packaged program, and which of them a test takes.

use std::{env, fmt};

use nestjar_tests::{Jdk, images};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Jar,
    Boot,
    War,
}

impl Layout {
    pub const ALL: [Self; 3] = [Self::Jar, Self::Boot, Self::War];

    pub fn name(self) -> &'static str {
        match self {
            Self::Jar => "jar",
            Self::Boot => "boot",
            Self::War => "war",
        }
    }

    pub fn extension(self) -> &'static str {
        if self == Self::War { "war" } else { "jar" }
    }

    /// An application file's name in the archive.
    pub fn own(self, name: &str) -> String {
        match self {
            Self::Jar => name.to_owned(),
            _ => format!("{}classes/{name}", self.prefix()),
        }
    }

    /// A library's name in the archive.
    pub fn library(self, name: &str) -> String {
        format!("{}lib/{name}", self.prefix())
    }

    fn prefix(self) -> &'static str {
        match self {
            Self::Jar => "",
            Self::Boot => "BOOT-INF/",
            Self::War => "WEB-INF/",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runner {
    /// `java -jar`, in place. With a cache it is `java @cache/args`.
    Java,
    /// `launcher run`, in place.
    Launcher,
    /// `java -jar` on an archive that is marked `--unpack all`. With a cache it is
    /// `java @cache/args`, and so on the JVM's own loader.
    UnpackedJava,
    /// `launcher run` on such an archive, and so on the JVM's own loader.
    UnpackedLauncher,
    /// `java -jar` on what `extract` writes. With a cache it is `launcher run`.
    Thin,
    Image,
    OneFile,
}

impl Runner {
    const ALL: [Self; 7] = [
        Self::Java,
        Self::Launcher,
        Self::UnpackedJava,
        Self::UnpackedLauncher,
        Self::Thin,
        Self::Image,
        Self::OneFile,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Java => "java",
            Self::Launcher => "launcher",
            Self::UnpackedJava => "unpacked-java",
            Self::UnpackedLauncher => "unpacked-launcher",
            Self::Thin => "thin",
            Self::Image => "image",
            Self::OneFile => "one-file",
        }
    }

    /// Linking needs the JVM's own loader. Training needs that or the launcher, and no image has it.
    fn caches(self) -> &'static [Cache] {
        use Cache::{General, Linked, Off, Trained};
        match self {
            Self::Java => &[Off, General],
            Self::Launcher => &[Off, General, Trained],
            Self::Image => &[Off, General, Linked],
            _ => &[Off, General, Linked, Trained],
        }
    }

    /// Each takes seconds to build.
    fn brings_java(self) -> bool {
        matches!(self, Self::Image | Self::OneFile)
    }
}

/// The kind of start-up cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cache {
    Off,
    General,
    /// What `--tune startup` asks for.
    Linked,
    /// What `warm --train` makes.
    Trained,
}

impl Cache {
    fn name(self) -> &'static str {
        match self {
            Self::Off => "uncached",
            Self::General => "general",
            Self::Linked => "linked",
            Self::Trained => "trained",
        }
    }

    pub fn links(self) -> bool {
        matches!(self, Self::Linked | Self::Trained)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Way {
    pub layout: Layout,
    pub jdk: &'static Jdk,
    pub runner: Runner,
    pub cache: Cache,
}

impl Way {
    /// Whether its archive is marked `--unpack all`. A tool needs that for a linked cache.
    pub fn unpacks(self) -> bool {
        match self.runner {
            Runner::UnpackedJava | Runner::UnpackedLauncher => true,
            runner => runner == Runner::OneFile && self.cache == Cache::Linked,
        }
    }

    pub fn is_on_our_loader(self) -> bool {
        match self.runner {
            Runner::Java | Runner::Launcher => true,
            Runner::UnpackedJava => self.cache == Cache::Off,
            runner => runner == Runner::OneFile && !self.unpacks(),
        }
    }

    fn is_possible(self) -> bool {
        self.runner.caches().contains(&self.cache)
            && (!self.cache.links() || self.jdk.version >= 25)
            && (self.runner != Runner::Image || images::has_tools())
    }

    fn with(self, cache: Cache) -> Self {
        Self { cache, ..self }
    }
}

impl fmt::Display for Way {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (layout, version) = (self.layout.name(), self.jdk.version);
        let (runner, cache) = (self.runner.name(), self.cache.name());
        write!(formatter, "{layout},{version},{runner},{cache}")
    }
}

/// `runner` with each kind of cache that it can have.
pub fn with_each_cache(runner: Runner) -> Vec<Way> {
    let mut ways = requested().unwrap_or_else(|| {
        let mut ways = in_each_layout(runner);
        let caches = runner.caches().iter().skip(1);
        for (cache, spread) in caches.zip(ways.clone().into_iter().cycle()) {
            let jdk = if cache.links() {
                Jdk::newest()
            } else {
                spread.jdk
            };
            ways.push(Way { jdk, ..spread }.with(*cache));
        }
        ways
    });
    ways.retain(|way| way.runner == runner && way.is_possible());
    ways
}

/// Each runner in each layout, and each kind of cache on one runner.
pub fn covering() -> Vec<Way> {
    with_caches(Runner::ALL.into_iter().flat_map(in_each_layout))
}

/// As [`covering`], with each runner in one layout, for a case whose runs are costly.
pub fn each_runner() -> Vec<Way> {
    let one_layout = |runner| {
        in_each_layout(runner)
            .into_iter()
            .cycle()
            .nth(runner as usize)
    };
    with_caches(Runner::ALL.into_iter().filter_map(one_layout))
}

fn with_caches(uncached: impl Iterator<Item = Way>) -> Vec<Way> {
    let cached = [
        way(Layout::Boot, 21, Runner::Launcher).with(Cache::General),
        way(Layout::Jar, 25, Runner::UnpackedLauncher).with(Cache::Linked),
        way(Layout::Jar, 25, Runner::Launcher).with(Cache::Trained),
    ];
    requested().unwrap_or_else(|| {
        uncached
            .chain(cached)
            .filter(|way| way.is_possible())
            .collect()
    })
}

/// Those of `ways` whose cache is of none of these kinds.
pub fn without(kinds: &[Cache], mut ways: Vec<Way>) -> Vec<Way> {
    ways.retain(|way| !kinds.contains(&way.cache));
    ways
}

pub fn uncached(ways: Vec<Way>) -> Vec<Way> {
    without(&[Cache::General, Cache::Linked, Cache::Trained], ways)
}

/// For a case that CI cannot afford on more than `ways`, though all apply.
pub fn at_least(ways: Vec<Way>) -> Vec<Way> {
    requested().unwrap_or(ways)
}

/// With no cache, in each layout on another JDK. Images and tools come in one, to save time.
fn in_each_layout(runner: Runner) -> Vec<Way> {
    if runner.brings_java() {
        return vec![way(Layout::Jar, 25, runner)];
    }
    let versions = [17, 21, 25].into_iter().cycle().skip(runner as usize);
    let pairs = Layout::ALL.into_iter().zip(versions);
    Vec::from_iter(pairs.map(|(layout, version)| way(layout, version, runner)))
}

/// In place, in every layout on every JDK.
pub fn all_in_place() -> Vec<Way> {
    in_place(Vec::from_iter(all().filter(is_plainly_in_place)))
}

/// Three ways in place that between them have each layout and JDK.
pub fn spread() -> Vec<Way> {
    in_place(vec![
        way(Layout::Jar, 17, Runner::Java),
        way(Layout::Boot, 25, Runner::Launcher),
        way(Layout::War, 21, Runner::Java),
    ])
}

/// In place in each layout on one JDK, for a case whose flat run is costly.
pub fn each_layout() -> Vec<Way> {
    in_place(vec![
        way(Layout::Jar, 21, Runner::Launcher),
        way(Layout::Boot, 21, Runner::Java),
        way(Layout::War, 21, Runner::Java),
    ])
}

/// In place in the `jar` layout, which has the application at the root, on each JDK.
pub fn at_the_root() -> Vec<Way> {
    let mut ways = in_place(vec![
        way(Layout::Jar, 17, Runner::Java),
        way(Layout::Jar, 21, Runner::Launcher),
        way(Layout::Jar, 25, Runner::Java),
    ]);
    ways.retain(|way| way.layout == Layout::Jar);
    ways
}

/// In place, for the costliest cases.
pub fn one_way() -> Vec<Way> {
    only(Layout::Jar, 25, Runner::Java)
}

/// For a costly case that needs a way in place of its own.
pub fn only(layout: Layout, version: u32, runner: Runner) -> Vec<Way> {
    in_place(vec![way(layout, version, runner)])
}

/// The requested ways that are in place and have no cache, or else the `usual` ones.
fn in_place(usual: Vec<Way>) -> Vec<Way> {
    let mut ways = requested().unwrap_or_default();
    ways.retain(is_plainly_in_place);
    if ways.is_empty() { usual } else { ways }
}

fn is_plainly_in_place(way: &Way) -> bool {
    matches!(way.runner, Runner::Java | Runner::Launcher) && way.cache == Cache::Off
}

/// A JDK that is not installed has been reported as skipped, and the newest takes its place.
fn way(layout: Layout, version: u32, runner: Runner) -> Way {
    Way {
        layout,
        jdk: Jdk::get(version).unwrap_or_else(Jdk::newest),
        runner,
        cache: Cache::Off,
    }
}

fn all() -> impl Iterator<Item = Way> {
    let mut ways = Vec::new();
    for jdk in Jdk::all() {
        for layout in Layout::ALL {
            for runner in Runner::ALL {
                let uncached = way(layout, jdk.version, runner);
                ways.extend(runner.caches().iter().map(|cache| uncached.with(*cache)));
            }
        }
    }
    ways.into_iter()
}

fn requested() -> Option<Vec<Way>> {
    let words = env::var("NESTJAR_TEST_WAYS").ok()?;
    let mut ways = Vec::from_iter(all());
    for word in words.split(',').filter(|word| *word != "all") {
        ways.retain(|way| way.to_string().split(',').any(|part| part == word));
    }
    ways.retain(|way| way.is_possible());
    assert!(
        !ways.is_empty(),
        "NESTJAR_TEST_WAYS={words} matches nothing"
    );
    Some(ways)
}
