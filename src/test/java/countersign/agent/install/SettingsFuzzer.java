package countersign.agent.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import countersign.text.BadInput;
import countersign.text.StableJson;
import java.util.function.Consumer;
import tools.jackson.databind.node.ObjectNode;

/** The input is an agent's settings file, with or without comments. */
public final class SettingsFuzzer {
    private SettingsFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        String text = new String(data, UTF_8);
        JsonText file;
        try {
            file = new JsonText(text, true);
        } catch (BadInput refused) {
            return;
        }
        if (!file.value().isEmpty()) {
            assertThat(file.edit(_ -> {})).isEqualTo(text);
        }
        check(
                text,
                file,
                settings -> settings.putObject("hooks").putArray("Stop").add("hook.sh"));
        for (String key : file.value().propertyNames()) {
            check(text, file, settings -> settings.remove(key));
            if (file.value().get(key).isArray()) {
                check(
                        text,
                        file,
                        settings -> settings.withArrayProperty(key).add(1).remove(0));
            }
        }
    }

    private static void check(String text, JsonText file, Consumer<ObjectNode> change) {
        ObjectNode wanted = file.value();
        change.accept(wanted);
        String edited = file.edit(change);
        assertThat(StableJson.write(new JsonText(edited, true).value())).isEqualTo(StableJson.write(wanted));
        Comments.in(text).forEach(comment -> assertThat(edited).contains(comment.strip()));
    }
}
