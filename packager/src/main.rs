//! The `packager` command.

use std::process::ExitCode;
use std::{env, io};

use anyhow::Context;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use nestjar_packager::{Error, argfile, build, native, runtime, shrink, unfinished};
use tracing::level_filters::LevelFilter;

/// Packs a JVM application and its jars into one file.
#[derive(Parser)]
#[command(name = "packager", version, after_help = argfile::HELP)]
struct Cli {
    /// Say what is being done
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
    let matches = Cli::command().get_matches_from(argfile::expand(env::args_os())?);
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    start_logging(cli.verbose)?;
    unfinished::remove_on_interrupt()?;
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

fn start_logging(verbose: bool) -> anyhow::Result<()> {
    let level = match env::var("NESTJAR_LOG").unwrap_or_default().trim() {
        "" if verbose => LevelFilter::DEBUG,
        "" => LevelFilter::OFF,
        level => level
            .parse()
            .ok()
            .with_context(|| format!("NESTJAR_LOG is `off`, `info` or `debug`, not `{level}`"))?,
    };
    let log = tracing_subscriber::fmt().with_writer(io::stderr);
    log.with_max_level(level)
        .without_time()
        .with_target(false)
        .init();
    Ok(())
}
