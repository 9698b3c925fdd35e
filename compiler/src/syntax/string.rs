//! What lies between quotes: where a string ends, its escapes and its `{name}` holes.

use super::{Name, is_name};
use crate::Span;
use crate::source::LINE_ENDS;

/// The quotes that open a string. The single ones are errors, but still make a string.
pub(super) const QUOTES: [char; 6] = ['"', '“', '”', '„', '\'', '‘'];

/// A string as the lexer reads it.
#[derive(Debug, Default)]
pub(super) struct Scanned {
    pub unknown_escapes: Vec<Span>,
    pub end: usize,
    pub is_closed: bool,
}

/// Reads the string whose opening quote is at `start`. `found` gets each character of the value,
/// with the bytes that spell it.
pub(super) fn scan(text: &str, start: usize, found: &mut dyn FnMut(Span, char)) -> Scanned {
    let placed = |(at, symbol): (usize, char)| {
        let span = Span::new(start + at, start + at + symbol.len_utf8());
        (span, symbol)
    };
    let line = text[start..].char_indices().map(placed);
    let mut line = line.take_while(|(_, symbol)| !LINE_ENDS.contains(symbol));
    let mut scanned = Scanned::default();
    let Some((first, opening)) = line.next() else {
        return scanned;
    };
    scanned.end = first.end;
    let mut inner_quotes = 0;
    while let Some((mut span, mut symbol)) = line.next() {
        match (opening, symbol) {
            (_, '\\') => {
                let escaped = line.next();
                span = escaped.map_or(span, |(last, _)| span.to(last));
                match escaped.map(|(_, escaped)| escaped) {
                    Some('n') => symbol = '\n',
                    Some('t') => symbol = '\t',
                    Some('"') => symbol = '"',
                    Some('“' | '”') if opening != '"' => symbol = '"',
                    Some('\\') | None => {}
                    Some(_) => scanned.unknown_escapes.push(span),
                }
            }
            ('“', '“') => inner_quotes += 1,
            ('“', '”') if inner_quotes > 0 => inner_quotes -= 1,
            ('\'' | '‘', _) => scanned.is_closed = matches!(symbol, '\'' | '’'),
            (_, '"') | ('“' | '”' | '„', '”') | ('„', '“') => scanned.is_closed = true,
            _ => {}
        }
        scanned.end = span.end;
        if scanned.is_closed {
            break;
        }
        found(span, symbol);
    }
    scanned
}

/// The value of the string that starts at `start`.
pub fn string_value(text: &str, start: usize) -> String {
    let mut value = String::new();
    scan(text, start, &mut |_, symbol| value.push(symbol));
    value
}

/// A string as a clean contract spells it.
pub fn spell_string(value: &str) -> String {
    let mut spelled = String::from('"');
    for symbol in value.chars() {
        match symbol {
            '"' | '\\' | '\n' | '\t' => spelled.extend(symbol.escape_default()),
            _ => spelled.push(symbol),
        }
    }
    spelled + "\""
}

/// A part of a text that may hold `{name}`.
#[derive(Debug)]
pub enum Segment {
    Text(String),
    Hole(Name),
    /// A brace, or a pair of them around something that is no name.
    Lone(Span),
}

/// Splits the string at `span` into literal text and holes.
pub fn segments(text: &str, span: Span) -> Vec<Segment> {
    let mut symbols = Vec::with_capacity(span.range().len());
    let scanned = scan(text, span.start, &mut |at, symbol| {
        symbols.push((at, symbol))
    });
    let mut segments = Vec::new();
    let mut rest = &symbols[..];
    let is_brace = |symbol| matches!(symbol, '{' | '}');
    while let [(first, symbol), after @ ..] = rest {
        rest = after;
        let is_doubled = is_brace(*symbol) && after.first().is_some_and(|next| next.1 == *symbol);
        if is_doubled || !is_brace(*symbol) {
            rest = &after[usize::from(is_doubled)..];
            match segments.last_mut() {
                Some(Segment::Text(literal)) => literal.push(*symbol),
                _ => segments.push(Segment::Text(symbol.to_string())),
            }
            continue;
        }
        match after.iter().position(|&(_, next)| is_brace(next)) {
            Some(index) if *symbol == '{' && after[index].1 == '}' => {
                let last = after[index].0;
                let inner = Span::new(first.end, last.start);
                rest = &after[index + 1..];
                segments.push(match is_name(&text[inner.range()]) {
                    true => Segment::Hole(Name::bare(text, inner)),
                    false => Segment::Lone(first.to(last)),
                });
            }
            // An unclosed string has its error, and the braces that it swallowed are not its own.
            _ if !scanned.is_closed => {}
            _ => segments.push(Segment::Lone(*first)),
        }
    }
    segments
}
