//! Compiles `.dialogue` contracts: text in; diagnostics, the model and generated files out.
//!
//! ```
//! use dialogue_compiler::{compile, emit::Target};
//!
//! let compilation = compile(
//!     r#"dialogue Greeting {
//!         tool "greet"
//!         phase Idle -> Done
//!         phase Done yields "Hello."
//!     }"#,
//! );
//! assert_eq!(compilation.diagnostics, []);
//! let files = Target::Schema.emit(&compilation.dialogues[0]);
//! assert_eq!(files[0].path, "schema/greeting/input.json");
//! ```

pub mod editor;
pub mod emit;
pub mod scaffold;

mod check;
mod diagnostic;
mod diff;
mod format;
mod highlight;
mod source;
mod suggest;
mod syntax;

use dialogue_model::{Dialogue, PhaseId};

pub use diagnostic::{Code, Diagnostic, Edit, Fix, Note, Renderer, Severity, printable};
pub use diff::{Change, Victim, diff};
pub use format::format;
pub use highlight::{Class, Highlight, highlight};
pub use source::{DecodeError, LineIndex, Position, Span, decode};

/// The size of the largest contract, in bytes.
pub const MAX_BYTES: usize = 4 << 20;
/// The most phases in one contract.
pub const MAX_PHASES: usize = 10_000;
/// The deepest nesting of lists in lists, and of messages in messages.
pub const MAX_DEPTH: usize = 32;

/// What [`compile`] found.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Compilation {
    /// The checked dialogues in the order written; none if there is any error.
    pub dialogues: Vec<Dialogue>,
    /// Every error and warning, in the order of the text.
    pub diagnostics: Vec<Diagnostic>,
    phase_spans: Vec<Vec<Span>>,
}

impl Compilation {
    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Where a phase of `self.dialogues[dialogue]` is declared.
    pub fn phase_span(&self, dialogue: usize, phase: PhaseId) -> Option<Span> {
        self.phase_spans.get(dialogue)?.get(phase.0).copied()
    }
}

/// Checks a contract. Any text at all gives a result.
pub fn compile(text: &str) -> Compilation {
    let tree = syntax::parse(text);
    let (dialogues, diagnostics) = check::file(&tree);
    let mut compilation = Compilation {
        diagnostics,
        ..Compilation::default()
    };
    if !compilation.has_errors() {
        let spans = |dialogue: &syntax::Dialogue| dialogue.phases().map(|(i, _)| i.span).collect();
        compilation.phase_spans = tree.dialogues.iter().map(spans).collect();
        compilation.dialogues = dialogues;
    }
    compilation
}
