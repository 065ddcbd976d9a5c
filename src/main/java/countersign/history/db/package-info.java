/** The database file: its connections, its schema, and what to do when it is damaged. */
@NullMarked
package countersign.history.db;

import org.jspecify.annotations.NullMarked;
