# Sourced by bin/package: a portable archive and, where there is dpkg, a .deb.

tree=$work/deb
image=$tree/opt/countersign

# usage: move_natives JAR KEPT DROPPED
# Left in its jar, a native library is copied to a temporary folder and checked at every start.
move_natives() {
    local unpacked=$work/unpacked
    mkdir $unpacked
    (cd $unpacked && "$jdk/bin/jar" --extract --file "$1")
    find $unpacked -type f -path "$2" -exec mv -t $work/app/lib {} +
    find $unpacked -type f -path "$3" -delete
    "$jdk/bin/jar" --create --no-manifest --no-compress --file "$1" -C $unpacked .
    rm -r $unpacked
}

rehearse_window() {
    timeout 120 "$@" -Dglass.platform=Headless -Dprism.order=sw -Dcountersign.tour=true -jar $jar demo
}

# Of all commands, this one loads the most: the database, the program table and the rules.
rehearse_commands() {
    mkdir -p "$scratch/.claude/projects/one" "$scratch/project"
    for id in a b; do
        printf '{"type":"assistant","sessionId":"one","cwd":"%s","timestamp":"%s","message":{"content":[%s]}}\n' "$scratch/project" "$(date -u +%FT%TZ)" \
            '{"type":"tool_use","id":"'$id'","name":"Bash","input":{"command":"make test && git log > log"}}'
    done >"$scratch/.claude/projects/one/one.jsonl"
    echo '{"approvals":{"deny":[{"type":"shell","matcher":"prefix","pattern":"git push"}]}}' |
        install -D /dev/stdin "$scratch/.local/share/countersign/config.json"
    env -i PATH="$PATH" HOME="$scratch" ../runtime/bin/java -Dorg.sqlite.lib.path="$PWD/lib" -jar $jar import claude --conversations &&
        "$@" -Duser.dir="$scratch/project" -jar $jar suggest
}

# usage: cache_classes window|commands [JVM_OPTION...]
# Keeps the classes of a rehearsal, loaded and linked, in an ahead-of-time cache. The JVM loads all of a cache as it
# starts, so the commands have one without JavaFX.
cache_classes() (
    cd $image/lib/app
    # The one path to the jars that is the same wherever they are installed. The launcher opens it too.
    exec 9<.
    jar=/proc/self/fd/9/countersign.jar
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    java=(env -i PATH="$PATH" HOME="$scratch" ../runtime/bin/java $jvm_options "${@:2}" -XX:AOTConfiguration="$scratch/recording")
    "rehearse_$1" "${java[@]}" -XX:AOTMode=record -Dorg.sqlite.lib.path="$PWD/lib" -Dcountersign.launcher=countersign \
        >"$scratch/log" 2>&1 || fail "the packaged application did not run: $(cat "$scratch/log")"
    "${java[@]}" -XX:AOTMode=create -XX:AOTCache="$1.aot" -jar $jar >"$scratch/log" 2>&1
    [[ -s $1.aot ]] || fail "the classes could not be cached: $(cat "$scratch/log")"
)

# jpackage's own .deb would leave the command off the PATH, and make its menu entry with an install script.
build_deb() {
    local architecture
    architecture=$(dpkg --print-architecture)
    install -Dm644 packaging/linux/countersign.desktop -t $tree/usr/share/applications
    install -Dm644 packaging/countersign.svg -t $tree/usr/share/icons/hicolor/scalable/apps
    for size in 32 128; do
        install -Dm644 src/main/resources/icon/countersign-$size.png $tree/usr/share/icons/hicolor/${size}x$size/apps/countersign.png
    done
    install -Dm644 packaging/countersign-256.png $tree/usr/share/icons/hicolor/256x256/apps/countersign.png
    install -Dm644 LICENSE $tree/usr/share/doc/countersign/copyright
    mkdir $tree/usr/bin $tree/DEBIAN
    ln -s /opt/countersign/bin/countersign $tree/usr/bin
    sed -e "s/@VERSION@/$version/" -e "s/@ARCHITECTURE@/$architecture/" -e "s/@SIZE@/$(du -sk $tree | cut -f 1)/" \
        packaging/linux/control >$tree/DEBIAN/control
    # The variable would change the dates of the jars, which the cache of classes records.
    env -u SOURCE_DATE_EPOCH dpkg-deb --root-owner-group -Zxz -z4 --build $tree "$dist/countersign_${version}_$architecture.deb" >/dev/null
}

move_natives "$root/$work"/app/lib/sqlite-jdbc-*.jar "*/Linux/$(uname -m)/*.so" '*/org/sqlite/native/*'
move_natives "$root/$work"/app/lib/javafx-graphics-*-linux*.jar '*.so' '*.so'
run_jpackage --type app-image --name countersign --app-version "$version" --dest $tree/opt \
    --icon packaging/countersign-256.png
rm $image/lib/libapplauncher.so $image/lib/app/countersign.cfg
ln -sf ../lib/app/countersign $image/bin/countersign
cache_classes window $window_options
cache_classes commands
# The caches hold the runtime's own classes too.
rm $image/lib/runtime/lib/server/classes.jsa
chmod -R u+w,go=u-w $image

tar -czf "$dist/countersign-$version-linux-$(uname -m).tar.gz" --owner=0 --group=0 -C $tree/opt countersign
if command -v dpkg-deb >/dev/null; then build_deb; else echo "There is no dpkg-deb here, so no .deb was built."; fi
