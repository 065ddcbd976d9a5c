package countersign.effect.place;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class PathGlobTest {

    @Provide
    Arbitrary<List<String>> globs() {
        return Arbitraries.of("a", "b", "ab", "*", "a*", "*b", "**").list().ofMaxSize(3);
    }

    @Provide
    Arbitrary<List<String>> paths() {
        return Arbitraries.of("a", "b", "ab", "ba").list().ofMaxSize(4);
    }

    @Property(seed = "1", tries = 3000)
    void holdingAgreesWithARegexp(@ForAll("globs") List<String> glob, @ForAll("paths") List<String> path) {
        String regexp = glob.stream()
                .map(name -> name.equals("**") ? "(/\\w+)*" : "/" + name.replace("*", "\\w*"))
                .collect(Collectors.joining());
        assertThat(new PathGlob(glob).holds(path))
                .isEqualTo(path.stream()
                        .map(name -> "/" + name)
                        .collect(Collectors.joining())
                        .matches(regexp));
    }

    @Property(seed = "2", tries = 5000)
    void aPathInBothShowsThatTheyOverlapAndOneThatIsHeldHoldsNoMore(
            @ForAll("globs") List<String> one,
            @ForAll("globs") List<String> other,
            @ForAll("paths") List<String> path) {
        if (new PathGlob(other).holds(path)) {
            boolean inBoth = new PathGlob(one).holds(path);
            assertThat(!inBoth || new PathGlob(one).overlaps(other, true)).isTrue();
            assertThat(inBoth || !new PathGlob(one).holds(other)).isTrue();
        }
    }
}
