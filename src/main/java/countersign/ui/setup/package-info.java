/** The first run's steps: connect, choose a level, and start from the rules and the history that are already there. */
@NullMarked
package countersign.ui.setup;

import org.jspecify.annotations.NullMarked;
