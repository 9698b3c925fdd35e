// The colouring of the outputs other than Rust.

export { dart } from "@codemirror/legacy-modes/mode/clike";
export { json, typescript as ts } from "@codemirror/legacy-modes/mode/javascript";
