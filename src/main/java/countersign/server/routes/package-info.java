/** What the socket answers. No route answers a call: only the window does. */
@NullMarked
package countersign.server.routes;

import org.jspecify.annotations.NullMarked;
