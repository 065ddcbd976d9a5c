/** Reading bash: its words, its commands, and what they go on to run. */
@NullMarked
package countersign.shell;

import org.jspecify.annotations.NullMarked;
