/** Reading and replacing small files that others may change. */
@NullMarked
package countersign.project.file;

import org.jspecify.annotations.NullMarked;
