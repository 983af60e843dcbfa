//! The `packager` command.

use std::io;
use std::process::ExitCode;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use nestjar_packager::{Error, argfile, build, native, runtime, shrink};

/// Packs a JVM application and its jars into one file.
#[derive(Parser)]
#[command(name = "packager", version, after_help = argfile::HELP)]
struct Cli {
    /// Say what is being done, as setting NESTJAR_LOG does
    #[arg(short, long, global = true)]
    verbose: bool,

    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Build(Box<build::Args>),
    Shrink(shrink::Args),
    Runtime(runtime::Args),
    Native(native::Args),
}

fn main() -> ExitCode {
    let Err(error) = run() else {
        return ExitCode::SUCCESS;
    };
    eprintln!("error: {error:#}");
    if let Some(hint) = error.downcast_ref().and_then(Error::hint) {
        eprintln!("hint: {hint}");
    }
    ExitCode::FAILURE
}

fn run() -> anyhow::Result<()> {
    let matches = Cli::command().get_matches_from(argfile::expand(std::env::args_os())?);
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    if cli.verbose || std::env::var_os("NESTJAR_LOG").is_some_and(|value| !value.is_empty()) {
        let log = tracing_subscriber::fmt()
            .with_writer(io::stderr)
            .without_time();
        log.with_target(false)
            .with_max_level(tracing::Level::DEBUG)
            .init();
    }
    match cli.command {
        Command::Build(args) => eprint!("{}", build::run(&args, subcommand(&matches))?),
        Command::Shrink(args) => shrink::run(&args)?.print(),
        Command::Runtime(args) => eprint!("{}", runtime::run(&args)?),
        Command::Native(args) => native::run(&args)?,
    }
    Ok(())
}

fn subcommand(matches: &ArgMatches) -> &ArgMatches {
    matches.subcommand().map_or(matches, |(_, matches)| matches)
}
