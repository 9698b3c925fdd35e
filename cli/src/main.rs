//! The dialogue command: check, generate, serve and call typed MCP dialogues.

fn main() {}
