package countersign.call;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.text.Json;
import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HostsTest {
    private static Hosts field(String name, String text) {
        return Hosts.of(Json.object().put(name, text));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ' ', textBlock = """
            https://DOCS.Example.com:8443/a?b#c docs.example.com
            https://docs.example.com@evil.example/ evil.example
            https://u:p@a.example. a.example
            https://a.example#@b.example a.example
            http://192.0.2.1:80 192.0.2.1
            http://[2001:DB8:0:0:0:0:0:1]:80/ [2001:db8::1]
            https://Bücher.example xn--bcher-kva.example
            https://ｅｖｉｌ。example evil.example
            https://例え.テスト/ xn--r8jz45g.xn--zckzah
            https://ᾳ.example xn--mxaq.example
            git+ssh://git@a.example/x a.example
            """)
    void readsAPlainUrlWithCertainty(String url, String host) {
        for (Hosts hosts : List.of(field("url", url), field("prompt", "Read (" + url + "), then stop."))) {
            assertThat(hosts.names()).containsExactly(host);
            assertThat(hosts.doubtful()).isFalse();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https:evil.example",
                "https:/evil.example",
                "https:\\\\evil.example",
                "https:////evil.example",
                "//evil.example/a",
                "https://evil.example\\@good.example",
                "https://good.example\\@evil.example",
                "https://ev\til.example",
                "ht\ntps:evil.example",
                "https://good.example @evil.example",
                "https://%65vil.example",
                "https://a@b@evil.example",
                "https://evil.example:x/",
                "https://good.example\"@evil.example"
            })
    void anOddSpellingIsDoubtfulAndHidesNothing(String url) {
        for (String name : List.of("url", "text")) {
            assertThat(field(name, url).names()).contains("evil.example");
            assertThat(field(name, url).doubtful()).isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0xC0.0.2.1",
                "0300.0.2.1",
                "3221225985",
                "192.0.513",
                "[::ffff:c000:201]",
                "192.0x.2.1",
                "0x000000000000000000000c0.0.2.1"
            })
    void anAddressIsKnownInEveryBase(String written) {
        Hosts hosts = field("url", "http://" + written + "/");
        assertThat(hosts.names()).containsExactly("192.0.2.1");
        assertThat(hosts.doubtful()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "file:///etc/hosts",
                "data:text/plain,a",
                "/relative",
                "",
                "a.example/b",
                "https://",
                "http://a b/"
            })
    void aUrlFieldWithoutAReadableHostIsDoubtful(String url) {
        assertThat(field("imageUrl", url).doubtful()).isTrue();
    }

    @Test
    void aNameOnWhichTheTwoStandardsDifferIsNotKnown() {
        Hosts hosts = field("url", "https://faß.example");
        assertThat(hosts.names()).isEmpty();
        assertThat(hosts.doubtful()).isTrue();
        assertThat(field("text", "see //faß.example/a").doubtful()).isTrue();
    }

    @Test
    void looksInKeysAndAtEveryDepth() {
        Hosts hosts = Hosts.of(Json.parse("""
                {"https://a.example":[{"b":"[x](https://b.example) https://c.example/?next=https://d.example"}],
                 "code":"// note: a//b at 12:30"}"""));
        assertThat(hosts.names()).containsExactly("a.example", "b.example", "c.example", "d.example");
        assertThat(hosts.doubtful()).isFalse();
    }

    @Test
    void findsWhereAHostIsWritten() {
        assertThat(Hosts.find("see https://me@Bücher.example:1/"))
                .containsExactly(new Hosts.Found(15, 29, "Bücher.example", "xn--bcher-kva.example"));
    }

    @Test
    void anEntryHostIsAHostAlone() {
        assertThat(Hosts.canonical("A.Example.")).isEqualTo("a.example");
        assertThat(List.of("", "a.example:80", "https://a.example", "a b"))
                .allMatch(host -> Hosts.canonical(host) == null);
    }

    @Property(seed = "1")
    void nothingAfterAHostMakesItCertainAsAnother(
            @ForAll @StringLength(max = 5) @Chars({'@', '\\', '.', ':', ',', ')', '%', '\t', '\n', ' ', 'a'})
                    String between) {
        Hosts hosts = field("url", "https://good.example" + between + "evil.example/");
        assertThat(hosts.doubtful() || !hosts.names().equals(Set.of("good.example")))
                .isTrue();
    }
}
