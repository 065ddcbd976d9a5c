/** The console's place on the desktop: tray, notifications, compact mode, start at login and quitting. */
@NullMarked
package countersign.ui.presence;

import org.jspecify.annotations.NullMarked;
