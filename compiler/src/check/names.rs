//! The namespace that a dialogue's phases, branches, asks and messages share.

use std::collections::{HashMap, HashSet};

use dialogue_model::{REHEARSAL_KEY, snake_case};

use super::{Checker, Scope};
use crate::diagnostic::quoted;
use crate::suggest::type_synonym;
use crate::syntax::{ItemKind, Name, TYPES, is_name};
use crate::{Class, Code, Diagnostic, Edit, Span};

/// What a name is wanted for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Target,
    RefusalTarget,
    Ask,
    Opens,
    Result,
    Type,
}

impl Role {
    fn class(self) -> Class {
        match self {
            Self::Target | Self::RefusalTarget => Class::Phase,
            Self::Ask => Class::Ask,
            Self::Opens | Self::Result | Self::Type => Class::Message,
        }
    }

    /// The keywords that can stand in the same place.
    fn keywords(self) -> &'static [&'static str] {
        match self {
            Self::RefusalTarget => &["again"],
            Self::Result => &["any"],
            Self::Type => &TYPES,
            _ => &[],
        }
    }
}

#[derive(Debug, Default)]
pub struct Names<'a> {
    /// Each kind's declarations in the order written, which gives their ids.
    declared: HashMap<Class, Vec<&'a Name>>,
    ids: HashMap<(Class, &'a str), usize>,
    used: HashSet<(Class, &'a str)>,
    unresolved: HashMap<(Class, &'a str), Unresolved<'a>>,
}

/// Every use of one undeclared name, which together are one mistake.
#[derive(Debug)]
struct Unresolved<'a> {
    role: Role,
    uses: Vec<Span>,
    guess: Option<&'a str>,
}

impl<'a> Names<'a> {
    fn of(&self, class: Class) -> &[&'a Name] {
        self.declared.get(&class).map_or(&[], Vec::as_slice)
    }

    pub fn id(&self, class: Class, name: &str) -> Option<usize> {
        self.ids.get(&(class, name)).copied()
    }

    /// The phase that an undeclared name was probably meant to be.
    pub fn guessed_phase(&self, name: &str) -> Option<usize> {
        let guess = self.unresolved.get(&(Class::Phase, name))?.guess?;
        self.id(Class::Phase, guess)
    }

    fn find(&self, name: &str) -> Option<(Class, Span)> {
        let classes = [Class::Phase, Class::Branch, Class::Ask, Class::Message];
        let find = |class| Some((class, self.of(class)[self.id(class, name)?].span));
        classes.into_iter().find_map(find)
    }
}

impl<'a> Checker<'a, '_> {
    pub(super) fn declare_names(&mut self) {
        let mut scope = Scope::declarations();
        for item in &self.syntax.items {
            let (class, name, next) = match &item.kind {
                ItemKind::Phase(phase) => (Class::Phase, &phase.name, phase.next()),
                ItemKind::Ask(ask) => (Class::Ask, &ask.name, None),
                ItemKind::Message(message) => (Class::Message, &message.name, None),
                _ => continue,
            };
            let branch = next.filter(|next| next.is_branch());
            let branch = branch.map(|next| (Class::Branch, &next.name));
            for (class, name) in [(class, name)].into_iter().chain(branch) {
                let problem = scope.add(name).or_else(|| reserved(class, name));
                self.diagnostics.extend(problem);
                let declared = self.names.declared.entry(class).or_default();
                let id = self.names.ids.entry((class, &name.text));
                id.or_insert(declared.len());
                declared.push(name);
            }
        }
    }

    /// The id of the declaration that a name refers to.
    pub(super) fn resolve(&mut self, name: &'a Name, role: Role) -> Option<usize> {
        let key = (role.class(), name.text.as_str());
        if let Some(&id) = self.names.ids.get(&key) {
            self.names.used.insert(key);
            return Some(id);
        }
        if let Some(unresolved) = self.names.unresolved.get_mut(&key) {
            unresolved.uses.push(name.span);
            return None;
        }
        let guess = self.guess(&name.text, role);
        let uses = vec![name.span];
        let unresolved = Unresolved { role, uses, guess };
        self.names.unresolved.insert(key, unresolved);
        None
    }

    fn guess(&self, name: &str, role: Role) -> Option<&'a str> {
        let declared = self.names.of(role.class()).iter();
        let declared = declared.map(|name| name.text.as_str());
        let candidates = role.keywords().iter().copied().chain(declared);
        let synonym = type_synonym(name).filter(|_| role == Role::Type);
        synonym.or_else(|| self.suggester.nearest(name, candidates))
    }

    pub(super) fn report_unresolved(&mut self) {
        let mut nameless = vec![Class::Phase, Class::Ask, Class::Message];
        nameless.retain(|class| self.syntax.has_nameless(class.name()));
        for (&(class, name), unresolved) in &self.names.unresolved {
            // An illegal name and an unreadable declaration both have their error already.
            if is_name(name) && !self.syntax.skipped.contains(name) && !nameless.contains(&class) {
                let problem = self.unresolved(name, unresolved);
                self.diagnostics.push(problem);
            }
        }
    }

    fn unresolved(&self, name: &str, unresolved: &Unresolved) -> Diagnostic {
        let &Unresolved { role, guess, .. } = unresolved;
        let mut uses = unresolved.uses.clone();
        uses.sort();
        let (class, span, shown) = (role.class(), uses[0], quoted(name));
        let keyword = guess.filter(|guess| role.keywords().contains(guess));
        let mut problem = if let Some((found, place)) = self.names.find(name) {
            let message = format!("{shown} is {}, not {}", a(found), a(class));
            Diagnostic::new(Code::WrongKind, span, message).note(place, "declared here")
        } else if let Some(keyword) = keyword.filter(|word| word.eq_ignore_ascii_case(name)) {
            Diagnostic::miscased(span, name, keyword)
        } else {
            let (noun, help) = match role {
                Role::Type => ("type", format!("use a message or {}", TYPES.join(", "))),
                Role::Target if name == "again" => {
                    let help = "only an `on` line can use `again`; name the phase itself";
                    ("phase", help.into())
                }
                _ => {
                    let line = quoted(&format!("{} {name} …", class.name()));
                    (class.name(), format!("declare it with {line}"))
                }
            };
            let message = format!("there is no {noun} {shown}");
            let problem = Diagnostic::new(Code::Undeclared, span, message);
            problem.help(help).suggest(guess)
        };
        if let (Some(fix), Some(guess)) = (&mut problem.fix, guess) {
            fix.edits = uses.iter().map(|&span| Edit::new(span, guess)).collect();
        }
        problem
    }

    /// Warns of asks and messages that nothing names, unless a mistake may hide the use.
    pub(super) fn report_unused(&mut self) {
        let records = self.syntax.messages().map(|(_, message)| &message.record);
        let has_lost_field = { records }.any(|record| !record.is_whole);
        if has_lost_field || self.syntax.may_have_lost(&["phase", "opens", "message"]) {
            return;
        }
        for (class, help) in [
            (Class::Ask, "show it in a phase with `asks`, or remove it"),
            (
                Class::Message,
                "name it after `opens` or `yields`, or remove it",
            ),
        ] {
            if self.names.unresolved.keys().any(|key| key.0 == class) {
                continue;
            }
            for name in self.names.of(class) {
                let is_meant = |other| self.names.unresolved.contains_key(&(other, &name.text));
                if !self.names.used.contains(&(class, name.text.as_str()))
                    && ![Class::Phase, Class::Ask, Class::Message]
                        .into_iter()
                        .any(is_meant)
                    && reserved(class, name).is_none()
                {
                    let (noun, shown) = (class.name(), quoted(&name.text));
                    let message = format!("the {noun} {shown} is never used");
                    let warning = Diagnostic::new(Code::Unused, name.span, message);
                    self.diagnostics.push(warning.help(help));
                }
            }
        }
    }
}

fn a(class: Class) -> String {
    let article = if class == Class::Ask { "an" } else { "a" };
    format!("{article} {}", class.name())
}

fn reserved(class: Class, name: &Name) -> Option<Diagnostic> {
    let reason = match (class, name.text.as_str()) {
        (Class::Phase, "again") => "`-> again` repeats a round",
        (Class::Message, "any") => "`yields any` passes on any result",
        (Class::Message, "given") => "`given` marks a field that may be an argument",
        (Class::Message, word) if TYPES.contains(&word) => "it is a built-in type",
        (Class::Ask, word) if snake_case(word) == REHEARSAL_KEY => {
            "a rehearsal asks for a branch under this key"
        }
        _ => return None,
    };
    let message = format!("{} cannot be called {}", a(class), quoted(&name.text));
    let problem = Diagnostic::new(Code::ReservedName, name.span, message);
    Some(problem.help(format!("{reason}, so choose another name")))
}
