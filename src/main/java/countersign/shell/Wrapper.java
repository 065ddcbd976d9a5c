package countersign.shell;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A program that runs the command named in its arguments.
 *
 * @param letters its short options that take a value
 * @param names its long options that take a value
 * @param operands how many words stand between the options and the command
 */
public record Wrapper(String letters, List<String> names, int operands) {
    private static final Map<String, Wrapper> KNOWN = table("""
            sudo     0 CDghpRrTtUu close-from chdir group host prompt chroot role command-timeout type other-user user
            doas     0 Cau
            pkexec   0 - user
            runuser  0 ugG user group supp-group
            env      0 uCPa unset chdir argv0
            timeout  1 sk signal kill-after
            gtimeout 1 sk signal kill-after
            nice     0 n adjustment
            ionice   0 cn class classdata
            chrt     1 TPD
            taskset  1 -
            nohup    0 -
            setsid   0 -
            stdbuf   0 ioe input output error
            unbuffer 0 -
            time     0 fo format output
            command  0 -
            builtin  0 -
            exec     0 a
            coproc   0 -
            noglob   0 -
            busybox  0 -
            chroot   1 - userspec groups
            flock    1 wE timeout wait conflict-exit-code
            unshare  0 RwSG root wd setuid setgid
            setpriv  0 - reuid regid groups
            prlimit  0 -
            strace   0 abeEIoOpPsSuUX output
            ltrace   0 aAeFlnopsux output
            watch    0 nq interval equexit
            xargs    0 adEILnPsJRS arg-file delimiter max-args max-procs max-chars process-slot-var
            xvfb-run 0 efnpsw error-file auth-file server-num server-args wait
            caffeinate 0 tw
            fakeroot 0 -
            chronic  0 -
            cross-env 0 -
            """);

    public static @Nullable Wrapper named(String program) {
        return KNOWN.get(program);
    }

    /** Where the command starts among the wrapper's words, of which the first is its own name. */
    public int commandAt(List<Word> words) {
        int at = 1;
        int wanted = operands;
        boolean options = true;
        for (; at < words.size(); at++) {
            Word word = words.get(at);
            String text = word.value();
            if (options && text.startsWith("-")) {
                options = !text.equals("--");
                at += options && takesValue(text) ? 1 : 0;
            } else if (wanted > 0) {
                wanted--;
            } else if (word.outline().indexOf('=') <= 0) {
                break;
            }
        }
        return Math.min(at, words.size());
    }

    private boolean takesValue(String option) {
        if (option.startsWith("--")) {
            return names.stream().anyMatch(name -> name.startsWith(option.substring(2)));
        }
        for (int i = 1; i < option.length(); i++) {
            if (letters.indexOf(option.charAt(i)) >= 0) {
                return i == option.length() - 1;
            }
        }
        return false;
    }

    private static Map<String, Wrapper> table(String rows) {
        return rows.lines()
                .map(row -> List.of(row.split(" +")))
                .collect(Collectors.toUnmodifiableMap(
                        List::getFirst,
                        row -> new Wrapper(row.get(2), row.subList(3, row.size()), Integer.parseInt(row.get(1)))));
    }
}
