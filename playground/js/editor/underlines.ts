// Underlines problems. It is loaded when the first one appears.

import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { StateEffect } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import type { Problem } from "./protocol.ts";

const keys = keymap.of(lintKeymap);

export function underline(
  view: EditorView,
  problems: Problem[],
  fix: (problem: Problem, index: number) => void,
): void {
  const diagnostics = problems.map((problem) => {
    const { from, to, severity, message, help, fixes } = problem;
    const actions = fixes.map(({ title }, index) => ({
      name: title,
      apply: () => fix(problem, index),
    }));
    return { from, to, severity, actions, message: help ? `${message}\n${help}` : message };
  });
  const hasKeys = view.state.facet(keymap).includes(lintKeymap);
  view.dispatch(setDiagnostics(view.state, diagnostics), {
    effects: hasKeys ? [] : StateEffect.appendConfig.of(keys),
  });
}
