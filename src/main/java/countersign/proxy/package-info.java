/** What the stdio proxies share: a child process, lines of JSON-RPC, and the way to the console. */
@NullMarked
package countersign.proxy;

import org.jspecify.annotations.NullMarked;
