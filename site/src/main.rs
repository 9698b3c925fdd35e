//! Builds the static site: playground, book and figures. `./dev site` runs it.

mod assemble;
mod book;
mod highlight;
mod refusal;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;

#[derive(Parser)]
#[command(about)]
enum Command {
    /// Writes site/dist/, given the folder that trunk built the playground in
    Build { playground: PathBuf },
    /// Writes the refusal figures to FOLDER/refusals/, for `trunk serve`
    Figures { folder: PathBuf },
    /// The book's preprocessor, which mdBook runs
    Preprocess {
        /// `supports RENDERER`, when mdBook asks
        question: Vec<String>,
    },
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Build { playground } => assemble::site(&playground),
        Command::Figures { folder } => refusal::write_figures(&folder),
        Command::Preprocess { question } if question.is_empty() => book::preprocess(),
        Command::Preprocess { .. } => Ok(()),
    }
}

/// A path in the repository.
fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}

fn read(path: &Path) -> Result<String> {
    std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// What a folder holds, in order.
fn children(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = std::fs::read_dir(folder);
    let entries = entries.with_context(|| format!("cannot read {}", folder.display()))?;
    let mut paths: Vec<PathBuf> = entries
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<_>>()?;
    paths.sort();
    Ok(paths)
}
