package countersign.server.routes;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.rig.Programs;
import countersign.rig.ServedConsole;
import countersign.server.SocketClient;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.node.ObjectNode;

class CallOptionsTest {
    @TempDir
    Path user;

    @Test
    void aMistypedOptionOrEventIsNamedAndNotIgnored() throws IOException {
        try (var served = ServedConsole.on(Programs.homeIn(user));
                var client = served.connect()) {
            for (String field : List.of("onceOnly", "handBack", "cautions", "title", "event")) {
                ObjectNode body =
                        Json.object().put("agent", "a").put("conversation", "c").put("cwd", user.toString());
                body.put(field, 1).putObject("call").put("name", "deploy").putObject("input");
                SocketClient.Response response =
                        client.post(field.equals("event") ? "/v1/events" : "/v1/calls", Json.compact(body));
                assertThat(response.status()).isEqualTo(400);
                assertThat(response.body()).contains(field);
            }
        }
    }
}
