// Search and replace. Only the visible lines are drawn, so the browser's own search misses the rest.

import { searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import { keymap } from "@codemirror/view";

export const search: Extension = keymap.of(searchKeymap);
