//! The URL gets the witness for URLs.

use dialogue_examples::generated::sign_in::*;
use dialogue_runtime::{Client, Question};

pub fn ask(session: &Session<AwaitingBrowser>, client: &Client) -> Option<Question> {
    let witness = client.urls()?;
    Some(session.ask_github_authorization(witness))
}

fn main() {}
