/** What the agents' own permission rules become as entries. Nothing here stores anything. */
@NullMarked
package countersign.agent.rules;

import org.jspecify.annotations.NullMarked;
