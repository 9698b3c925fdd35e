//! Converts between bytes, lines, code points and UTF-16 units.

use super::{LINE_ENDS, Span};

/// A place in a text. The method that gives or takes one says how it counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// The line.
    pub line: usize,
    /// The place within the line.
    pub column: usize,
}

/// How much text lies before some place, in each unit.
#[derive(Debug, Clone, Copy, Default)]
struct Count {
    bytes: usize,
    points: usize,
    units: usize,
}

/// Finds places in one text, in logarithmic time however long its lines are.
///
/// LF, CRLF and CR each end a line. A place beyond the text or its line means the end of that.
#[derive(Debug, Clone)]
pub struct LineIndex<'a> {
    text: &'a str,
    starts: Vec<usize>,
    /// The count at the start, and after each character outside ASCII.
    marks: Vec<Count>,
}

impl<'a> LineIndex<'a> {
    /// Indexes a text.
    pub fn new(text: &'a str) -> Self {
        let mut count = Count::default();
        let (mut starts, mut marks) = (vec![0], vec![count]);
        for symbol in text.chars() {
            count.bytes += symbol.len_utf8();
            count.points += 1;
            count.units += symbol.len_utf16();
            if !symbol.is_ascii() {
                marks.push(count);
            } else if symbol == '\n' || symbol == '\r' && !text[count.bytes..].starts_with('\n') {
                starts.push(count.bytes);
            }
        }
        Self {
            text,
            starts,
            marks,
        }
    }

    /// A byte's line and column as people count them: in code points, from 1.
    pub fn position(&self, offset: usize) -> Position {
        let line = self.line_of(offset);
        Position {
            line: line + 1,
            column: self.count(offset).points - self.count(self.starts[line]).points + 1,
        }
    }

    /// A byte's line and column as editors count them: in UTF-16 units, from 0.
    pub fn utf16_position(&self, offset: usize) -> Position {
        let line = self.line_of(offset);
        let column = self.utf16_offset(offset) - self.utf16_offset(self.starts[line]);
        Position { line, column }
    }

    /// The byte at a [`utf16_position`](Self::utf16_position).
    pub fn offset_at_utf16_position(&self, position: Position) -> usize {
        if position.line >= self.starts.len() {
            return self.text.len();
        }
        let line = self.line(position.line);
        let units = self
            .utf16_offset(line.start)
            .saturating_add(position.column);
        self.offset_at_utf16(units).min(line.end)
    }

    /// The number of UTF-16 units before a byte, which is its index in a JavaScript string.
    pub fn utf16_offset(&self, offset: usize) -> usize {
        self.count(offset).units
    }

    /// The byte at a [`utf16_offset`](Self::utf16_offset).
    pub fn offset_at_utf16(&self, units: usize) -> usize {
        let mark = self.marks[self.marks.partition_point(|mark| mark.units <= units) - 1];
        let offset = mark.bytes.saturating_add(units - mark.units);
        self.text.floor_char_boundary(offset)
    }

    /// The line that holds a byte, from 0.
    pub(crate) fn line_of(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset) - 1
    }

    /// A line without its ending.
    pub(crate) fn line(&self, line: usize) -> Span {
        let start = self.starts[line];
        let end = self
            .starts
            .get(line + 1)
            .map_or(self.text.len(), |&end| end);
        let content = self.text[start..end].trim_end_matches(LINE_ENDS);
        Span::new(start, start + content.len())
    }

    fn count(&self, offset: usize) -> Count {
        let bytes = self.text.floor_char_boundary(offset);
        let mark = self.marks[self.marks.partition_point(|mark| mark.bytes <= bytes) - 1];
        let ascii = bytes - mark.bytes;
        Count {
            bytes,
            points: mark.points + ascii,
            units: mark.units + ascii,
        }
    }
}
