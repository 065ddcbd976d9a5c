/** Gaunt Sloth, which asks through ACP. */
@NullMarked
package countersign.agent.sloth;

import org.jspecify.annotations.NullMarked;
