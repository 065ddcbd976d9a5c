package countersign.project.lists;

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
        Entry entry = grant.entry();
        String place = entry.type() == Entry.Type.PATH ? entry.pattern() : entry.path();
        Path folder = place == null ? null : RealPath.parse(place);
        if (folder == null) {
            return grant;
        }
        Path former = RealPath.parse(grant.json().path(PROJECT).stringValue(root.toString()));
        boolean moved = former != null && !former.equals(root) && folder.startsWith(former);
        if (!moved && !folder.startsWith(root)) {
            return grant;
        }
        Grant here = moved
                ? grant.withEntry(
                        about(entry, root.resolve(requireNonNull(former).relativize(folder))))
                : grant;
        return new Grant(
                here.entry(), here.annotations(), here.json().deepCopy().put(PROJECT, root.toString()));
    }

    private static Entry about(Entry entry, Path place) {
        return entry.type() == Entry.Type.PATH
                ? Entry.of(entry.type(), entry.matcher(), place.toString())
                : Entry.ofEffect(entry.effect(), place.toString(), entry.host());
    }
}
