/** The editor of grants, which the Conversations and Projects screens share. */
@NullMarked
package countersign.ui.grants;

import org.jspecify.annotations.NullMarked;
