# Shared by the scripts of this checkout, which set $root and then source it.

fail() {
    printf 'countersign: %s\n' "$1" >&2
    exit 1
}

# Sets $jdk if the folder is a JDK 25 or later. Its release file says so without starting a JVM.
try_jdk() {
    [ -x "$1/bin/java" ] && [ -x "$1/bin/javac" ] && [ -r "$1/release" ] || return 1
    while IFS='="' read -r key _ version _; do
        if [ "$key" = JAVA_VERSION ] && [ "${version%%[!0-9]*}" -ge 25 ] 2>/dev/null; then
            jdk=$1
            return 0
        fi
    done <"$1/release"
    return 1
}

find_jdk() {
    try_jdk "${JAVA_HOME:-}" && return
    java=$(command -v java) && java=$(readlink -f "$java") && try_jdk "${java%/bin/java}" && return
    for folder in /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* /opt/*jdk* \
        "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* "${HOME:-}"/.local/share/mise/installs/java/* \
        "${HOME:-}"/Library/Java/JavaVirtualMachines/*/Contents/Home /Library/Java/JavaVirtualMachines/*/Contents/Home \
        /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home; do
        try_jdk "$folder" && return
    done
    return 1
}

need_jdk() {
    find_jdk || fail "JDK 25 or later was not found. Install one (such as Temurin 25), or set JAVA_HOME to it."
}

# Maven's output goes to stderr, because stdout belongs to the command that follows.
maven() {
    command -v mvn >/dev/null || fail "Maven is needed to build Countersign. Install it (the package is called maven)."
    quiet="--sun-misc-unsafe-memory-access=allow --enable-native-access=ALL-UNNAMED -Djansi.noreset=true"
    (cd "$root" && JAVA_HOME=$jdk MAVEN_OPTS="$quiet ${MAVEN_OPTS:-}" mvn -B -q "$@" </dev/null >&2) ||
        fail "the build failed; Maven's output is above."
}
