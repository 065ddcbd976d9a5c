package countersign.ui.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LoaderTest {
    @Test
    void anErrorIsReportedAndTheNextReadIsShown() {
        List<String> heard = new ArrayList<>();
        Loader<String> loader = new Tasks(Runnable::run, Runnable::run, Runnable::run, heard::add).loader(heard::add);

        loader.load(() -> "x".repeat(1 << 16).repeat(1 << 16));
        loader.load(() -> "next");

        assertThat(heard).hasSize(2).endsWith("next").first().asString().contains("OutOfMemoryError");
    }
}
