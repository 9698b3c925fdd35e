//! Turns a saved file into text.

use std::fmt::{self, Display};

use crate::{Code, Diagnostic, MAX_BYTES, Span};

/// Why some bytes are no contract's text.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct DecodeError {
    /// What could be read, for the diagnostic to point into.
    pub text: String,
    /// The cause and the remedy.
    pub diagnostic: Box<Diagnostic>,
}

impl Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagnostic.fmt(f)
    }
}

impl std::error::Error for DecodeError {}

/// Reads UTF-8, or UTF-16 with a byte-order mark. The mark is not part of the text.
pub fn decode(bytes: &[u8]) -> Result<String, DecodeError> {
    match bytes {
        _ if bytes.len() > MAX_BYTES => Err(DecodeError {
            text: String::new(),
            diagnostic: Box::new(crate::syntax::too_large()),
        }),
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => Err(whole("this file is UTF-32")),
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [1..=255, 0, 1..=255, 0, ..] | [0, 1..=255, 0, 1..=255, ..] => Err(whole(
            "this file looks like UTF-16 without a byte-order mark",
        )),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => utf8(rest),
    }
}

fn utf8(bytes: &[u8]) -> Result<String, DecodeError> {
    String::from_utf8(bytes.to_vec()).map_err(|error| {
        let start = error.utf8_error().valid_up_to();
        let message = format!(
            "this file is not UTF-8: byte 0x{:02X} belongs to another encoding, such as Windows-1252",
            bytes[start]
        );
        let span = Span::new(start, start + char::REPLACEMENT_CHARACTER.len_utf8());
        refuse(String::from_utf8_lossy(bytes).into(), span, &message)
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, DecodeError> {
    let (pairs, odd) = bytes.as_chunks();
    let text = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    match text {
        Ok(text) if odd.is_empty() => Ok(text),
        _ => Err(whole("this file starts as UTF-16, but is damaged")),
    }
}

fn whole(message: &str) -> DecodeError {
    refuse(String::new(), Span::default(), message)
}

fn refuse(text: String, span: Span, message: &str) -> DecodeError {
    let diagnostic = Diagnostic::new(Code::Encoding, span, message).help("save the file as UTF-8");
    let diagnostic = Box::new(diagnostic);
    DecodeError { text, diagnostic }
}
