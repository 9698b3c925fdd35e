//! What a request came to, before it is sealed and sent.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::envelope::Envelope;
use crate::{Failure, LedgerError, Outcome, ProtocolError, StateRefusal, ToolResult};

/// The part of a verdict that the ledger records. It is stored in the codec's format.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Answer {
    Ask(Envelope),
    Complete { phase: String, result: ToolResult },
    Error(ProtocolError),
}

#[derive(Debug)]
pub(super) struct Verdict {
    pub answer: Box<Answer>,
    pub outcome: Outcome,
    pub cause: Option<String>,
}

impl Verdict {
    pub fn new(answer: Answer, outcome: Outcome) -> Self {
        Self {
            answer: Box::new(answer),
            outcome,
            cause: None,
        }
    }

    pub fn complete(phase: &str, result: ToolResult) -> Self {
        let outcome = match result.is_error {
            true => Outcome::Failed,
            false => Outcome::Completed,
        };
        let phase = phase.into();
        Self::new(Answer::Complete { phase, result }, outcome)
    }

    pub fn failed(phase: &str, text: impl Into<String>) -> Self {
        Self::complete(phase, ToolResult::error(text))
    }

    pub fn crashed(phase: &str, cause: String) -> Self {
        Self {
            outcome: Outcome::Crashed,
            cause: Some(cause),
            ..Self::failed(phase, "The tool failed because of an internal error.")
        }
    }

    pub fn from_failure(phase: &str, failure: Failure) -> Self {
        match failure {
            Failure::Shown(text) => Self::failed(phase, text),
            Failure::Internal(cause) => Self::crashed(phase, cause),
        }
    }

    /// One text for every reason, so that it tells a forger nothing.
    pub fn start_over_error() -> ProtocolError {
        ProtocolError {
            code: ProtocolError::INVALID_PARAMS,
            message: "The requestState is not valid, or has expired. \
                      Start over: call the tool again without it."
                .into(),
            data: None,
        }
    }

    pub fn start_over(refusal: StateRefusal) -> Self {
        let error = Self::start_over_error();
        Self::new(Answer::Error(error), Outcome::StateRefused(refusal))
    }

    pub fn already_left(phase: &str) -> Self {
        let text = "This step was answered before, so its action may already have happened. \
                    Check that before you call the tool again.";
        Self {
            outcome: Outcome::AlreadyLeft,
            ..Self::failed(phase, text)
        }
    }

    pub fn ledger_unavailable(LedgerError(cause): LedgerError) -> Self {
        let error = ProtocolError {
            code: ProtocolError::INTERNAL,
            message: "The server cannot take this step right now, and this request did nothing. \
                      Send it again later, with the same requestState."
                .into(),
            data: None,
        };
        Self {
            cause: Some(cause),
            ..Self::new(Answer::Error(error), Outcome::LedgerUnavailable)
        }
    }

    /// `modes` holds `form`, `url` or both.
    pub fn unsupported(phase: &str, modes: &[&str], legacy: bool) -> Self {
        let wanted = modes.join(" and ");
        if legacy {
            let text =
                format!("This client cannot show the {wanted} elicitation that the tool needs.");
            return Self {
                outcome: Outcome::Unsupported,
                ..Self::failed(phase, text)
            };
        }
        let modes: serde_json::Value = modes.iter().map(|&mode| (mode, json!({}))).collect();
        let error = ProtocolError {
            code: ProtocolError::MISSING_CAPABILITY,
            message: format!(
                "The tool needs {wanted} elicitation, which the client did not declare."
            ),
            data: Some(json!({ "requiredCapabilities": { "elicitation": modes } })),
        };
        Self::new(Answer::Error(error), Outcome::Unsupported)
    }
}
