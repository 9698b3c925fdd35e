//! The dialogue command: check, generate, serve and call typed MCP dialogues.

mod agent;
mod call;
mod check;
mod completions;
mod contract;
mod demo;
mod diff;
mod failure;
mod fmt;
mod generate;
mod lsp;
mod new;
mod output;
mod serve;
mod tools;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

const AFTER_HELP: &str = "\
Examples:
  dialogue check booking.dialogue
  dialogue generate booking.dialogue --out generated
  dialogue serve booking.dialogue
  dialogue new my-server --from booking.dialogue

Exit status: 0 fine, 1 the contract or dialogue has a problem, 2 wrong usage or I/O.";

/// Check, generate, serve and call typed MCP dialogues
#[derive(Debug, Parser)]
#[command(name = "dialogue", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// Each subcommand's help is the doc comment of its `Args`.
#[derive(Debug, Subcommand)]
enum Command {
    Check(check::Args),
    Generate(generate::Args),
    New(new::Args),
    Serve(Box<serve::Args>),
    Call(Box<call::Args>),
    Tools(tools::Args),
    Demo(demo::Args),
    Fmt(fmt::Args),
    Diff(diff::Args),
    Lsp(lsp::Args),
    Completions(completions::Args),
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Check(args) => check::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::New(args) => new::run(&args),
        Command::Serve(args) => serve::run(&args),
        Command::Call(args) => call::run(&args),
        Command::Tools(args) => tools::run(&args),
        Command::Demo(args) => demo::run(&args),
        Command::Fmt(args) => fmt::run(&args),
        Command::Diff(args) => diff::run(&args),
        Command::Lsp(args) => lsp::run(&args),
        Command::Completions(args) => completions::run(&args),
    };
    outcome.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
