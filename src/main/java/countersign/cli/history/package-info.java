/** What the commands read conversations and grants from: the console's database or a Gaunt Sloth store. */
@NullMarked
package countersign.cli.history;

import org.jspecify.annotations.NullMarked;
