//! Quick fixes: those that diagnostics carry, and the declaration of what is missing.

use dialogue_model::snake_case;

use super::Document;
use crate::diagnostic::quoted;
use crate::source::LINE_ENDS;
use crate::syntax::{self, ItemKind, Kind};
use crate::{Class, Code, Diagnostic, Edit, Fix, Span};

impl Document<'_> {
    /// The ways to mend one of this document's [diagnostics](Self::diagnostics), best first.
    pub fn fixes(&self, diagnostic: &Diagnostic) -> Vec<Fix> {
        let addition = match diagnostic.code {
            Code::Undeclared => self.declare(diagnostic.span),
            Code::NoTool => self.add_tool(diagnostic.span),
            _ => None,
        };
        diagnostic.fix.clone().into_iter().chain(addition).collect()
    }

    fn declare(&self, span: Span) -> Option<Fix> {
        let (dialogue, _) = self.dialogue_at(span.start)?;
        let class = self
            .tokens_at(span.start)
            .find(|token| token.span == span)?
            .class;
        let name = &self.tree.text[span.range()];
        let (lines, after) = match class {
            Class::Phase if name != "again" => {
                let is_graph =
                    |kind: &ItemKind| matches!(kind, ItemKind::Phase(_) | ItemKind::On(_));
                let last = dialogue.items.iter().rfind(|item| is_graph(&item.kind));
                (format!("\n    phase {name} yields \"Done.\""), last)
            }
            Class::Ask => {
                let last = dialogue.asks().last().map(|(item, _)| item);
                (format!("\n\n    ask {name} \"Go ahead?\" {{}}"), last)
            }
            // A name before a `(` was meant as a built-in type.
            Class::Message if !self.tree.text[span.end..].starts_with('(') => {
                (format!("\n\n    message {name} {{}}"), None)
            }
            _ => return None,
        };
        let after = after.or(dialogue.items.last())?.span.end;
        let title = format!("Declare the {} {}", class.name(), quoted(name));
        Some(self.insertion(title, after, &lines))
    }

    fn add_tool(&self, name: Span) -> Option<Fix> {
        let tokens = &self.tree.tokens;
        let brace = tokens.get(tokens.partition_point(|token| token.span.start < name.end))?;
        let tool = syntax::spell_string(&snake_case(&self.tree.text[name.range()]));
        let (title, line) = ("Add a `tool` line".into(), format!("\n    tool {tool}"));
        (brace.kind == Kind::Sign('{')).then(|| self.insertion(title, brace.span.end, &line))
    }

    /// Adds lines after a place and any comment beside it, with the text's own line ends.
    fn insertion(&self, title: String, after: usize, lines: &str) -> Fix {
        let text = self.tree.text;
        let rest = text[after..].split(LINE_ENDS).next().unwrap_or_default();
        let place = match rest.trim_start().starts_with("//") {
            true => after + rest.len(),
            false => after,
        };
        let is_crlf = text[after + rest.len()..].starts_with("\r\n");
        let lines = lines.replace('\n', if is_crlf { "\r\n" } else { "\n" });
        let edits = vec![Edit::new(Span::at(place), lines)];
        Fix { title, edits }
    }
}
