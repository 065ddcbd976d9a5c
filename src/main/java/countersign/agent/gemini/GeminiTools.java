package countersign.agent.gemini;

import static java.nio.charset.StandardCharsets.UTF_8;

import countersign.call.RealPath;
import countersign.call.Tool;
import countersign.call.Tool.Job;
import java.io.File;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Gemini CLI's tools, and what they make of a path once the hook has let it through. */
final class GeminiTools {

    static final List<Tool> ALL = List.of(
            Tool.shell("run_shell_command", "dir_path")
                    .withHarmless("is_background")
                    .withSpelling(GeminiTools::cleaned),
            Tool.of("read_file", Job.READ, "file_path").withSpelling(GeminiTools::cleaned),
            Tool.of("read_many_files", Job.READ).withFilters("include").withSpelling(GeminiTools::cleaned),
            Tool.of("grep_search", Job.SEARCH, "dir_path")
                    .withFilters("include_pattern")
                    .withSpelling(GeminiTools::cleaned),
            Tool.of("glob", Job.LIST, "dir_path").withFilters("pattern").withSpelling(GeminiTools::cleaned),
            Tool.of("list_directory", Job.LIST, "dir_path").withSpelling(GeminiTools::cleaned),
            Tool.of("write_file", Job.WRITE, "file_path").withSpelling(GeminiTools::cleaned),
            Tool.of("replace", Job.EDIT, "file_path").withRemarks("instruction").withSpelling(GeminiTools::searched),
            Tool.of("web_fetch", Job.FETCH));

    /** Gemini CLI looks in 50 folders, but passes over ignored ones, which are not told apart here. */
    private static final int MAX_SEARCHED = 5_000;

    private static final int MAX_DECODINGS = 4;

    private GeminiTools() {}

    /** It drops NULs and a leading {@code @}, takes a file URL, and decodes percent signs each time it resolves. */
    private static List<String> cleaned(String written, Path cwd) {
        String path = written.replace("\0", "");
        Set<String> all = new LinkedHashSet<>();
        for (String start : List.of(
                path, path.replaceFirst("^@[/\\\\]*+(?=.)", ""), path.replaceFirst("^@?file://(localhost)?", ""))) {
            String next = start;
            for (int round = 0; round <= MAX_DECODINGS && all.add(next); round++) {
                next = decoded(next);
            }
        }
        return List.copyOf(all);
    }

    /** For a relative path that leads to no file, {@code replace} edits a file whose path ends like it. */
    private static List<String> searched(String written, Path cwd) {
        List<String> all = new ArrayList<>(cleaned(written, cwd));
        for (String text : List.copyOf(all)) {
            Path path = RealPath.parse(text);
            if (path != null && !path.isAbsolute() && !Files.exists(cwd.resolve(path))) {
                all.addAll(endingIn(path, cwd));
            }
        }
        return all;
    }

    private static List<String> endingIn(Path end, Path cwd) {
        List<String> found = new ArrayList<>();
        List<File> folders = new ArrayList<>(List.of(cwd.toFile()));
        for (int i = 0; i < Math.min(folders.size(), MAX_SEARCHED); i++) {
            File[] files = folders.get(i).listFiles();
            for (File file : files == null ? new File[0] : files) {
                if (file.isDirectory()) {
                    folders.add(file);
                } else if (end.endsWith(file.getName()) && file.getPath().endsWith(end.toString())) {
                    found.add(file.getPath());
                }
            }
        }
        return found;
    }

    private static String decoded(String path) {
        try {
            return URLDecoder.decode(path.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException leftAsItIs) {
            return path;
        }
    }
}
