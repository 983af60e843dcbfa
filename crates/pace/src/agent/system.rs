//! The few calls that the agent makes to the system, in libraries that every JVM has loaded.

use core::ffi::{CStr, c_char, c_void};
use core::ptr;

type ThreadMain = extern "system" fn(*mut c_void) -> *mut c_void;

pub use os::{exit, say, sleep, start_thread};

/// The address of something that the JVM's library exports.
pub fn symbol(name: &CStr) -> Option<usize> {
    Some(os::symbol(name) as usize).filter(|it| *it != 0)
}

/// Whether an environment variable has this value, in any letter case.
pub fn variable_is(name: &CStr, value: &str) -> bool {
    let matches = |found: &[u8]| found.trim_ascii().eq_ignore_ascii_case(value.as_bytes());
    os::with_variable(name, matches)
}

#[cfg(unix)]
mod os {
    use super::*;

    /// `RTLD_DEFAULT`.
    const ALL_LIBRARIES: isize = if cfg!(target_os = "macos") { -2 } else { 0 };

    #[cfg_attr(target_os = "macos", link(name = "System"))]
    unsafe extern "C" {
        fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void;
        fn pthread_create(
            id: *mut usize,
            _: *const c_void,
            main: ThreadMain,
            _: *mut c_void,
        ) -> i32;
        fn getenv(name: *const c_char) -> *const c_char;
        fn write(file: i32, bytes: *const c_void, length: usize) -> isize;
        safe fn usleep(microseconds: u32) -> i32;
        safe fn _exit(code: i32) -> !;
    }

    pub fn symbol(name: &CStr) -> *mut c_void {
        // SAFETY: the name is a C string.
        unsafe { dlsym(ALL_LIBRARIES as *mut c_void, name.as_ptr()) }
    }

    pub fn with_variable(name: &CStr, test: impl Fn(&[u8]) -> bool) -> bool {
        // SAFETY: the name is a C string, and so is a value that is not null.
        unsafe {
            let value = getenv(name.as_ptr());
            !value.is_null() && test(CStr::from_ptr(value).to_bytes())
        }
    }

    pub fn start_thread(main: ThreadMain) {
        // SAFETY: a thread's id is one word, and the rest may be null.
        unsafe { pthread_create(&mut 0, ptr::null(), main, ptr::null_mut()) };
    }

    pub fn say(text: &str) {
        // SAFETY: the length is the text's.
        unsafe { write(2, text.as_ptr().cast(), text.len()) };
    }

    pub fn sleep(milliseconds: u32) {
        usleep(milliseconds * 1000);
    }

    pub fn exit(code: i32) -> ! {
        _exit(code)
    }
}

#[cfg(windows)]
mod os {
    use super::*;

    const STANDARD_ERROR: i32 = -12;

    #[link(name = "kernel32", kind = "raw-dylib")]
    unsafe extern "system" {
        fn GetModuleHandleA(name: *const c_char) -> *mut c_void;
        fn GetProcAddress(library: *mut c_void, name: *const c_char) -> *mut c_void;
        fn CreateThread(
            _: usize,
            _: usize,
            main: ThreadMain,
            _: usize,
            _: u32,
            id: *mut u32,
        ) -> usize;
        fn GetEnvironmentVariableA(name: *const c_char, value: *mut u8, room: u32) -> u32;
        fn WriteFile(file: usize, bytes: *const u8, length: u32, done: *mut u32, _: usize) -> i32;
        safe fn GetStdHandle(which: i32) -> usize;
        safe fn Sleep(milliseconds: u32);
        safe fn ExitProcess(code: i32) -> !;
    }

    // The compiler calls these.
    #[cfg(standalone)]
    #[link(name = "ntdll", kind = "raw-dylib")]
    #[allow(dead_code)]
    unsafe extern "C" {
        fn memcmp(one: *const c_void, other: *const c_void, length: usize) -> i32;
        fn memcpy(to: *mut c_void, from: *const c_void, length: usize) -> *mut c_void;
        fn strlen(text: *const c_char) -> usize;
    }

    pub fn symbol(name: &CStr) -> *mut c_void {
        // SAFETY: both names are C strings.
        unsafe { GetProcAddress(GetModuleHandleA(c"jvm.dll".as_ptr()), name.as_ptr()) }
    }

    pub fn with_variable(name: &CStr, test: impl Fn(&[u8]) -> bool) -> bool {
        let mut value = [0; 16];
        // SAFETY: the name is a C string, and the room is the buffer's.
        let length = unsafe { GetEnvironmentVariableA(name.as_ptr(), value.as_mut_ptr(), 16) };
        value.get(..length as usize).is_some_and(test)
    }

    pub fn start_thread(main: ThreadMain) {
        // SAFETY: all but `main` may be null.
        unsafe { CreateThread(0, 0, main, 0, 0, ptr::null_mut()) };
    }

    pub fn say(text: &str) {
        let file = GetStdHandle(STANDARD_ERROR);
        // SAFETY: the length is the text's.
        unsafe { WriteFile(file, text.as_ptr(), text.len() as u32, &mut 0, 0) };
    }

    pub fn sleep(milliseconds: u32) {
        Sleep(milliseconds);
    }

    pub fn exit(code: i32) -> ! {
        ExitProcess(code)
    }
}
