package countersign.grant.regexp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import countersign.grant.regexp.JsRegExp.Budget;
import countersign.grant.regexp.JsRegExp.Found;
import countersign.text.BadInput;
import java.util.List;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsRegExpTest {
    private static Found find(String pattern, String text) {
        return JsRegExp.compile(pattern).find(text, new Budget(1_000_000_000));
    }

    /** A pattern, a text in which JavaScript finds it, and one in which it does not. */
    static String[][] examples() {
        return new String[][] {
            {"^npm test$", "npm test", "npm test\n"},
            {"a{", "a{", "a"},
            {"]", "]", "["},
            {"[^]", "\n", ""},
            {"a[]|b", "b", "a]"},
            {"\\p{L}", "p{L}", "a"},
            {"^.$", "\u0085", "\u2028"},
            {"^..$", "😀", "é"},
            {"\\s", "\uFEFF", "\u0085"},
            {"a\\b", "aé", "a_"},
            {"\\v", "\u000B", "\n"},
            {"\\cj", "\n", "*"},
            {"\\c1", "\\c1", "\u0011"},
            {"\\101\\8", "A8", "1018"},
            {"[[a&&b]", "&", "c"},
            {"[\\d-x]", "-", "a"},
            {"(?<$q>['\"]).*\\k<$q>", "'a'", "'a\""},
            {"^(a)?\\1b", "b", "ab"},
            {"^(?:(a)|b)*\\1$", "ab", "ba"},
            {"(?<!sudo\\s+)rm", "rm", "sudo   rm"},
            {"(?<=\\1(a))b", "aab", "ab"},
            {"\\Qa\\E", "QaE", "a"},
            {"(?i:k(?-i:a))", "Ka", "KA"},
            {"(?m:^b)", "a\nb", "ab"},
            {"(?:(?<n>a)|(?<n>b))\\k<n>", "bb", "ba"}
        };
    }

    @ParameterizedTest
    @MethodSource("examples")
    void matchesAsJavaScriptDoes(String pattern, String found, String notFound) {
        assertThat(find(pattern, found)).isEqualTo(Found.YES);
        assertThat(find(pattern, notFound)).isEqualTo(Found.NO);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(?i)a",
                "a++",
                "(?>a)",
                "(",
                ")",
                "[a",
                "\\",
                "*",
                "^*",
                "{1}",
                "a{2,1}",
                "[b-a]",
                "(?<=a)+",
                "(?<1>a)",
                "(?<a>a)(?<a>b)",
                "(?<a>a)\\k<b>",
                "(?<a>a)\\k",
                "(?ii:a)",
                "(?-:a)"
            })
    void refusesWhatJavaScriptRefuses(String pattern) {
        assertThatThrownBy(() -> JsRegExp.compile(pattern))
                .isInstanceOf(BadInput.class)
                .hasMessageStartingWith("invalid regexp: ");
    }

    @Test
    void anEndlessSearchStopsAtTheDeadline() {
        for (String pattern : List.of("(a+)+b", "(|)".repeat(60) + "(?!)")) {
            assertThat(JsRegExp.compile(pattern).find("a".repeat(80), new Budget(500_000)))
                    .isEqualTo(Found.GAVE_UP);
        }
    }

    @Test
    void aLongTextIsSearchedOrDoubtedButNeverCrashes() {
        String text = "ab".repeat(500_000);
        assertThat(find("^(?:.|\\n)*$", text)).isEqualTo(Found.YES);
        assertThat(find("^(ab)*$", text)).isEqualTo(Found.GAVE_UP);
    }

    @Property(seed = "1")
    void agreesWithJavaWhereTheDialectsAgree(@ForAll @StringLength(max = 8) @Chars({'a', 'b', ' '}) String text) {
        for (String pattern : List.of("^(a|ab)*?b$", "\\ba{2,3}(?!b)", "(?<=a )b+ ?$", "([ab]+) \\1")) {
            assertThat(find(pattern, text) == Found.YES)
                    .isEqualTo(Pattern.compile(pattern).matcher(text).find());
        }
    }
}
