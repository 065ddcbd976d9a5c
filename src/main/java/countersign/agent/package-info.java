/** What all agents that speak through hooks have in common. Each agent has a package below this one. */
@NullMarked
package countersign.agent;

import org.jspecify.annotations.NullMarked;
