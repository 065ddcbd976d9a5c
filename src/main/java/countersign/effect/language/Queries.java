package countersign.effect.language;

import countersign.effect.EffectKind;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;

/** The dangers in what is given to a database's client or to jq. Quoted text counts too, which errs towards asking. */
public final class Queries {

    private static final Pattern DESTROYS = Pattern.compile(
            "(?i)\\b(drop\\w*|truncate|delete(one|many)?|update(one|many)?|alter|replace|merge|flush(all|db)|del|unlink|remove|revoke)\\b");
    private static final Pattern CHANGES = Pattern.compile("(?i)\\b(insert\\w*|create|grant|into|set|call|vacuum)\\b");
    private static final Pattern REACHES = Pattern.compile(
            "(?i)\\\\[^dlx]|(^|[;\\n])\\s*+(\\.(?!tables|schema|indexes|databases|headers|mode)|system\\b|source\\b|do\\b)|\\b(copy|load\\w*|attach|\\w+file|edit|pg_\\w+_backend|lo_\\w+|dblink\\w*|eval)\\b");
    private static final Pattern LOOKS = Pattern.compile(
            "(?i)\\s*+(select|with|show|describe|desc|explain|pragma|table|get|keys|scan|info|ping|\\\\[dlx]|\\.[a-z]).*",
            Pattern.DOTALL);
    private static final Pattern ENVIRONMENT =
            Pattern.compile("(?<![.\\w\"-])ENV\\b|(?<![.\\w\"$-])(str)?env\\b(?![\":])|-env\\s*+[.\\[]|envsubst");
    private static final Pattern LOADS =
            Pattern.compile("(?<![.\\w\"$-])((import|include)\\s*+[\"#@]|modulemeta|(load\\w*|eval|system)\\s*+\\()");

    private Queries() {}

    public static Set<EffectKind> ofSql(String text) {
        Set<EffectKind> found = EnumSet.noneOf(EffectKind.class);
        if (DESTROYS.matcher(text).find()) {
            found.add(EffectKind.DESTROY);
        }
        if (CHANGES.matcher(text).find()) {
            found.add(EffectKind.PUBLISH);
        }
        if (REACHES.matcher(text).find()
                || (found.isEmpty() && !LOOKS.matcher(text).matches())) {
            found.add(EffectKind.CODE);
        }
        return found;
    }

    public static Set<EffectKind> ofJq(String text) {
        return ENVIRONMENT.matcher(text).find()
                ? Set.of(EffectKind.SECRET)
                : LOADS.matcher(text).find() ? Set.of(EffectKind.CODE) : Set.of();
    }
}
