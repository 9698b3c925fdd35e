//! Draws a diagnostic under its line, as rustc does.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Snippet};

use super::{Diagnostic, Severity, is_command, printable};
use crate::{LineIndex, Span};

/// The most bytes shown on each side of a place, so that a huge line costs no more than a short one.
const CONTEXT: usize = 400;

/// Renders the diagnostics of one contract for a terminal.
#[derive(Debug)]
pub struct Renderer<'a> {
    path: String,
    text: &'a str,
    lines: LineIndex<'a>,
    style: annotate_snippets::Renderer,
}

impl<'a> Renderer<'a> {
    /// A renderer without colours, which calls the contract `path`.
    pub fn new(path: &str, text: &'a str) -> Self {
        Self {
            path: printable(path),
            text,
            lines: LineIndex::new(text),
            style: annotate_snippets::Renderer::plain(),
        }
    }

    /// Turns ANSI colours on.
    pub fn coloured(mut self) -> Self {
        self.style = annotate_snippets::Renderer::styled();
        self
    }

    /// The diagnostic as several lines, with no line break after the last.
    pub fn render(&self, diagnostic: &Diagnostic) -> String {
        let level = match diagnostic.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let title = level.primary_title(&diagnostic.message);
        let mut group = Group::with_title(title.id(diagnostic.code.as_str()));
        let (span, mut note) = (diagnostic.span, diagnostic.note.as_ref());
        let window = self.window(span.start);
        let position = self.lines.position(span.start);
        let mut snippet = self.snippet(window, span, AnnotationKind::Primary, None);
        if let Some(near) = note.take_if(|note| window.touches(note.span.start)) {
            let mark = AnnotationKind::Context.span(self.within(window, near.span));
            snippet = snippet.annotation(mark.label(&near.message));
        }
        let origin = Origin::path(&self.path);
        group = if self.text.is_empty() {
            group.element(origin)
        } else if window.start == self.lines.line(position.line - 1).start {
            group.element(snippet.path(&self.path))
        } else {
            let origin = origin.line(position.line).char_column(position.column);
            group.element(origin).element(snippet)
        };
        if let Some(far) = note {
            let (window, label) = (self.window(far.span.start), Some(far.message.as_str()));
            let snippet = self.snippet(window, far.span, AnnotationKind::Context, label);
            group = group.element(snippet.path(&self.path));
        }
        let help = diagnostic.help.iter().map(|help| Level::HELP.message(help));
        self.style.render(&[group.elements(help)])
    }

    /// The part of its line that is shown around a place.
    fn window(&self, offset: usize) -> Span {
        let line = self.lines.line(self.lines.line_of(offset));
        let start = self
            .text
            .floor_char_boundary(offset.saturating_sub(CONTEXT));
        let end = self.text.floor_char_boundary(offset + CONTEXT);
        Span::new(start.max(line.start), end.min(line.end))
    }

    fn snippet<'b>(
        &self,
        window: Span,
        span: Span,
        kind: AnnotationKind,
        label: Option<&'b str>,
    ) -> Snippet<'b, Annotation<'b>> {
        Snippet::source(shown(&self.text[window.range()]))
            .line_start(self.lines.line_of(window.start) + 1)
            .annotation(kind.span(self.within(window, span)).label(label))
    }

    /// Where a span lies in the window as it is shown.
    fn within(&self, window: Span, span: Span) -> std::ops::Range<usize> {
        let place = |offset: usize| shown(&self.text[window.start..offset.min(window.end)]).len();
        place(span.start)..place(span.end)
    }
}

fn shown(text: &str) -> String {
    let show = |symbol| match symbol != '\t' && is_command(symbol) {
        true => char::REPLACEMENT_CHARACTER,
        false => symbol,
    };
    text.chars().map(show).collect()
}
