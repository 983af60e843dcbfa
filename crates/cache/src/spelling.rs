//! Whether a JVM can open a path. On Linux it reads file names in the locale's character set.

use std::io;
use std::path::Path;

pub fn check(path: &Path) -> io::Result<()> {
    match path.to_str() {
        Some(text) if text.is_ascii() || names_are_unicode() => Ok(()),
        _ => Err(io::Error::other(
            "Java cannot spell its name in this locale",
        )),
    }
}

/// The variables alone do not say, since they may name a locale that is not installed.
#[cfg(target_os = "linux")]
fn names_are_unicode() -> bool {
    // SAFETY: the locale is checked before use, and is freed once this thread has left it.
    unsafe {
        let locale = libc::newlocale(libc::LC_ALL_MASK, c"".as_ptr(), std::ptr::null_mut());
        if locale.is_null() {
            return false;
        }
        // In a static build, `nl_langinfo_l` ignores the locale that it is given.
        let previous = libc::uselocale(locale);
        let is_utf8 = std::ffi::CStr::from_ptr(libc::nl_langinfo(libc::CODESET)) == c"UTF-8";
        libc::uselocale(previous);
        libc::freelocale(locale);
        is_utf8
    }
}

#[cfg(not(target_os = "linux"))]
fn names_are_unicode() -> bool {
    true
}
