// Extensions that the first view does not need, and that are therefore loaded later.

import { type Extension, StateEffect } from "@codemirror/state";
import { ViewPlugin } from "@codemirror/view";

/** Adds an extension once it has loaded: from the start, or from when the editor gets the focus. */
export function later(from: "start" | "focus", load: () => Promise<Extension>): Extension {
  return ViewPlugin.define(
    (view) => {
      let state: "waiting" | "loading" | "destroyed" = "waiting";
      const begin = (): void => {
        if (state !== "waiting") return;
        state = "loading";
        load().then(
          (extension) =>
            state === "loading" &&
            view.dispatch({ effects: StateEffect.appendConfig.of(extension) }),
          // The editor works without it, and the next focus tries again.
          () => {
            if (state === "loading") state = "waiting";
          },
        );
      };
      if (from === "start" || view.hasFocus) begin();
      const destroy = (): void => {
        state = "destroyed";
      };
      return { begin, destroy };
    },
    {
      eventObservers: {
        focus() {
          this.begin();
        },
      },
    },
  );
}

export const search: Extension = later("focus", async () => (await import("./search.ts")).search);
