/** Finds out, without running an agent, whether its calls will reach the console, and what to do if not. */
@NullMarked
package countersign.agent.health;

import org.jspecify.annotations.NullMarked;
