package countersign.ui.reading;

import countersign.call.RealPath;
import countersign.call.Subject;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Notices paths that leave the project or that hold credentials. */
final class Places {
    private static final int MAX_PATH = 4096;
    private static final Set<String> HARMLESS = Set.of("/dev/null", "/dev/stdin", "/dev/stdout", "/dev/stderr");
    private static final Pattern HOME = Pattern.compile("(~[^/]*|\\$HOME|\\$\\{HOME})(/.*)?", Pattern.DOTALL);
    private static final Pattern CREDENTIALS = Pattern.compile(
            "(^|[/@=])(\\.(ssh|aws|gnupg|kube|azure)(/|$)|\\.env(\\.(?!example|sample|template)[\\w-]+)?$"
                    + "|\\.(netrc|npmrc|pypirc|pgpass|git-credentials)$|id_(rsa|ecdsa|ed25519)$|\\.docker/config\\.json$"
                    + "|\\.config/(gh|gcloud)(/|$)|\\.?credentials(\\.json)?$|etc/(shadow|sudoers))|\\.(pem|p12|pfx)$");

    private Places() {}

    static void check(Subject subject, Path from, String written, int offset, Callouts findings) {
        if (written.isEmpty() || written.length() > MAX_PATH || HARMLESS.contains(written)) {
            return;
        }
        checkCredentials(written, offset, findings);
        if (HOME.matcher(written).matches()) {
            findings.caution("Outside the project", written, offset);
            return;
        }
        for (Path real : RealPath.readings(from, written)) {
            if (!subject.inProject(List.of(real))) {
                findings.caution("Outside the project", real.toString(), offset);
            }
        }
    }

    static void checkCredentials(String written, int offset, Callouts findings) {
        if (written.length() <= MAX_PATH && CREDENTIALS.matcher(written).find()) {
            findings.caution("Credential file", written, offset);
        }
    }

    /** The paths of a tool that reads or searches. */
    static void checkFields(Subject subject, Callouts findings) {
        for (String field : List.of("file_path", "path", "dir_path")) {
            check(
                    subject,
                    subject.site().cwd(),
                    subject.call().input().path(field).stringValue(""),
                    Callout.NOWHERE,
                    findings);
        }
    }
}
