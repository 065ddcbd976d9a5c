/** Writing calls into the record, live or from an import, and keeping it masked and pruned. */
@NullMarked
package countersign.history.recording;

import org.jspecify.annotations.NullMarked;
