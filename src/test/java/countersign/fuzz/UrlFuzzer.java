package countersign.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import countersign.call.Hosts;
import countersign.call.Subject;
import countersign.grant.Entry;
import countersign.policy.Verdict.Kind;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Optional;

/** The input is tried as a URL and as prose. No name is looked up. */
public final class UrlFuzzer {
    private UrlFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        String text = new String(data, UTF_8);
        int position = 0;
        for (Hosts.Found found : Hosts.find(text)) {
            assertThat(List.of(position, found.start(), found.end(), text.length()))
                    .isSorted();
            position = found.end();
        }
        for (String field : List.of("url", "text")) {
            Subject subject = Promises.subject("fetch", field, text);
            Promises.ofCall(subject);
            Hosts hosts = subject.hosts();
            for (String name : hosts.names()) {
                List<Entry> bound = List.of(Entry.toolOf(subject.call(), name));
                assertThat(Promises.decide(subject, List.of(), bound)).as(name).isEqualTo(Kind.DENY);
                assertThat(Promises.decide(subject, bound, List.of()) == Kind.ALLOW)
                        .isEqualTo(!hosts.doubtful() && hosts.names().size() == 1);
            }
            if (!hosts.doubtful()) {
                jdkHost(text).ifPresent(host -> assertThat(hosts.names()).contains(Hosts.canonical(host)));
            }
        }
    }

    private static Optional<String> jdkHost(String text) {
        try {
            return Optional.of(new URI(text)).filter(URI::isAbsolute).map(URI::getHost);
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }
}
