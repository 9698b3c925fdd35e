//! Finds names that cannot stand side by side.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{Hash, Hasher};

use crate::diagnostic::quoted;
use crate::syntax::Name;
use crate::{Code, Diagnostic, Span};

/// The names seen so far in one scope.
#[derive(Debug, Default)]
pub struct Scope<'a> {
    /// What a repeated name is called here, unless the names are declarations.
    noun: Option<&'static str>,
    exact: HashMap<&'a str, Span>,
    folded: HashMap<Folded<'a>, &'a Name>,
}

impl<'a> Scope<'a> {
    pub fn declarations() -> Self {
        Self::default()
    }

    pub fn of(noun: &'static str) -> Self {
        let noun = Some(noun);
        Self {
            noun,
            ..Self::default()
        }
    }

    /// Adds a name that may be there only once.
    pub fn add(&mut self, name: &'a Name) -> Option<Diagnostic> {
        let Some(&first) = self.exact.get(&*name.text) else {
            return self.mention(name);
        };
        Some(match self.noun {
            Some(noun) => repeated(noun, &name.text, name.span, first),
            None => {
                let message = format!("{} is declared twice", quoted(&name.text));
                Diagnostic::new(Code::DeclaredTwice, name.span, message)
                    .note(first, "first declared here")
            }
        })
    }

    /// Adds a name that may be there many times, if it is always spelled alike.
    pub fn mention(&mut self, name: &'a Name) -> Option<Diagnostic> {
        let Entry::Vacant(entry) = self.exact.entry(&name.text) else {
            return None;
        };
        entry.insert(name.span);
        if name.is_quoted {
            return None;
        }
        let first = self.folded.entry(Folded(&name.text)).or_insert(name);
        (first.text != name.text).then(|| {
            let (one, other) = (quoted(&name.text), quoted(&first.text));
            let message = format!("{one} and {other} differ only in case and underscores");
            Diagnostic::new(Code::SimilarNames, name.span, message)
                .note(first.span, "the other name")
                .help("generated code would spell them alike, so rename one")
        })
    }
}

/// A name that compares without its case and underscores.
#[derive(Debug)]
struct Folded<'a>(&'a str);

impl Folded<'_> {
    fn letters(&self) -> impl Iterator<Item = u8> {
        let letters = self.0.bytes().filter(|&byte| byte != b'_');
        letters.map(|byte| byte.to_ascii_lowercase())
    }
}

impl PartialEq for Folded<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.letters().eq(other.letters())
    }
}

impl Eq for Folded<'_> {}

impl Hash for Folded<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.letters().for_each(|letter| state.write_u8(letter));
    }
}

/// The same as a key that outlives its name.
pub fn fold(name: &str) -> Vec<u8> {
    Folded(name).letters().collect()
}

pub fn repeated(noun: &str, text: &str, span: Span, first: Span) -> Diagnostic {
    let message = format!("the {noun} {} is repeated", quoted(text));
    Diagnostic::new(Code::Repeated, span, message).note(first, "first written here")
}
