//! What a checked dialogue is: its graph and field types, a field's schema, the check of a
//! value, and a round's fingerprint.
//!
//! The compiler builds a [`Dialogue`]; emitters and the round engine only read it. Nothing here
//! does I/O or knows a contract's layout.
//!
//! ```
//! use dialogue_model::{Range, Type, check};
//! use serde_json::json;
//!
//! let seats = Type::Int(Range { min: Some(1), max: Some(9) });
//! assert_eq!(check::value(&[], &seats, &json!(2.0)), Ok(json!(2)));
//! let problem = check::value(&[], &seats, &json!(12)).unwrap_err();
//! assert_eq!(problem.to_string(), "must be a whole number from 1 to 9");
//! ```

mod canonical;
pub mod check;
mod dialogue;
mod field;
mod fingerprint;
mod format;
mod name;
mod parameter;
mod phase;
mod print;
mod revision;
pub mod sample;
pub mod schema;
mod template;

pub use canonical::{Canonical, digest};
pub use dialogue::{Ask, AskId, AskKind, Dialogue, Message, MessageId, Tool};
pub use field::{Choice, Choices, Field, MAX_INT, Presence, Range, Type};
pub use fingerprint::Fingerprint;
pub use format::Format;
pub use name::snake_case;
pub use parameter::{Parameter, ParameterKind};
pub use phase::{
    Arm, Branch, Ending, Next, Phase, PhaseId, PhaseKind, Reason, Refusal, RefusalTarget, Round,
};
pub use print::print;
pub use revision::Revision;
pub use template::{Piece, Template, display_value};

/// A JSON object, with its keys in the order they were written.
pub type Object = serde_json::Map<String, serde_json::Value>;

/// The `inputRequests` key of the extra round in which a rehearsal asks for a branch.
pub const REHEARSAL_KEY: &str = "rehearsal_branch";

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
