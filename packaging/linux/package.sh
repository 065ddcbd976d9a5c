# Sourced by bin/package: a portable archive and, where there is dpkg, a .deb.

tree=$work/deb
image=$tree/opt/countersign

# The driver carries SQLite for some twenty platforms.
drop_foreign_sqlite() {
    local driver=("$root/$work"/app/lib/sqlite-jdbc-*.jar)
    mkdir $work/sqlite
    (cd $work/sqlite && "$jdk/bin/jar" --extract --file "${driver[0]}")
    find $work/sqlite/org/sqlite/native -type f ! -path "*/Linux/$(uname -m)/*" -delete
    "$jdk/bin/jar" --create --no-manifest --file "${driver[0]}" -C $work/sqlite .
}

# Runs the demo off screen until it stops loading classes, and keeps them for class-data sharing.
archive_classes() (
    cd $image/lib/app
    scratch=$(mktemp -d)
    env -i PATH="$PATH" HOME="$scratch" JDK_JAVA_OPTIONS="-Dglass.platform=Headless -Dprism.order=sw \
        -XX:ArchiveClassesAtExit=countersign.jsa -XX:DumpLoadedClassList=$scratch/classes" \
        ./countersign demo >"$scratch/log" 2>&1 &
    demo=$!
    trap 'kill $demo 2>/dev/null || true; rm -rf "$scratch"' EXIT
    before=
    for _ in {1..30}; do
        sleep 2
        kill -0 $demo 2>/dev/null || fail "the packaged application did not start: $(cat "$scratch/log")"
        loaded=$(wc -l <"$scratch/classes")
        if [[ $loaded == "$before" ]] && grep -q '^javafx/stage/Stage ' "$scratch/classes"; then break; fi
        before=$loaded
    done
    kill $demo
    wait $demo || true
    [[ -s countersign.jsa ]] || fail "the classes could not be archived: $(cat "$scratch/log")"
)

# jpackage's own .deb would leave the command off the PATH, and make its menu entry with an install script.
build_deb() {
    local architecture
    architecture=$(dpkg --print-architecture)
    install -Dm644 packaging/linux/countersign.desktop -t $tree/usr/share/applications
    install -Dm644 packaging/countersign.svg -t $tree/usr/share/icons/hicolor/scalable/apps
    for size in 32 64 256; do
        install -Dm644 src/main/resources/icon/countersign-$size.png $tree/usr/share/icons/hicolor/${size}x$size/apps/countersign.png
    done
    install -Dm644 LICENSE $tree/usr/share/doc/countersign/copyright
    mkdir $tree/usr/bin $tree/DEBIAN
    ln -s /opt/countersign/bin/countersign $tree/usr/bin
    sed -e "s/@VERSION@/$version/" -e "s/@ARCHITECTURE@/$architecture/" -e "s/@SIZE@/$(du -sk $tree | cut -f 1)/" \
        packaging/linux/control >$tree/DEBIAN/control
    # The variable would change the dates of the jars, and so void the archive of classes.
    env -u SOURCE_DATE_EPOCH dpkg-deb --root-owner-group -Zxz -z2 --build $tree "$dist/countersign_${version}_$architecture.deb" >/dev/null
}

drop_foreign_sqlite
run_jpackage --type app-image --name countersign --app-version "$version" --dest $tree/opt \
    --icon src/main/resources/icon/countersign-256.png
rm $image/lib/libapplauncher.so $image/lib/app/countersign.cfg
ln -sf ../lib/app/countersign $image/bin/countersign
archive_classes
chmod -R u+w,go=u-w $image

tar -czf "$dist/countersign-$version-linux-$(uname -m).tar.gz" --owner=0 --group=0 -C $tree/opt countersign
if command -v dpkg-deb >/dev/null; then build_deb; else echo "There is no dpkg-deb here, so no .deb was built."; fi
