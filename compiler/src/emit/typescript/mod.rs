//! The TypeScript target: one module with a dialogue's types and a client over `fetch`.

mod names;
mod phases;
mod records;

use dialogue_model::Dialogue;

use super::client::{banner, comment_lines, fixed_part, string_literal};
use super::writer::Writer;
use names::Names;

const CLIENT: &str = include_str!("client.ts");
const WIDTH: usize = 100;

/// The text of the dialogue's file.
pub fn emit(dialogue: &Dialogue) -> String {
    let names = Names::new(dialogue);
    let mut out = Writer::new(2);
    out.line(banner(dialogue));
    out.gap();
    let start = format!("Start from `new {}(url).opening`.", names.client);
    doc(&mut out, &[dialogue.description(), &start]);
    out.gap();
    out.line("/** The name of the MCP tool. */");
    let tool = string(&dialogue.tool.name);
    out.line(format!("export const TOOL_NAME = {tool};"));

    phases::interfaces(&mut out, dialogue, &names);
    records::interfaces(&mut out, dialogue, &names);
    phases::tables(&mut out, dialogue);

    out.gap();
    out.line(fixed_part(
        CLIENT,
        &names.client,
        &names.phase,
        &names.phases[0],
    ));
    out.finish()
}

fn doc(out: &mut Writer, paragraphs: &[impl AsRef<str>]) {
    match &comment_lines(paragraphs)[..] {
        [] => {}
        [line] => out.line(format!("/** {line} */")),
        lines => {
            out.line("/**");
            for line in lines {
                out.line(format!(" * {line}").trim_end());
            }
            out.line(" */");
        }
    }
}

fn string(text: &str) -> String {
    string_literal(text, '"', &[])
}

/// A declaration that ends in a union, with one member to a line if it is long.
fn union(out: &mut Writer, head: &str, members: &[String]) {
    let line = format!("{head} {};", members.join(" | "));
    if members.len() == 1 || out.indent() + line.len() <= WIDTH {
        out.line(line);
    } else {
        out.line(format!("{head}\n  | {};", members.join("\n  | ")));
    }
}
