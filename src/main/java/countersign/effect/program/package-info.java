/** The program table, and the one parser of options that reads it. */
@NullMarked
package countersign.effect.program;

import org.jspecify.annotations.NullMarked;
