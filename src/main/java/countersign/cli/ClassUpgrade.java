package countersign.cli;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * A step of packaging. picocli is compiled for Java 5, and the JVM caches no class that old, so every command would
 * load and verify it anew. This gives a jar's classes the version and the stack maps of Java 8, and changes no code.
 */
public final class ClassUpgrade {
    private static final ClassFileVersion JAVA_8 = ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0);

    private ClassUpgrade() {}

    /** The argument is the jar, which is rewritten in place. */
    public static void main(String[] args) throws IOException {
        Path jar = Path.of(args[0]);
        try (FileSystem entries = FileSystems.newFileSystem(jar);
                var types = new URLClassLoader(new URL[] {jar.toUri().toURL()});
                Stream<Path> all = Files.walk(entries.getPath("/"))) {
            var format = ClassFile.of(
                    ClassFile.StackMapsOption.GENERATE_STACK_MAPS,
                    ClassFile.ClassHierarchyResolverOption.of(ClassHierarchyResolver.ofResourceParsing(types)));
            ClassTransform version = (made, part) -> made.with(part instanceof ClassFileVersion ? JAVA_8 : part);
            // Only code that passes through a transform is given stack maps.
            ClassTransform upgrade = version.andThen(ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL));
            for (Path file :
                    all.filter(entry -> entry.toString().endsWith(".class")).toList()) {
                var model = format.parse(file);
                if (model.majorVersion() < JAVA_8.majorVersion()) {
                    Files.write(file, format.transformClass(model, upgrade));
                }
            }
        }
    }
}
