package countersign.ui.bus;

import countersign.editor.Item;
import countersign.history.recording.Event;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.freedesktop.dbus.errors.InvalidMethodArgument;
import org.freedesktop.dbus.types.UInt32;
import org.freedesktop.dbus.types.Variant;

/** The tray icon's menu, which is flat and never changes. The root has the id 0, and the entries follow it. */
public final class TrayMenu extends ReadOnlyProperties implements DbusMenu {
    static final String PATH = "/MenuBar";
    private static final int ROOT = 0;

    public record Entry(String label, Runnable action) {}

    private final List<Entry> entries;

    TrayMenu(List<Entry> entries) {
        this.entries = entries;
    }

    @Override
    public String getObjectPath() {
        return PATH;
    }

    @Override
    Map<String, Variant<?>> properties() {
        return Map.of(
                "Version", new Variant<>(new UInt32(3)),
                "TextDirection", new Variant<>("ltr"),
                "Status", new Variant<>("normal"),
                "IconThemePath", new Variant<>(List.of(), "as"));
    }

    @Override
    public Pair<UInt32, Layout> GetLayout(int parent, int depth, List<String> names) {
        List<Variant<?>> children = IntStream.rangeClosed(1, parent == ROOT && depth != 0 ? entries.size() : 0)
                .<Variant<?>>mapToObj(id -> new Variant<>(new Layout(id, propertiesOf(id, names), List.of())))
                .toList();
        return new Pair<>(new UInt32(1), new Layout(parent, propertiesOf(parent, names), children));
    }

    @Override
    public List<Item> GetGroupProperties(List<Integer> ids, List<String> names) {
        return IntStream.rangeClosed(ROOT, entries.size())
                .filter(id -> ids.isEmpty() || ids.contains(id))
                .mapToObj(id -> new Item(id, propertiesOf(id, names)))
                .toList();
    }

    @Override
    public Variant<?> GetProperty(int id, String name) {
        return named(propertiesOf(id, List.of()), name);
    }

    @Override
    public void Event(int id, String event, Variant<?> data, UInt32 time) {
        require(id);
        if (id != ROOT && event.equals("clicked")) {
            entries.get(id - 1).action().run();
        }
    }

    @Override
    public List<Integer> EventGroup(List<ItemEvent> events) {
        events.stream().filter(one -> exists(one.id)).forEach(one -> Event(one.id, one.event, one.data, one.time));
        return unknown(events.stream().map(one -> one.id).toList());
    }

    @Override
    public boolean AboutToShow(int id) {
        return false;
    }

    @Override
    public Pair<List<Integer>, List<Integer>> AboutToShowGroup(List<Integer> ids) {
        return new Pair<>(List.of(), unknown(ids));
    }

    /** An empty list of names asks for every property. */
    private Map<String, Variant<?>> propertiesOf(int id, List<String> names) {
        require(id);
        Map<String, Variant<?>> properties = new HashMap<>();
        if (id == ROOT) {
            properties.put("children-display", new Variant<>("submenu"));
        } else {
            properties.put("label", new Variant<>(entries.get(id - 1).label()));
        }
        properties.keySet().removeIf(name -> !names.isEmpty() && !names.contains(name));
        return properties;
    }

    private List<Integer> unknown(List<Integer> ids) {
        return ids.stream().filter(id -> !exists(id)).toList();
    }

    private void require(int id) {
        if (!exists(id)) {
            throw new InvalidMethodArgument("The menu has no item " + id);
        }
    }

    private boolean exists(int id) {
        return id >= ROOT && id <= entries.size();
    }
}
