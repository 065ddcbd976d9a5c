/** The allow-lists and deny-lists of projects, and those that hold in every project. */
@NullMarked
package countersign.project.lists;

import org.jspecify.annotations.NullMarked;
