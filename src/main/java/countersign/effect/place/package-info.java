/** Where written paths lead on the disk, and which files are sensitive. */
@NullMarked
package countersign.effect.place;

import org.jspecify.annotations.NullMarked;
