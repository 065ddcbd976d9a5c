# How the JVM is started, from a checkout and from a package alike.

# The JVM's warnings would go to stdout, where they would corrupt a hook's reply.
jvm_options='-XX:+UseSerialGC -Xms16m -XX:-UsePerfData -Xlog:disable -XX:+DisplayVMOutputToStderr --enable-native-access=ALL-UNNAMED'
window_options='-XX:TieredStopAtLevel=1'

# usage: launch JAVA_HOME JAR LAUNCHER SHARING_OPTION [ARGUMENT...]
# LAUNCHER is the script that hooks will run, so its path must outlast a rebuild or an upgrade.
launch() {
    java=$1/bin/java jar=$2 launcher=$3 sharing=$4
    shift 4
    case ${1:-demo} in demo | -*) jvm_options="$jvm_options $window_options" ;; esac

    # In the C locale, Java cannot name a file that has a letter outside ASCII.
    case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in C | POSIX) export LC_ALL=C.UTF-8 ;; esac

    exec "$java" $jvm_options "$sharing" ${HOME:+"-Duser.home=$HOME"} -Dcountersign.launcher="$launcher" -jar "$jar" "$@"
}
