/** The history database: conversations, their grants, and the record of calls. */
@NullMarked
package countersign.history;

import org.jspecify.annotations.NullMarked;
