/** The Projects screen: each project's allow-list and deny-list. */
@NullMarked
package countersign.ui.projects;

import org.jspecify.annotations.NullMarked;
