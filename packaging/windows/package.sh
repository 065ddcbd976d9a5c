# Sourced by bin/package in Git Bash: an .msi. Needs the WiX Toolset.

# The UUID makes a new version replace the old one, so it must never change. The folder is not the default, because
# that is the user's data folder, which an uninstall would delete.
run_jpackage --type msi --name Countersign --app-version "$version" --dest $dist \
    --icon packaging/windows/countersign.ico --win-menu --win-menu-group Countersign \
    --win-per-user-install --install-dir 'Programs\Countersign' --win-upgrade-uuid 629740fc-8627-4884-b6bc-fcee95d6c6d7
