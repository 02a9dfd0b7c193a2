/** Tools for assistants, over the Model Context Protocol. Start with {@link dev.latchkey.mcp.McpService}. */
@NullMarked
package dev.latchkey.mcp;

import org.jspecify.annotations.NullMarked;
