//! The round engine for typed MCP dialogues: sealed state, checked answers, single use.
