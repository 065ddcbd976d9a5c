/** The commands on conversations, grants and calls, and what they read: the database or a Gaunt Sloth store. */
@NullMarked
package countersign.cli.history;

import org.jspecify.annotations.NullMarked;
