/** Claude Code's hook payloads, replies and settings. */
@NullMarked
package countersign.agent.claude;

import org.jspecify.annotations.NullMarked;
