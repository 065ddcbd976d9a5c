/** The commands. */
@NullMarked
package countersign.cli;

import org.jspecify.annotations.NullMarked;
