// Completion and hover, both from the compiler.

import { acceptCompletion, autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { hoverTooltip, keymap } from "@codemirror/view";
import type { Compiler } from "./compiler.ts";
import { element } from "./dom.ts";

export function assistance(compiler: Compiler): Extension {
  const complete: CompletionSource = async (context) => {
    const { state, pos: at, explicit } = context;
    if (!explicit && !context.matchBefore(/(\w|(->|\basks|\bopens|\byields|[:&]) )$/)) return null;
    const reply = await compiler.request(
      { kind: "complete", text: state.doc.toString(), at },
      complete,
    );
    if (!reply) return null;
    // Once the word is whole, Enter should start a new line.
    const typed = state.sliceDoc(reply.from, at);
    return !explicit && reply.options.some(({ label }) => label === typed) ? null : reply;
  };

  const hover = hoverTooltip(
    async (view, at) => {
      const reply = await compiler.request({ kind: "hover", text: view.state.doc.toString(), at });
      if (!reply) return null;
      const parts = reply.parts.map(({ code, text }) => element(code ? "pre" : "p", "", text));
      return {
        pos: reply.from,
        end: reply.to,
        create: () => ({ dom: element("div", "cm-hover", ...parts) }),
      };
    },
    { hideOnChange: true },
  );

  return [
    autocompletion({
      override: [complete],
      icons: false,
      optionClass: ({ type }) => `token-${type}`,
    }),
    keymap.of([{ key: "Tab", run: acceptCompletion }]),
    hover,
  ];
}
