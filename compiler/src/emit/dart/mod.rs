//! The Dart target: one library with a dialogue's types and a client, which needs no package.

mod names;
mod phases;
mod records;
mod value;

use dialogue_model::Dialogue;

use super::client::{answer_doc, banner, comment_lines, fixed_part, message_doc, string_literal};
use super::writer::Writer;
use names::Names;

const CLIENT: &str = include_str!("client.dart");
const WIDTH: usize = 80;

/// The text of the dialogue's file.
pub fn emit(dialogue: &Dialogue) -> String {
    let names = Names::new(dialogue);
    let mut writer = Writer::new(2);
    let out = &mut writer;
    out.line(banner(dialogue));
    // The library keeps its own language version and layout in any package.
    out.line("// @dart=3.8\n// dart format off");
    out.gap();
    let start = format!("Start from [{}.opening].", names.client);
    doc(out, &[dialogue.description(), &start]);
    out.line("library;\n\nimport 'dart:async';\nimport 'dart:convert';");
    out.gap();
    out.line("/// The name of the MCP tool.");
    out.line(format!("const toolName = {};", string(&dialogue.tool.name)));

    phases::classes(out, dialogue, &names);
    for (ask, own) in dialogue.asks.iter().zip(&names.asks) {
        records::class(out, &names, &own.answer, ask.fields(), &answer_doc(ask));
        records::form(out, &names, own, ask);
    }
    for (message, own) in dialogue.messages.iter().zip(&names.messages) {
        records::class(out, &names, own, &message.fields, &message_doc(message));
    }
    phases::lookups(out, dialogue, &names);

    out.gap();
    out.line(fixed_part(
        CLIENT,
        &names.client,
        &names.phase,
        &names.phases[0],
    ));
    writer.finish()
}

fn doc(out: &mut Writer, paragraphs: &[impl AsRef<str>]) {
    for line in comment_lines(paragraphs) {
        out.line(format!("/// {line}").trim_end());
    }
}

fn string(text: &str) -> String {
    string_literal(text, '\'', &['$'])
}

/// A member whose body is one expression.
fn arrow(out: &mut Writer, signature: &str, body: &str) {
    let line = format!("{signature} => {body};");
    if out.indent() + line.len() <= WIDTH {
        out.line(line);
    } else {
        out.line(format!("{signature} =>\n    {body};"));
    }
}
