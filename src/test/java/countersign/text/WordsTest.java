package countersign.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordsTest {
    @Test
    void countsAgreeWithTheirNoun() {
        assertThat(Words.count(1, "grant")).isEqualTo("1 grant");
        assertThat(Words.count(1200, "grant")).isEqualTo("1,200 grants");
    }

    @ParameterizedTest
    @CsvSource({"0, just now", "59, 59 min ago", "60, today 11:00", "1440, yesterday 12:00", "2880, 3 Jun 2026"})
    void timesGetCoarserWithAge(int minutes, String words) {
        Instant now = LocalDateTime.of(2026, 6, 5, 12, 0)
                .atZone(ZoneId.systemDefault())
                .toInstant();

        assertThat(Words.ago(now.minus(Duration.ofMinutes(minutes)), now)).isEqualTo(words);
    }
}
