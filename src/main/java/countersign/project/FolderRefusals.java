package countersign.project;

import static java.util.Objects.requireNonNull;

import countersign.call.RealPath;
import countersign.grant.Entry;
import countersign.grant.Grant;
import countersign.grant.Member;
import java.nio.file.Path;
import java.util.List;

/**
 * A refused folder is stored by its absolute path. So that it stays refused when its project is renamed or cloned, the
 * refusal also says where the project was.
 */
final class FolderRefusals {
    private static final String PROJECT = "project";

    private FolderRefusals() {}

    /** The members as they count in the project at {@code root}. */
    static List<Member> at(Path root, List<Member> members) {
        return members.stream()
                .map(member -> member instanceof Grant grant ? at(root, grant) : member)
                .toList();
    }

    private static Grant at(Path root, Grant grant) {
        Path folder = grant.entry().type() == Entry.Type.PATH
                ? RealPath.parse(grant.entry().pattern())
                : null;
        if (folder == null) {
            return grant;
        }
        Path former = RealPath.parse(grant.json().path(PROJECT).stringValue(root.toString()));
        boolean moved = former != null && !former.equals(root) && folder.startsWith(former);
        if (!moved && !folder.startsWith(root)) {
            return grant;
        }
        Grant here = moved
                ? grant.withEntry(Entry.of(
                        Entry.Type.PATH,
                        Entry.Match.SUBTREE,
                        root.resolve(requireNonNull(former).relativize(folder)).toString()))
                : grant;
        return new Grant(
                here.entry(), here.annotations(), here.json().deepCopy().put(PROJECT, root.toString()));
    }
}
