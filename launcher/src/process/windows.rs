use std::fs::File;
use std::io;
use std::os::windows::io::{AsRawHandle, RawHandle};
use std::os::windows::process::CommandExt;
use std::process::{Command, ExitStatus};

const IDLE_PRIORITY_CLASS: u32 = 0x40;
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
const CREATE_NO_WINDOW: u32 = 0x0800_0000;
const HANDLE_FLAG_INHERIT: u32 = 1;

#[link(name = "kernel32")]
unsafe extern "system" {
    fn SetConsoleCtrlHandler(handler: Option<extern "system" fn(u32) -> i32>, add: i32) -> i32;
    fn SetHandleInformation(handle: RawHandle, mask: u32, flags: u32) -> i32;
}

pub fn replace(command: &mut Command) -> io::Result<ExitStatus> {
    wait_for(command)
}

/// This process waits for the JVM, so its files stay open anyway.
pub fn keep_open_in_replacement(_: &File) {}

pub fn wait_for(command: &mut Command) -> io::Result<ExitStatus> {
    let mut child = command.spawn()?;
    // SAFETY: with no handler, this only makes the process ignore Ctrl-C, which the child gets too.
    unsafe { SetConsoleCtrlHandler(None, 1) };
    child.wait()
}

pub fn detach(command: &mut Command) -> io::Result<()> {
    // A child gets every inheritable handle. `Command` passes the JVM copies of these.
    let standard = [
        io::stdin().as_raw_handle(),
        io::stdout().as_raw_handle(),
        io::stderr().as_raw_handle(),
    ];
    for handle in standard {
        // SAFETY: this changes one flag, and fails harmlessly on a handle that is not open.
        unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, 0) };
    }
    let flags = IDLE_PRIORITY_CLASS | CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW;
    command.creation_flags(flags).spawn().map(drop)
}

pub fn exit_code(status: ExitStatus) -> i32 {
    status.code().unwrap_or(1)
}
