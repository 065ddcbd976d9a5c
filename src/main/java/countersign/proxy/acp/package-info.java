/** The proxy between an editor and an ACP agent. */
@NullMarked
package countersign.proxy.acp;

import org.jspecify.annotations.NullMarked;
