// Explains the name under the pointer.

import type { Extension } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import type { Compiler } from "./compiler.ts";
import { element } from "./dom.ts";

export function hover(compiler: Compiler): Extension {
  return hoverTooltip(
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
}
