/** Entries, grants and the documents that hold them. */
@NullMarked
package countersign.grant;

import org.jspecify.annotations.NullMarked;
