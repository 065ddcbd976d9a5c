/** The conversations in the database, with their grants documents and their search. */
@NullMarked
package countersign.history.conversations;

import org.jspecify.annotations.NullMarked;
