/** The Settings screen: everything in config.json. */
@NullMarked
package countersign.ui.settings;

import org.jspecify.annotations.NullMarked;
