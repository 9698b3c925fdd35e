//! The phase graph, tied to the cursor and to the dialogue in Try.

use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::closure::Closure;

use super::{Files, Tab, files};
use crate::glue::GraphView;
use crate::trial::Session;
use crate::widgets::CopyButton;
use crate::workspace::Workspace;

/// A class in `style/graph.css`, and what it marks.
const LEGEND: [(&str, &str); 7] = [
    ("passing", "Runs logic"),
    ("asking", "Asks"),
    ("yields", "Yields"),
    ("fails", "Fails"),
    ("back", "Way back"),
    ("refusal", "Refusal"),
    ("taken", "Taken in Try"),
];

#[component]
pub fn GraphPanel() -> impl IntoView {
    // The picture, then the same in sentences.
    let files = files(Tab::Graph, || true);
    let text =
        move |index: usize| files.with(|files| Some(String::from(files.get(index)?.contents())));
    let sentences = move || {
        let words = text(1).unwrap_or_default();
        let item = |line: &str| view! { <li>{line.to_owned()}</li> };
        words.lines().map(item).collect_view()
    };
    let legend = LEGEND.map(|(class, words)| view! { <li class=class>{words}</li> });
    view! {
        <div class="panel" data-testid="output">
            <div class="caption">
                <p>{Tab::Graph.caption()}</p>
                <CopyButton text=move || text(0).map(Into::into) label="Copy SVG" />
            </div>
            <Graph files />
            <ul class="legend" aria-label="Legend">{legend}</ul>
            <details class="in-words">
                <summary>"The graph in words"</summary>
                <ul tabindex="0">{sentences}</ul>
            </details>
        </div>
    }
}

/// Draws the first of the graph tab's files.
#[component]
pub fn Graph(files: Files) -> impl IntoView {
    let workspace = expect_context::<Workspace>();
    let session = expect_context::<Session>();
    let pick = move |tag: String| {
        // A stale graph's positions belong to another text.
        let shown = untrack(|| workspace.shown().filter(|_| workspace.is_current()));
        if let Some((good, dialogue)) = shown
            && let Some(phase) = good.dialogues[dialogue]
                .phases
                .iter()
                .find(|p| p.tag == tag)
        {
            workspace.with_editor(|editor| editor.select(phase.from, phase.to));
        }
    };
    let under_cursor = Memo::new(move |_| {
        let (good, dialogue) = workspace.shown().filter(|_| !workspace.broken.get())?;
        let at = workspace.cursor.get();
        let mut phases = good.dialogues[dialogue].phases.iter();
        Some(
            phases
                .find(|phase| (phase.from..=phase.to).contains(&at))?
                .tag
                .clone(),
        )
    });

    let parent = NodeRef::<Div>::new();
    let graph = RwSignal::new_local(None::<GraphView>);
    parent.on_load(move |parent| {
        let pick = Closure::<dyn Fn(String)>::new(pick).into_js_value();
        graph.set(Some(GraphView::new(&parent, pick)));
    });
    Effect::new(move || {
        if let (Some(graph), Some(svg)) = (&*graph.read(), files.read().first()) {
            graph.show(&svg.path(), &svg.contents());
        }
    });
    Effect::new(move || {
        if let Some(graph) = &*graph.read() {
            graph.mark_cursor(under_cursor.get().as_deref());
        }
    });
    let steps = Memo::new(move |_| session.steps().to_string());
    Effect::new(move || {
        if let Some(graph) = &*graph.read() {
            graph.mark_path(&steps.get());
        }
    });
    view! { <div class="graph-view" node_ref=parent></div> }
}
