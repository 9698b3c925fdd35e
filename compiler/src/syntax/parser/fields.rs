//! The grammar of fields and their types.

use dialogue_model::Format;

use super::{Parsed, Parser};
use crate::diagnostic::quoted;
use crate::suggest::type_synonym;
use crate::syntax::{
    Choice, Choices, Expected, Field, Kind, Literal, Name, Presence, Range, Record, TYPES, Type,
    TypeKind, spell_string, too_deep,
};
use crate::{Class, Code, Diagnostic, MAX_DEPTH};

impl Parser<'_> {
    pub(super) fn record(&mut self, what: &str) -> Parsed<Record> {
        let opening = self.eat(Kind::Sign('{')).ok_or_else(|| self.fail(what))?;
        let mut record = Record {
            fields: Vec::new(),
            is_whole: true,
        };
        while !self.eat_sign('}') {
            if self.at(Kind::End) || self.at_likely_item() {
                self.unclosed(opening);
                break;
            }
            let start = self.position;
            match self.field() {
                Ok(field) => record.fields.push(field),
                Err(_) => {
                    record.is_whole = false;
                    self.skip_to_field(start);
                }
            }
        }
        Ok(record)
    }

    fn skip_to_field(&mut self, start: usize) {
        let opened = self.tree.tokens[start..self.position].iter();
        let mut depth = opened.fold(0, |depth, token| nest(depth, token.kind));
        while !self.at(Kind::End) && !self.at_likely_item() {
            let resumes = self.at_sign(0, '}') || self.at_key() && self.position > start;
            if resumes && depth == 0 {
                return;
            }
            depth = nest(depth, self.peek(0).kind);
            self.advance();
        }
        self.failed_at = Some(self.position);
    }

    fn key(&mut self, class: Class, what: &str) -> Parsed<Name> {
        match self.peek(0).kind {
            Kind::String => Ok(self.take_string(class)),
            Kind::Number => {
                let help = "a key or a choice that is no name goes in quotes";
                let problem = self.unexpected(what).help(help);
                Err(self.stop(problem.replace(&spell_string(self.spelling(0)))))
            }
            _ => self.declaration(class, what),
        }
    }

    fn field(&mut self) -> Parsed<Field> {
        let doc = self.doc();
        if !self.at_key() && !self.at(Kind::Word) {
            let help = "a field is written as `key: type \"Title\" \"Description\"`";
            return Err(self.stop(self.unexpected("a field or `}`").or_help(help)));
        }
        let key = self.key(Class::Field, "a field")?;
        if self.at_sign(0, '?') {
            let help = "`?` follows the type, as in `note: string?`";
            return Err(self.stop(self.unexpected("`:`").help(help)));
        }
        self.sign(':')?;
        let word = self.peek(0).span;
        let given = self.eat_modifier("given").then_some(word);
        let ty = self.ty(0)?;
        let presence = self.presence()?;
        let wording = self.wording();
        let span = self.since(key.span);
        let _ = self.eat_sign(',') || self.eat_sign(';');
        Ok(Field {
            span,
            doc,
            key,
            given,
            ty,
            presence,
            wording,
        })
    }

    /// Takes a keyword where a name could stand too, but not with another word after it.
    fn eat_modifier(&mut self, word: &'static str) -> bool {
        let precedes_word = self.peek(1).kind == Kind::Word
            && !self.at_sign(2, ':')
            && (self.spelling(0).eq_ignore_ascii_case(word) || TYPES.contains(&self.spelling(1)));
        match precedes_word {
            true => self.eat_keyword(&[word]).is_some(),
            false => !self.at_key() && self.eat_exact(&[word], Class::Keyword).is_some(),
        }
    }

    fn ty(&mut self, depth: usize) -> Parsed<Type> {
        let start = self.peek(0).span;
        let word = match self.at_sign(1, '(') {
            true => self.eat_word(&TYPES, Class::Type),
            false if self.at_key() => None,
            false => self.eat_exact(&TYPES, Class::Type),
        };
        let (kind, range) = match word {
            None => (TypeKind::Named(self.type_name()?), None),
            Some("bool") => (TypeKind::Bool, None),
            Some("json") => (TypeKind::Json, None),
            Some("int") if !self.at_sign(0, '(') => (TypeKind::Int, None),
            Some("number") if !self.at_sign(0, '(') => (TypeKind::Number, None),
            Some("string") if !self.at_sign(0, '(') => (TypeKind::String(None), None),
            Some("list") if depth == MAX_DEPTH => return Err(self.refuse(too_deep(start))),
            Some(word) => {
                self.sign('(')?;
                let parsed = self.type_arguments(word, depth)?;
                self.eat_sign(',');
                self.sign(')')?;
                parsed
            }
        };
        let span = self.since(start);
        Ok(Type { span, kind, range })
    }

    fn type_name(&mut self) -> Parsed<Name> {
        let name = self.reference(Class::Message, "a type")?;
        if !self.at_sign(0, '(') {
            return Ok(name);
        }
        let message = format!("there is no built-in type {}", quoted(&name.text));
        let problem = Diagnostic::new(Code::Undeclared, name.span, message);
        let guess = type_synonym(&name.text).filter(|guess| TYPES.contains(guess));
        Err(self.stop(problem.suggest(guess)))
    }

    fn type_arguments(&mut self, word: &str, depth: usize) -> Parsed<(TypeKind, Option<Range>)> {
        let kind = match word {
            "int" => return Ok((TypeKind::Int, Some(self.range()?))),
            "number" => return Ok((TypeKind::Number, Some(self.range()?))),
            "enum" => return Ok((TypeKind::Enum(self.choices(false)?), None)),
            "string" if self.at_range(0) => {
                return Ok((TypeKind::String(None), Some(self.range()?)));
            }
            "string" => TypeKind::String(Some(self.format()?)),
            "set" => TypeKind::Set(self.choices(true)?),
            _ => TypeKind::List(Box::new(self.ty(depth + 1)?)),
        };
        let has_range = !self.at_sign(1, ')') && self.eat_sign(',');
        Ok((kind, has_range.then(|| self.range()).transpose()?))
    }

    fn format(&mut self) -> Parsed<Format> {
        let word = self.eat_word(&Format::ALL.map(Format::keyword), Class::Type);
        let format = Format::ALL.into_iter().find(|f| Some(f.keyword()) == word);
        format.ok_or_else(|| self.fail("a range, `email`, `uri`, `date` or `datetime`"))
    }

    fn at_range(&self, ahead: usize) -> bool {
        matches!(self.peek(ahead).kind, Kind::Number | Kind::Dots)
    }

    fn range(&mut self) -> Parsed<Range> {
        let start = self.peek(0).span;
        let min = self.eat(Kind::Number);
        let dots = self.eat(Kind::Dots);
        let max = dots.and_then(|_| self.eat(Kind::Number));
        if dots.is_none() || min.or(max).is_none() {
            let what = match (min, dots) {
                (Some(_), _) => "`..`",
                (_, Some(_)) => "a number",
                _ => "a range",
            };
            let help = "a range is written as `1..9`, `1..` or `..9`, and includes its ends";
            return Err(self.stop(self.missing(what).help(help)));
        }
        let span = self.since(start);
        Ok(Range { span, min, max })
    }

    fn choices(&mut self, takes_range: bool) -> Parsed<Choices> {
        let is_value = self.spelling(0) == "from" && self.peek(1).kind != Kind::Word;
        if !is_value && self.eat_modifier("from") {
            let name = self.declaration(Class::Parameter, "the list's name")?;
            return Ok(Choices::From(name));
        }
        let mut choices = Vec::new();
        loop {
            let value = self.key(Class::Choice, "a choice")?;
            let label = self.eat_string();
            choices.push(Choice { value, label });
            if (self.at(Kind::Word) || self.at(Kind::String)) && !self.at_key() && !self.at_item() {
                self.assume(",");
            } else if self.at_sign(1, ')') || takes_range && self.at_range(1) || !self.eat_sign(',')
            {
                return Ok(Choices::Fixed(choices));
            }
        }
    }

    fn presence(&mut self) -> Parsed<Presence> {
        let presence = if self.eat_sign('?') {
            Presence::Optional
        } else if self.eat_sign('=') {
            self.default()?
        } else {
            return Ok(Presence::Required);
        };
        if self.at_sign(0, '=') || self.at_sign(0, '?') {
            let message = "a field takes either `?` or a default";
            let problem = Diagnostic::new(Code::Syntax, self.peek(0).span, message);
            return Err(self.stop(problem.help("a default already lets the field be left out")));
        }
        Ok(presence)
    }

    fn default(&mut self) -> Parsed<Presence> {
        let start = self.peek(0).span;
        let literal = if self.eat_sign('{') {
            let name = self.reference(Class::Parameter, "a parameter's name")?;
            self.sign('}')?;
            return Ok(Presence::Supplied(name));
        } else if self.eat(Kind::Number).is_some() {
            Literal::Number
        } else if self.eat_sign('[') {
            let mut items = Vec::new();
            while !self.eat_sign(']') {
                items.push(self.default_key("a value or `]`")?);
                if !self.eat_sign(',') && !self.at_sign(0, ']') {
                    return Err(self.fail("`,` or `]`"));
                }
            }
            Literal::List(items)
        } else {
            Literal::Key(self.default_key("a default value")?)
        };
        Ok(Presence::Default(literal, self.since(start)))
    }

    fn default_key(&mut self, what: &str) -> Parsed<Name> {
        self.could_be(Expected::Name(Class::Choice));
        let class = match self.spelling(0) {
            _ if self.at_key() => return Err(self.fail(what)),
            _ if self.at(Kind::String) => Class::String,
            "true" | "false" => Class::Keyword,
            _ => Class::Choice,
        };
        self.key(class, what)
    }
}

/// The number of open braces after a token.
fn nest(depth: usize, kind: Kind) -> usize {
    match kind {
        Kind::Sign('{') => depth + 1,
        Kind::Sign('}') => depth.saturating_sub(1),
        _ => depth,
    }
}
