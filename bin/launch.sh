# How the JVM is started, from a checkout and from a package alike.

# The JVM's warnings would go to stdout, where they would corrupt a hook's reply.
# Little here runs long enough to repay the optimising compiler, which doubles a command's use of the processor.
# The socket's limits fit into this heap, however little memory the machine has.
jvm_options='-XX:+UseSerialGC -Xms48m -Xmx2g -XX:TieredStopAtLevel=1 -Xlog:disable -XX:+DisplayVMOutputToStderr'
# A young generation that never grows, with room for an import's batch to die in it.
jvm_options="$jvm_options -XX:NewRatio=1 -XX:MaxNewSize=12m -XX:SurvivorRatio=4"
# A heap that shrinks to what it holds.
jvm_options="$jvm_options -XX:MinHeapFreeRatio=5 -XX:MaxHeapFreeRatio=10 -XX:-ShrinkHeapInSteps"
# The libraries' own heap shrinks too. In the usual room for code, filling a seventh of it sets off a full collection.
window_options='-XX:TrimNativeHeapInterval=20000 -XX:ReservedCodeCacheSize=240m'
# JavaFX would keep pictures of the controls' backgrounds.
window_options="$window_options -Dprism.disableRegionCaching=true"

# The folder with SQLite's native library, where a package has taken it out of its jar.
natives=
# The files and folders that the program runs from, one on each line. No grant covers a change to them.
program=

# usage: launch JAVA_HOME JAR LAUNCHER SHARING_OPTION [ARGUMENT...]
# LAUNCHER is the script that hooks will run, so its path must outlast a rebuild or an upgrade.
launch() {
    java=$1/bin/java jar=$2 launcher=$3 sharing=$4
    shift 4
    # Under X, JavaFX and GTK would each load a graphics driver: 50 MiB, for a window that is nearly always still.
    case ${1:-demo} in demo) export GDK_GL="${GDK_GL:-disable}" && jvm_options="$jvm_options $window_options ${DISPLAY:+-Dprism.order=sw}" ;; esac

    # SQLite's native library may be unpacked into the shared temporary folder. A proxy's program keeps its umask.
    case ${1:-} in mcp | acp) ;; *) umask o-w ;; esac

    # In the C locale, Java cannot name a file that has a letter outside ASCII.
    case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in C | POSIX) export LC_ALL=C.UTF-8 ;; esac

    exec "$java" $jvm_options "$sharing" ${natives:+"-Dorg.sqlite.lib.path=$natives"} ${HOME:+"-Duser.home=$HOME"} \
        -Dcountersign.launcher="$launcher" -Dcountersign.program="$program" -jar "$jar" "$@"
}
