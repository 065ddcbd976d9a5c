package countersign.ui.bus;

/** Where an interface is found on the bus. */
record Service(String name, String path, String type) {
    /** The same object's properties. */
    Service properties() {
        return new Service(name, path, "org.freedesktop.DBus.Properties");
    }
}
