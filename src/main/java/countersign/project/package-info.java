/** The console's home, and what is wrong in it. The configuration and the lists have packages below this one. */
@NullMarked
package countersign.project;

import org.jspecify.annotations.NullMarked;
