//! How a subcommand fails, and the exit status that says so.

use std::fmt::Display;
use std::process::ExitCode;

use crate::output;

pub type Outcome<T = ()> = Result<T, Failure>;

/// A failure, with its message unless that has been shown already.
#[derive(Debug)]
pub struct Failure {
    status: u8,
    message: Option<String>,
}

impl Failure {
    /// Status 1, for a problem that has been shown already.
    pub const REPORTED: Self = Self {
        status: 1,
        message: None,
    };

    /// Status 1: the contract or the dialogue has a problem.
    pub fn problem(message: impl Display) -> Self {
        let message = Some(message.to_string());
        Self { status: 1, message }
    }

    /// Status 2: wrong usage, or the world outside failed.
    pub fn usage(message: impl Display) -> Self {
        let message = Some(message.to_string());
        Self { status: 2, message }
    }

    /// Status 2, as in "cannot read booking.dialogue: No such file or directory".
    pub fn io(verb: &str, subject: impl Display, cause: impl Display) -> Self {
        Self::usage(format!("cannot {verb} {subject}: {cause}"))
    }

    /// Shows the message on standard error.
    pub fn report(self) -> ExitCode {
        self.message.as_deref().into_iter().for_each(output::error);
        ExitCode::from(self.status)
    }
}

/// Runs a job for every item, showing each failure as it comes. The worst one sets the status.
pub fn for_each<T>(items: impl IntoIterator<Item = T>, job: impl FnMut(T) -> Outcome) -> Outcome {
    let mut status = 0;
    for failure in items.into_iter().map(job).filter_map(Result::err) {
        status = status.max(failure.status);
        failure.report();
    }
    let message = None;
    match status {
        0 => Ok(()),
        _ => Err(Failure { status, message }),
    }
}
