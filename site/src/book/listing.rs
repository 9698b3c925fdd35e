//! Turns a fenced block into HTML, and refuses one that is not what it claims to be.
//!
//! | Fence | Meaning |
//! | --- | --- |
//! | `dialogue` | a contract without a diagnostic; `graph` adds its picture |
//! | `dialogue,fails=CODE` | a contract that gives that code; its diagnostics are shown |
//! | `dialogue,fragment` | a part of a contract, which is only coloured |
//! | `refusal` | the figure that it names, or with `all` a section for each |
//! | `…,file=PATH` | a file that the reader saves, or with `diff` changes |
//! | `text,output` | lines that the command before it prints |
//! | `sh,background`, `sh,fails` | a command that keeps running, or that must fail |

use std::io::Write;

use anyhow::{Result, bail, ensure};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use dialogue_compiler::{Renderer, compile, emit};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde_json::json;

use super::fence::Fence;
use crate::highlight::{Pieces, escape};
use crate::refusal::Refusal;

pub fn render(fence: &Fence) -> Result<String> {
    match fence.language() {
        "refusal" if fence.has("all") => Ok(Refusal::all()?.iter().map(section).collect()),
        // This is what an `#include` of an anchor that is gone leaves behind.
        _ if fence.code.is_empty() && fence.value("fails").is_none() => {
            bail!("the block is empty")
        }
        "refusal" => Ok(figure(&Refusal::named(&fence.code)?)),
        "dialogue" if !fence.has("fragment") => example(fence),
        _ => {
            let name = fence.value("file").map(|file| bar(file, ""));
            frame(fence, "", &name.unwrap_or_default(), "")
        }
    }
}

fn example(fence: &Fence) -> Result<String> {
    let text = &fence.code;
    let compilation = compile(text);
    let file = fence.value("file");
    let renderer = Renderer::new(file.unwrap_or("example.dialogue"), text);
    let problems = compilation.diagnostics.iter();
    let rendered: Vec<String> = problems.clone().map(|one| renderer.render(one)).collect();
    let rendered = rendered.join("\n\n");
    let mut below = String::new();
    if let Some(code) = fence.value("fails") {
        let mut codes = problems.map(|problem| problem.code.as_str());
        let is_given = codes.any(|given| given.eq_ignore_ascii_case(code));
        ensure!(is_given, "the contract does not give {code}\n{rendered}");
        below = Pieces::diagnostics(&rendered).html("verdict");
    } else {
        ensure!(rendered.is_empty(), "the contract has problems\n{rendered}");
    }
    for dialogue in compilation.dialogues.iter().filter(|_| fence.has("graph")) {
        let svg = emit::graph::emit(dialogue);
        let svg: String = svg.lines().map(str::trim).collect();
        below += &format!(r#"<div class="picture" tabindex="0">{svg}</div>"#);
    }
    let link = format!(
        r#"<a class="open" href="../{}">Open in the playground</a>"#,
        share_fragment(text)?
    );
    let above = bar(file.unwrap_or("Contract"), &link);
    frame(fence, " example", &above, &below)
}

/// The first version of the playground's link format.
fn share_fragment(text: &str) -> Result<String> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::best());
    write!(encoder, "{}", json!({ "text": text, "tab": "rust" }))?;
    let packed = BASE64_URL_SAFE_NO_PAD.encode(encoder.finish()?);
    Ok(format!("#v1.{packed}"))
}

/// The attributes let a test follow a page as a reader would.
fn frame(fence: &Fence, class: &str, above: &str, below: &str) -> Result<String> {
    let flags = ["output", "background", "fails"].into_iter();
    let flags = flags.filter(|flag| fence.has(flag));
    let flags: String = flags.flat_map(|flag| [" ", flag]).collect();
    let language = escape(fence.language());
    let file = escape(fence.value("file").unwrap_or_default());
    let code = Pieces::code(fence.language(), &fence.code)?.html("source");
    Ok(format!(
        r#"<div class="listing{class}{flags}" data-language="{language}" data-file="{file}">{above}{code}{below}</div>"#
    ))
}

fn bar(caption: &str, actions: &str) -> String {
    let caption = escape(caption);
    format!(r#"<div class="bar"><span>{caption}</span>{actions}</div>"#)
}

fn section(refusal: &Refusal) -> String {
    let Refusal {
        title, prevents, ..
    } = refusal;
    format!("## {title}\n\n{prevents}\n\n{}\n\n", figure(refusal))
}

fn figure(refusal: &Refusal) -> String {
    let caption = format!("Against the Rust of {}.dialogue", refusal.sample);
    let link = format!(r#"<a href="../{}">SVG</a>"#, escape(&refusal.svg_path()));
    format!(
        r#"<div class="listing illegal">{}{}{}</div>"#,
        bar(&caption, &link),
        refusal.program.html("source"),
        refusal.stderr.html("verdict"),
    )
}
