//! Reads and compiles the contract that a command line names.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use dialogue_compiler::{Compilation, Diagnostic, MAX_BYTES, Renderer, compile, decode};
use dialogue_model::Dialogue;

use crate::agent::{ServerArgs, is_url, published};
use crate::failure::{Failure, Outcome};
use crate::output::{self, counted};

/// A compiled contract, which may have errors.
#[derive(Debug)]
pub struct Contract {
    /// What diagnostics call it.
    pub name: String,
    pub text: String,
    pub compilation: Compilation,
}

/// The dialogues of a contract, after showing its diagnostics. An error is a failure.
pub fn load(source: &Path) -> Outcome<Vec<Dialogue>> {
    Contract::read(source)?.checked()
}

pub fn is_stdin(source: &Path) -> bool {
    source.as_os_str() == "-"
}

/// The bytes of a file, or of standard input for `-`. Reading stops just past the size limit.
pub fn read_bytes(source: &Path) -> Outcome<Vec<u8>> {
    let read = || -> io::Result<Vec<u8>> {
        let input: Box<dyn Read> = match is_stdin(source) {
            true => Box::new(io::stdin()),
            false => Box::new(File::open(source)?),
        };
        let mut bytes = Vec::new();
        input.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    read().map_err(|error| Failure::io("read", name(source), error))
}

fn name(source: &Path) -> String {
    match is_stdin(source) {
        true => "<stdin>".into(),
        false => source.to_string_lossy().into(),
    }
}

impl Contract {
    /// Reads and compiles a contract, or those that a server's URL publishes, and shows nothing.
    pub fn read(source: &Path) -> Outcome<Self> {
        if let Some(url) = source.to_str().filter(|text| is_url(text)) {
            let text = published::fetch(&ServerArgs::default(), Some(url))?;
            return Ok(Self::from_bytes(source, text.as_bytes()));
        }
        Ok(Self::from_bytes(source, &read_bytes(source)?))
    }

    pub fn from_bytes(source: &Path, bytes: &[u8]) -> Self {
        let (compilation, text) = match decode(bytes) {
            Ok(text) => (compile(&text), text),
            Err(error) => {
                let mut compilation = Compilation::default();
                compilation.diagnostics.push(*error.diagnostic);
                (compilation, error.text)
            }
        };
        Self {
            name: name(source),
            text,
            compilation,
        }
    }

    /// The dialogues, after showing the diagnostics. An error is a failure.
    pub fn checked(self) -> Outcome<Vec<Dialogue>> {
        self.show(&self.compilation.diagnostics)?;
        Ok(self.compilation.dialogues)
    }

    /// Shows diagnostics of this contract on standard error. An error among them is a failure.
    pub fn show(&self, diagnostics: &[Diagnostic]) -> Outcome {
        let renderer = Renderer::new(&self.name, &self.text).coloured();
        for diagnostic in diagnostics {
            output::note(format_args!("{}\n", renderer.render(diagnostic)));
        }
        match diagnostics.iter().filter(|d| d.is_error()).count() {
            0 => Ok(()),
            errors => {
                let errors = counted(errors, "error");
                Err(Failure::problem(format!("{} has {errors}", self.name)))
            }
        }
    }
}
