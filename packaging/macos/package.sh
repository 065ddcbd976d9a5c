# Sourced by bin/package: a .dmg.

sips -s format icns packaging/countersign-256.png --out $work/countersign.icns >/dev/null
# jpackage refuses a bundle version that starts with 0, so the bundle's first number is one higher.
run_jpackage --type dmg --name Countersign --app-version "$((${version%%.*} + 1)).${version#*.}" --dest $work \
    --icon $work/countersign.icns --mac-package-identifier countersign.console --mac-app-category developer-tools
mv $work/Countersign-*.dmg "$dist/countersign-$version-macos-$(uname -m).dmg"
