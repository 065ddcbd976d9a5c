/** The demo: a throw-away home, and sample agents that ask through its socket and run nothing. */
@NullMarked
package countersign.cli.demo;

import org.jspecify.annotations.NullMarked;
