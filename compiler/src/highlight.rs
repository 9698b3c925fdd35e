//! Says what each piece of a contract is, so that every editor colours it alike.

use crate::Span;
use crate::syntax::{self, Segment};

/// What a piece of text is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Class {
    /// A word of the language, such as `phase`.
    Keyword,
    /// A built-in type or a string format.
    Type,
    /// A dialogue's name.
    Dialogue,
    /// A phase's name.
    Phase,
    /// A branch's name.
    Branch,
    /// A label of a branch.
    Label,
    /// An ask's name.
    Ask,
    /// A message's name.
    Message,
    /// A field's key.
    Field,
    /// A value of an `enum` or a `set`.
    Choice,
    /// A `{name}` in a text or a default, or the name after `from`.
    Parameter,
    /// A string.
    String,
    /// A number.
    Number,
    /// `->`, `&`, `=`, `?` or `..`.
    Operator,
    /// A bracket or a separator.
    Punctuation,
    /// A `//` comment.
    Comment,
    /// A `///` comment.
    Doc,
    /// Text that fits no rule.
    Unknown,
}

impl Class {
    /// The class as one lower-case word, fit for a style sheet.
    pub fn name(self) -> &'static str {
        match self {
            Self::Keyword => "keyword",
            Self::Type => "type",
            Self::Dialogue => "dialogue",
            Self::Phase => "phase",
            Self::Branch => "branch",
            Self::Label => "label",
            Self::Ask => "ask",
            Self::Message => "message",
            Self::Field => "field",
            Self::Choice => "choice",
            Self::Parameter => "parameter",
            Self::String => "string",
            Self::Number => "number",
            Self::Operator => "operator",
            Self::Punctuation => "punctuation",
            Self::Comment => "comment",
            Self::Doc => "doc",
            Self::Unknown => "unknown",
        }
    }
}

/// One coloured piece.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Highlight {
    /// Where it is.
    pub span: Span,
    /// What it is.
    pub class: Class,
}

/// The pieces of any text, in order. None is empty, and none overlaps another.
pub fn highlight(text: &str) -> Vec<Highlight> {
    let tree = syntax::parse(text);
    let mut pieces = Vec::new();
    let mut add = |span, class| pieces.push(Highlight { span, class });
    for token in &tree.tokens {
        let mut start = token.span.start;
        if token.is_template {
            for segment in syntax::segments(text, token.span) {
                if let Segment::Hole(name) = segment {
                    let hole = Span::new(name.span.start - 1, name.span.end + 1);
                    add(Span::new(start, hole.start), token.class);
                    add(hole, Class::Parameter);
                    start = hole.end;
                }
            }
        }
        add(Span::new(start, token.span.end), token.class);
    }
    for comment in &tree.comments {
        let is_doc = syntax::doc_line(&text[comment.range()]).is_some();
        add(*comment, if is_doc { Class::Doc } else { Class::Comment });
    }
    pieces.retain(|piece| piece.span.start < piece.span.end);
    pieces.sort_by_key(|piece| piece.span);
    pieces
}
