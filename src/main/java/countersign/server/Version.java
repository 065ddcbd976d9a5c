package countersign.server;

import static java.util.Objects.requireNonNullElse;

/** The version of this build, from the jar's manifest. */
public final class Version {
    public static final String CURRENT =
            requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "development");

    private Version() {}
}
