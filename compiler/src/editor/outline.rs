//! A contract's declarations as a tree.

use super::Document;
use crate::syntax::{Item, ItemKind, Name, Phase, PhaseBody, Record};
use crate::{Class, Span};

/// One declaration.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol {
    /// The name as it is spelled, so never empty.
    pub name: String,
    /// What it declares.
    pub class: Class,
    /// A few words about it.
    pub detail: String,
    /// The whole declaration.
    pub span: Span,
    /// The name within it.
    pub name_span: Span,
    /// What it holds.
    pub children: Vec<Self>,
}

impl Document<'_> {
    /// The dialogues, with their phases, asks, messages and fields.
    pub fn outline(&self) -> Vec<Symbol> {
        let dialogues = self.tree.dialogues.iter().zip(&self.drafts);
        let symbols = dialogues.filter_map(|(written, draft)| {
            let (name, mut phases) = (written.name.as_ref()?, 0..);
            let items = written.items.iter();
            Some(Symbol {
                children: items
                    .filter_map(|item| self.item(item, &mut phases))
                    .collect(),
                ..self.symbol(name, Class::Dialogue, &draft.tool.name, written.span)
            })
        });
        symbols.collect()
    }

    fn item(&self, item: &Item, phases: &mut impl Iterator<Item = usize>) -> Option<Symbol> {
        let record = |name, class: Class, record: &Record| {
            let fields = record.fields.iter().map(|field| {
                let ty = self.tree.text[field.ty.span.range()].split_whitespace();
                let ty = ty.collect::<Vec<_>>().join(" ");
                self.symbol(&field.key, Class::Field, &ty, field.span)
            });
            Symbol {
                children: fields.collect(),
                ..self.symbol(name, class, class.name(), item.span)
            }
        };
        match &item.kind {
            ItemKind::Phase(phase) => {
                let role = phase_role(phases.next()?, phase);
                Some(self.symbol(&phase.name, Class::Phase, role, item.span))
            }
            ItemKind::Ask(ask) => Some(record(&ask.name, Class::Ask, &ask.record)),
            ItemKind::Message(message) => {
                Some(record(&message.name, Class::Message, &message.record))
            }
            _ => None,
        }
    }

    fn symbol(&self, name: &Name, class: Class, detail: &str, span: Span) -> Symbol {
        Symbol {
            name: self.tree.text[name.span.range()].into(),
            class,
            detail: detail.into(),
            span,
            name_span: name.span,
            children: Vec::new(),
        }
    }
}

/// What the phase at this index is, in a word or two.
pub(super) fn phase_role(index: usize, phase: &Phase) -> &'static str {
    match phase.body {
        None => "phase",
        Some(PhaseBody::Moves(_)) if index == 0 => "opening phase",
        Some(PhaseBody::Moves(_)) => "passing phase",
        Some(PhaseBody::Asks { .. }) => "asking phase",
        Some(_) => "ending",
    }
}
