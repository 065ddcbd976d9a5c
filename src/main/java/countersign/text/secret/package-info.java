/** Where the secrets in a text are. Each finder makes one pass and marks characters in a bit set. */
@NullMarked
package countersign.text.secret;

import org.jspecify.annotations.NullMarked;
