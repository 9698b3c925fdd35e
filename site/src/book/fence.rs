//! Finds a page's fenced blocks.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

/// A block that opens with ` ```language,flag,key=value `.
pub struct Fence {
    /// Where it stands in the page, with its backticks.
    pub range: Range<usize>,
    pub code: String,
    info: String,
}

impl Fence {
    pub fn all(page: &str) -> Vec<Self> {
        let mut fences = Vec::new();
        let mut events = Parser::new(page).into_offset_iter();
        while let Some((event, range)) = events.next() {
            if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event {
                let lines = events.by_ref().map_while(|(event, _)| match event {
                    Event::Text(text) => Some(text.into_string()),
                    _ => None,
                });
                fences.push(Self {
                    range,
                    code: lines.collect::<String>().trim_end().to_owned(),
                    info: info.into_string(),
                });
            }
        }
        fences
    }

    pub fn language(&self) -> &str {
        self.words().next().unwrap_or_default()
    }

    pub fn has(&self, flag: &str) -> bool {
        self.words().any(|word| word == flag)
    }

    pub fn value(&self, key: &str) -> Option<&str> {
        self.words()
            .find_map(|word| word.strip_prefix(key)?.strip_prefix('='))
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.info.split(',').map(str::trim)
    }
}
