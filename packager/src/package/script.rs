//! The shell script that makes an archive run as a command.

const TEMPLATE: &str = include_str!("launch.sh");
const SIGNATURE: &str = "#!/bin/sh\n# Made by Nestjar.";

pub fn render(jvm_args: &[String]) -> String {
    let quote = |argument: &String| format!("'{}' ", argument.replace('\'', r"'\''"));
    // A checkout on Windows can give the template CRLF, which no shell runs.
    let template = TEMPLATE.replace('\r', "");
    template.replace("JVM_ARGS", &jvm_args.iter().map(quote).collect::<String>())
}

pub fn is_ours(prefix: &[u8]) -> bool {
    prefix.starts_with(SIGNATURE.as_bytes())
}
