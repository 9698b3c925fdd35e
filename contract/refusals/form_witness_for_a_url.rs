//! A form's witness for a URL
//!
//! Forms and URLs are separate capabilities, so the sign-in sample's link never reaches a client
//! that has only forms.

use dialogue_examples::generated::sign_in::*;
use dialogue_runtime::{Client, Question};

pub fn ask(session: &Session<AwaitingBrowser>, client: &Client) -> Option<Question> {
    let witness = client.forms()?;
    Some(session.ask_github_authorization(witness))
}

fn main() {}
