/** JavaScript's regular expressions, which java.util.regex reads and matches differently. */
@NullMarked
package countersign.grant.regexp;

import org.jspecify.annotations.NullMarked;
