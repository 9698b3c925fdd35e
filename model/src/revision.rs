//! The revisions of MCP that can ask a user a question.

use crate::{Ask, AskKind, Type};

/// A revision of the protocol, which decides how a form is written.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Revision {
    /// 2025-06-18: no URLs, no multiple choice, and defaults on booleans alone.
    June2025,
    /// 2025-11-25: every kind of ask, sent through `elicitation/create`.
    November2025,
    /// 2026-07-28: every kind of ask, sent in an `input_required` result.
    #[default]
    July2026,
}

impl Revision {
    /// Whether the call stays open while the server asks, so that no state leaves the server.
    pub fn is_legacy(self) -> bool {
        self < Self::July2026
    }

    /// Whether the revision has words for everything in the ask.
    pub fn can_express(self, ask: &Ask) -> bool {
        match &ask.kind {
            _ if self > Self::June2025 => true,
            AskKind::Url(_) => false,
            AskKind::Form(fields) => !fields.iter().any(|f| matches!(f.ty, Type::Set { .. })),
        }
    }
}
