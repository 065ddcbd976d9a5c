/** The proxy in front of an MCP server. */
@NullMarked
package countersign.proxy.mcp;

import org.jspecify.annotations.NullMarked;
