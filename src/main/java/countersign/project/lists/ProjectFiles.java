package countersign.project.lists;

import static java.util.Objects.requireNonNull;

import countersign.grant.StoreFailure;
import countersign.project.Home;
import countersign.project.file.JsonFile;
import countersign.text.Sha256;
import countersign.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The folders of the home that hold one file for each project. Each file names its project. */
final class ProjectFiles {
    private ProjectFiles() {}

    static Path of(Home home, String folder, Path project) {
        return home.folder().resolve(folder).resolve(Sha256.of(project.toString()) + ".json");
    }

    static List<Path> projects(Home home, String folder) {
        try (Stream<Path> files = Files.list(home.folder().resolve(folder))) {
            return files.map(file ->
                            new JsonFile<>(file, json -> json.path("project").stringValue(""), _ -> "").get())
                    .filter(project -> !project.isEmpty() && project.indexOf(0) < 0)
                    .map(Path::of)
                    .toList();
        } catch (IOException e) {
            return List.of();
        }
    }

    /** Throws {@link StoreFailure} if the file's folder cannot be made. The home itself is made, privately, elsewhere. */
    static void prepareFor(Path file) {
        Path folder = requireNonNull(file.getParent());
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectory(folder);
            }
        } catch (IOException e) {
            throw new StoreFailure("The console's home cannot be written: " + Words.cause(e) + ".", e);
        }
    }
}
