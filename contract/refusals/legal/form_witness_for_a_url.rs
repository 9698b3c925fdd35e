//! The URL gets the witness for URLs.

#[path = "../../generated/rust/sign_in.rs"]
mod sign_in;

use dialogue_runtime::{Client, Question};
use sign_in::*;

pub fn ask(session: &Session<AwaitingBrowser>, client: &Client) -> Option<Question> {
    let witness = client.urls()?;
    Some(session.ask_github_authorization(witness))
}

fn main() {}
