package countersign.grant;

import countersign.text.BadInput;

/** Whose entries a store may hold. */
public enum Dialect {
    COUNTERSIGN,
    /** Gaunt Sloth skips the entries that the console adds, so in its stores they are neither read nor written. */
    GAUNT_SLOTH;

    public boolean knows(Entry.Match matcher) {
        return this == COUNTERSIGN
                || switch (matcher) {
                    case EXACT, GLOB, REGEXP, HINT -> true;
                    case PREFIX, SHA256, SUBTREE, PROJECT -> false;
                };
    }

    public boolean knows(Entry.Type type) {
        return this == COUNTERSIGN || (type != Entry.Type.CALL && type != Entry.Type.PATH && type != Entry.Type.EFFECT);
    }

    /** Throws {@link BadInput} if the entry does not belong in this dialect. */
    public void check(Entry entry) {
        if (!knows(entry.type()) || !knows(entry.matcher())) {
            throw new BadInput("Gaunt Sloth has no " + entry.type().key() + "/"
                    + entry.matcher().key() + " entries");
        }
    }
}
