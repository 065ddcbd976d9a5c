/**
 * A Linux desktop's services on the session bus: the tray, notifications and the dark style. Any program of the user's
 * can call what is exported here, so this package knows nothing of calls or grants.
 */
@NullMarked
package countersign.ui.bus;

import org.jspecify.annotations.NullMarked;
