/** The demo: a throw-away home with a past, and sample agents that ask through its socket and run nothing. */
@NullMarked
package countersign.demo;

import org.jspecify.annotations.NullMarked;
