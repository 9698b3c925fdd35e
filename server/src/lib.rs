//! Serves typed dialogues as MCP tools through rmcp, on stdio and Streamable HTTP.
