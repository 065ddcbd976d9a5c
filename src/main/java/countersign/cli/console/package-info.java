/** Starting the console, and what runs beside its window. */
@NullMarked
package countersign.cli.console;

import org.jspecify.annotations.NullMarked;
