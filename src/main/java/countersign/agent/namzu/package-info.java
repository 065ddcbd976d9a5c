/** Namzu's review of a batch of tool calls. */
@NullMarked
package countersign.agent.namzu;

import org.jspecify.annotations.NullMarked;
