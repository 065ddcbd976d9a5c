package countersign.effect;

import countersign.effect.program.NameList;
import countersign.effect.program.Role;
import countersign.shell.Word;
import java.util.Locale;

/** What setting a variable, or one of a program's own settings, does. */
final class Variables {

    private static final NameList HARMLESS = new NameList("harmless variables");
    private static final NameList FOLDERS = new NameList("folder variables");
    private static final NameList CODE = new NameList("code variables");
    private static final NameList SECRET = new NameList("secret variables");

    private Variables() {}

    static boolean isSecret(String name) {
        return SECRET.has(name.toUpperCase(Locale.ROOT));
    }

    /** Whether no program heeds it unless the call exports it. */
    static boolean isOrdinary(String name, Reading reading) {
        return !CODE.has(name) && !FOLDERS.has(name) && !reading.places.isExported(name);
    }

    /** Adds the effects of {@code NAME=value}. */
    static void assign(Word assignment, boolean exported, Step step, Reading reading) {
        int equals = (assignment.value() + "=").indexOf('=');
        String name = assignment.value().substring(0, equals).replace("+", "");
        Word value = assignment.slice(
                Math.min(equals + 1, assignment.value().length()),
                assignment.value().length());
        if (!name.matches("\\w++") || !assignment.startsLiterally(equals)) {
            step.effects.add(Effect.of(EffectKind.CODE, name));
            reading.unread(assignment, step.folders());
        } else if (HARMLESS.has(
                name, value.isLiteral() && equals < assignment.value().length() ? value.value() : null)) {
            return;
        } else if (FOLDERS.has(name)) {
            new PathReader(reading, step).read(Role.WRITE, value);
        } else if (CODE.has(name)) {
            step.effects.add(Effect.of(EffectKind.CODE, name + "="));
            reading.unread(value, step.folders());
        } else if (exported || reading.places.isExported(name)) {
            step.effects.add(Effect.of(EffectKind.RUN, name + "="));
            new PathReader(reading, step).argument(value);
            reading.unread(value, step.folders());
        }
    }

    /** A setting that is not known to be harmless may name a program to run. */
    static void configure(String program, Word setting, Step step, Reading reading) {
        String[] halves = setting.value().split("=", 2);
        String name = program + ":" + halves[0].toLowerCase(Locale.ROOT);
        if (setting.isComputed() || !HARMLESS.has(name, halves.length > 1 ? halves[1] : "")) {
            step.effects.add(Effect.of(EffectKind.CODE, halves[0]));
            reading.unread(setting, step.folders());
            reading.opaque |= setting.isComputed() || name.startsWith("git:alias.");
        }
    }
}
