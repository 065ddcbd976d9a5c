/** The list of agents, apart from the code that they share, so that neither depends on the other. */
@NullMarked
package countersign.agent.known;

import org.jspecify.annotations.NullMarked;
