/** The commands that start a proxy. */
@NullMarked
package countersign.cli.proxy;

import org.jspecify.annotations.NullMarked;
