//! A form's witness for a URL
//!
//! Forms and URLs are separate capabilities, so the sign-in sample's link never reaches a client
//! that has only forms.

#[path = "../generated/rust/sign_in.rs"]
mod sign_in;

use dialogue_runtime::{Client, Question};
use sign_in::*;

pub fn ask(session: &Session<AwaitingBrowser>, client: &Client) -> Option<Question> {
    let witness = client.forms()?;
    Some(session.ask_github_authorization(witness))
}

fn main() {}
