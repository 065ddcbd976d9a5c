/** The Activity screen: every call, and what decided it. */
@NullMarked
package countersign.ui.activity;

import org.jspecify.annotations.NullMarked;
