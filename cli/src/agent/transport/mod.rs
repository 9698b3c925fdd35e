//! Carries JSON-RPC messages to a server and back.
//!
//! Threads read whatever the server sends and put it in one inbox, because an older server may
//! ask a question on any of its streams while a call is open.

mod http;
mod process;
mod sse;

use std::io::{self, BufRead, Read};
use std::sync::mpsc::SyncSender;

use serde_json::Value;

pub use self::http::Http;
pub use self::process::Process;
use crate::failure::Outcome;

/// The most bytes in one message from a server.
const LARGEST_MESSAGE: u64 = 64 << 20;

pub type Headers = Vec<(String, String)>;
pub type Inbox = SyncSender<Event>;

/// What reaches the inbox.
#[derive(Debug)]
pub enum Event {
    /// The status line and headers of an HTTP reply.
    Head(String, Headers),
    Message(Value),
    /// No more will come for the request with this id, or for any if the id is `null`.
    Ended(Value, Silence),
}

/// Why a request may never get its response.
#[derive(Debug)]
pub enum Silence {
    /// The server cannot be reached, or does not let us in.
    Unreachable(String),
    /// It replied with something other than MCP.
    Foreign(String),
    /// The stream or the process ended.
    Broken(String),
}

pub trait Transport {
    /// The first line and all the headers that go with a message, given the protocol's own.
    fn head(&self, _protocol: Headers) -> (String, Headers) {
        (String::new(), Vec::new())
    }

    /// Sends a message without waiting for the response.
    fn send(&mut self, headers: Headers, message: &Value) -> Outcome;

    /// Opens the stream on which an older server asks outside any reply.
    fn listen(&mut self, _headers: Headers) {}

    /// Starts the server again, if it is a process.
    fn restart(&mut self) -> Outcome {
        Ok(())
    }

    /// Ends an older server's session.
    fn end_session(&mut self, _headers: Headers) {}
}

/// Puts each line of JSON in the inbox, as the stdio transport frames messages.
pub fn forward_lines(mut reader: impl BufRead, inbox: &Inbox) {
    while let Ok(Some(line)) = read_line(&mut reader) {
        match serde_json::from_str(&line) {
            Ok(message) => drop(inbox.send(Event::Message(message))),
            Err(_) if line.trim().is_empty() => {}
            Err(_) => {
                super::text::warn(&format!("the server wrote a line of no JSON: {line:.200}"))
            }
        }
    }
}

/// The next line without its ending.
fn read_line(reader: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    let count = reader.take(LARGEST_MESSAGE).read_until(b'\n', &mut line)?;
    if count as u64 == LARGEST_MESSAGE {
        return Err(too_large());
    }
    let line = String::from_utf8_lossy(&line);
    Ok((count > 0).then(|| line.trim_end_matches(['\r', '\n']).into()))
}

fn too_large() -> io::Error {
    io::Error::other(format!("a message is over {} MiB", LARGEST_MESSAGE >> 20))
}
