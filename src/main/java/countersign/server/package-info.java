/** HTTP on the console's Unix domain socket. */
@NullMarked
package countersign.server;

import org.jspecify.annotations.NullMarked;
