package countersign.effect;

import java.util.AbstractSet;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** A step's effects in their order. A command may name thousands of files, so each kind is counted as it comes. */
final class EffectSet extends AbstractSet<Effect> {

    private final Set<Effect> all = new LinkedHashSet<>();
    private final Map<EffectKind, Integer> counts = new EnumMap<>(EffectKind.class);

    boolean has(EffectKind kind) {
        return counts.getOrDefault(kind, 0) > 0;
    }

    @Override
    public boolean add(Effect effect) {
        boolean added = all.add(effect);
        counts.merge(effect.kind(), added ? 1 : 0, Integer::sum);
        return added;
    }

    @Override
    public boolean remove(Object effect) {
        boolean removed = all.remove(effect);
        if (removed) {
            counts.merge(((Effect) effect).kind(), -1, Integer::sum);
        }
        return removed;
    }

    @Override
    public boolean contains(Object effect) {
        return all.contains(effect);
    }

    @Override
    public Iterator<Effect> iterator() {
        return Collections.unmodifiableSet(all).iterator();
    }

    @Override
    public int size() {
        return all.size();
    }
}
