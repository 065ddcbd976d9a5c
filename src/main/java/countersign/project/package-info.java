/** The console's home and the small files in and around it: configuration and project lists. */
@NullMarked
package countersign.project;

import org.jspecify.annotations.NullMarked;
