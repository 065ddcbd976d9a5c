package countersign.shell;

import java.util.List;

/**
 * All that a script can be seen to run. Script files and other languages are not followed.
 *
 * @param scripts the script itself, then each that it hands to a shell
 * @param invocations each command, and what each wrapper, shell or {@code find} among them runs in turn
 * @param mentions words that may start a command: strings in another language's code, and a launcher's arguments
 * @param opaque whether it also runs code that cannot be read at all
 * @param pastLimit whether the reading stopped at a limit
 */
public record Reach(
        List<Script> scripts, List<Invocation> invocations, List<String> mentions, boolean opaque, boolean pastLimit) {

    public static Reach of(Script script) {
        return new Unwrapping().of(script);
    }
}
