package countersign.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.classfile.ClassFile;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class ClassUpgradeTest {
    @Test
    void everyClassOfPicocliIsNewEnoughToCacheAndPassesTheVerifier(@TempDir Path folder) throws Exception {
        Path jar = Files.copy(
                Path.of(CommandLine.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI()),
                folder.resolve("picocli.jar"));

        ClassUpgrade.main(new String[] {jar.toString()});

        try (var entries = new JarFile(jar.toFile());
                var loader =
                        new URLClassLoader(new URL[] {jar.toUri().toURL()}, ClassLoader.getPlatformClassLoader())) {
            List<JarEntry> classes = entries.stream()
                    .filter(entry -> entry.getName().matches("picocli/.*\\.class"))
                    .toList();
            assertThat(classes).hasSizeGreaterThan(200).allSatisfy(entry -> {
                var model = ClassFile.of().parse(entries.getInputStream(entry).readAllBytes());
                assertThat(model.majorVersion()).isEqualTo(ClassFile.JAVA_8_VERSION);
                Class.forName(model.thisClass().asInternalName().replace('/', '.'), true, loader);
            });
        }
    }
}
