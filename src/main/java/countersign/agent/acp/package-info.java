/** Any agent that asks through ACP. */
@NullMarked
package countersign.agent.acp;

import org.jspecify.annotations.NullMarked;
