//! "Save and continue elsewhere": the open round as a link and a QR code.

use std::fmt::Write;

use leptos::html::Dialog;
use leptos::prelude::*;
use qrcodegen::{QrCode, QrCodeEcc};
use web_sys::Event;

use super::backend::{Backend, Server};
use super::session::Session;
use crate::link::{self, Link, Resume};
use crate::output::Tab;
use crate::widgets::CopyButton;

const TITLE: &str = "Save and continue elsewhere";
/// The blank border that a scanner needs, in modules.
const QUIET_ZONE: i32 = 4;

#[component]
pub fn Handover() -> impl IntoView {
    let session = expect_context::<Session>();
    let is_open = RwSignal::new(false);
    let dialog = NodeRef::<Dialog>::new();
    let open = move |_| {
        is_open.set(true);
        let _ = dialog.get().map(|dialog| dialog.show_modal());
    };
    let close = move |_| _ = dialog.get().map(|dialog| dialog.close());
    view! {
        <button type="button" class="link elsewhere" on:click=open>{TITLE}</button>
        <dialog class="handover" aria-label=TITLE node_ref=dialog on:close=move |_: Event| is_open.set(false)>
            <div class="heading">
                <h2>{TITLE}</h2>
                <button type="button" on:click=close>"Close"</button>
            </div>
            {move || is_open.get().then(|| untrack(|| offer(session)))}
        </dialog>
    }
}

fn offer(session: Session) -> Option<AnyView> {
    let run = session.run.get()?;
    let line = session.lineage(session.asking.get());
    let mut resume = Resume {
        arguments: run.arguments.clone(),
        forms: run.forms,
        sealed: None,
        server: None,
        answers: Vec::new(),
    };
    let mut is_local = is_loopback(&link::page_url());
    let carries = match &run.backend {
        Backend::Page => {
            resume.answers = line
                .iter()
                .skip(1)
                .map(|one| one.answers().clone())
                .collect();
            "The link holds the contract and your answers so far, readable by whoever has it. \
             The other browser plays them again."
        }
        Backend::Server(server) => {
            resume.sealed = Some(line.last()?.result().clone());
            resume.server = (*server != Server::of_page()).then(|| server.address().into());
            is_local |= is_loopback(server.address());
            "The link holds the contract and the sealed state. Whoever has it can finish this \
             dialogue, until the state expires (after ten minutes, by default)."
        }
    };
    let link = Link {
        text: run.contract.text.to_string(),
        tab: Tab::Try.id().into(),
        dialogue: run.dialogue,
        resume: Some(resume),
    };
    let url = match link.url() {
        Ok(url) => url,
        Err(why) => return Some(view! { <p class="callout warning">{why}</p> }.into_any()),
    };
    let advice = is_local.then(|| {
        view! {
            <p class="callout warning">
                "This link works only on this computer, as a phone cannot reach a loopback \
                 address. For a phone, run "
                <code>"dialogue serve --host 0.0.0.0 --allow-host ADDRESS"</code>
                " with this computer's network address, open the playground there, and start again."
            </p>
        }
    });
    let copied = url.clone();
    let view = view! {
        <p class="notes">{carries}</p>
        {advice}
        <p class="endpoint">
            <a href=url.clone() target="_blank">"Open in a new tab"</a>
            <CopyButton text=move || Some(copied.clone()) label="Copy link" />
        </p>
        {qr_code(&url)}
    };
    Some(view.into_any())
}

fn is_loopback(address: &str) -> bool {
    link::web_url(address).is_some_and(|url| {
        let host = url.hostname();
        host.starts_with("127.") || host.rsplit('.').next() == Some("localhost") || host == "[::1]"
    })
}

fn qr_code(url: &str) -> AnyView {
    let Ok(code) = QrCode::encode_binary(url.as_bytes(), QrCodeEcc::Low) else {
        let words = "This contract is too long for a QR code. Send the link instead.";
        return view! { <p class="callout warning">{words}</p> }.into_any();
    };
    let mut modules = String::new();
    for (x, y) in (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y))) {
        if code.get_module(x, y) {
            let _ = write!(modules, "M{} {}h1v1h-1z", x + QUIET_ZONE, y + QUIET_ZONE);
        }
    }
    let side = code.size() + 2 * QUIET_ZONE;
    view! {
        <svg class="qr" role="img" aria-label="QR code of the link" style=("--modules", side.to_string()) viewBox=format!("0 0 {side} {side}")>
            <rect width=side height=side fill="#fff" />
            <path d=modules fill="#000" shape-rendering="crispEdges" />
        </svg>
    }
    .into_any()
}
