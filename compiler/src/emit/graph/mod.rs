//! The graph target, which has no content yet.

use dialogue_model::Dialogue;

/// The text of the dialogue's file.
pub fn emit(_dialogue: &Dialogue) -> String {
    String::new()
}
