/** Puts an agent's hook in place: a script in the console's home, and the entries in the agent's settings that run it. */
@NullMarked
package countersign.agent.install;

import org.jspecify.annotations.NullMarked;
