package countersign.ui.bus;

import java.util.Map;
import org.freedesktop.dbus.errors.PropertyReadOnly;
import org.freedesktop.dbus.errors.UnknownProperty;
import org.freedesktop.dbus.interfaces.Properties;
import org.freedesktop.dbus.types.Variant;

/** An exported object with one interface, whose properties nobody can set. */
public abstract class ReadOnlyProperties implements Properties {
    abstract Map<String, Variant<?>> properties();

    @Override
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public <A> A Get(String type, String name) {
        return (A) named(properties(), name);
    }

    @Override
    public Map<String, Variant<?>> GetAll(String type) {
        return properties();
    }

    @Override
    public <A> void Set(String type, String name, A value) {
        throw new PropertyReadOnly(name + " cannot be set");
    }

    static Variant<?> named(Map<String, Variant<?>> properties, String name) {
        Variant<?> value = properties.get(name);
        if (value == null) {
            throw new UnknownProperty("There is no property " + name);
        }
        return value;
    }
}
