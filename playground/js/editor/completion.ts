// Completion, from the compiler.

import { acceptCompletion, autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import type { Compiler } from "./compiler.ts";

export function completion(compiler: Compiler): Extension {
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

  return [
    autocompletion({
      override: [complete],
      icons: false,
      optionClass: ({ type }) => `token-${type}`,
    }),
    keymap.of([{ key: "Tab", run: acceptCompletion }]),
  ];
}
