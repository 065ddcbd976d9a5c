package countersign.policy.index;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import countersign.call.Checkout;
import countersign.call.Hosts;
import countersign.call.RealPath;
import countersign.effect.EffectKind;
import countersign.effect.place.PathGlob;
import countersign.effect.place.Place;
import countersign.effect.place.Places;
import countersign.grant.Entry;
import countersign.grant.Side;
import countersign.policy.Mistakes;
import countersign.policy.Rule;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code effect} rules of one side, and the refused folders, filed by effect and by where they hold. */
public final class EffectIndex {

    private record Filed(Rule rule, PathGlob glob) {}

    /** A place's names from the root of the disk, of the home or of the project. */
    private record Route(String anchor, List<String> names) {}

    private final Side side;
    private final Map<EffectKind, Rule> anywhere = new EnumMap<>(EffectKind.class);
    private final Map<String, Rule> byHost = new HashMap<>();

    /** By the anchor and the names before the first wildcard. */
    private final Map<EffectKind, NavigableMap<String, List<Filed>>> byPath = new EnumMap<>(EffectKind.class);

    /** The anchors that some rule uses. Routes from the others would cost time and find nothing. */
    private final Set<String> anchors = new HashSet<>();

    private @Nullable Rule first;
    private boolean ofAnotherProject;

    EffectIndex(Side side) {
        this.side = side;
    }

    public static String anchorOf(String path) {
        return path.startsWith("/") || path.matches("[A-Za-z]:[/\\\\].*")
                ? "/"
                : (path + "/").startsWith("~/") ? "~" : ".";
    }

    void add(Rule rule) {
        Entry entry = rule.entry();
        if (Mistakes.in(entry, side).isPresent()) {
            return;
        }
        first = requireNonNullElse(first, rule);
        ofAnotherProject |= rule.project() != null;
        String host = entry.host();
        String path = entry.path();
        if (path != null && rule.project() != null && anchorOf(path).equals(".")) {
            path = rule.project() + "/" + path;
        }
        if (host != null) {
            boolean wild = host.startsWith("*.");
            byHost.putIfAbsent((wild ? "." : "") + Hosts.canonical(wild ? host.substring(2) : host), rule);
        } else if (path == null) {
            anywhere.putIfAbsent(entry.effect(), rule);
        } else {
            String anchor = anchorOf(path);
            PathGlob glob = PathGlob.of(anchor.equals("~") ? path.substring(1) : path);
            add(entry.effect(), rule, anchor, path.endsWith("/") ? glob.withAllBelow() : glob);
        }
    }

    void addFolder(Rule rule, Path folder) {
        first = requireNonNullElse(first, rule);
        ofAnotherProject |= rule.project() != null;
        add(EffectKind.WRITE, rule, "/", new PathGlob(Place.UNKNOWN.names(folder)));
    }

    /** Any one rule; null when there is none. */
    public @Nullable Rule any() {
        return first;
    }

    /** The rule for an effect that names no path and no host. */
    public @Nullable Rule anywhere(EffectKind kind) {
        return anywhere.get(kind);
    }

    public @Nullable Rule anyHost() {
        return byHost.isEmpty() ? null : byHost.values().iterator().next();
    }

    public @Nullable Rule anyPath(EffectKind kind) {
        NavigableMap<String, List<Filed>> filed = byPath.get(kind);
        return filed == null ? null : filed.firstEntry().getValue().getFirst().rule;
    }

    public @Nullable Rule host(String host) {
        Rule found = byHost.get(host);
        for (int dot = host.indexOf('.'); found == null && dot >= 0; dot = host.indexOf('.', dot + 1)) {
            found = byHost.get(host.substring(dot));
        }
        return found;
    }

    /** A rule whose path holds all of the place. */
    public @Nullable Rule holding(EffectKind kind, Place place, Places places) {
        boolean below = side == Side.ALLOW && place.tree();
        return find(
                kind,
                place,
                places,
                false,
                (glob, names) ->
                        glob.holds(below ? new PathGlob(names).withAllBelow().names() : names));
    }

    /** A rule whose path may hold some of it. */
    public @Nullable Rule touching(EffectKind kind, Place place, Places places) {
        Path path = place.path();
        boolean below =
                place.tree() && path != null && (place.isPattern() || places.isFolder(path) || !places.exists(path));
        return path == null
                ? anyPath(kind)
                : find(
                        kind,
                        place,
                        places,
                        below || place.isPattern(),
                        (glob, names) -> glob.overlaps(names, place.dotted())
                                || (below
                                        && !(glob.base().isEmpty() && !places.exists(path))
                                        && glob.overlaps(
                                                new PathGlob(names)
                                                        .withAllBelow()
                                                        .names(),
                                                true)));
    }

    private void add(EffectKind kind, Rule rule, String anchor, PathGlob glob) {
        if (side == Side.ALLOW) {
            file(kind, rule, anchor, glob);
            return;
        }
        file(kind, rule, anchor, glob.withAllBelow());
        // An allowed path is taken as written: were it resolved, swapping it for a link would move the grant.
        Path base = anchor.equals("/") ? RealPath.parse("/" + String.join("/", glob.base())) : null;
        Path real = base == null ? null : RealPath.of(base.toAbsolutePath());
        if (real != null && !real.equals(base)) {
            List<String> names = Place.UNKNOWN.names(real);
            names.addAll(glob.names().subList(glob.base().size(), glob.names().size()));
            file(kind, rule, anchor, new PathGlob(names).withAllBelow());
        }
    }

    private void file(EffectKind kind, Rule rule, String anchor, PathGlob glob) {
        anchors.add(anchor);
        byPath.computeIfAbsent(kind, _ -> new TreeMap<>())
                .computeIfAbsent(key(anchor, glob.base()), _ -> new ArrayList<>(1))
                .add(new Filed(rule, glob));
    }

    private @Nullable Rule find(
            EffectKind kind, Place place, Places places, boolean alsoBelow, BiPredicate<PathGlob, List<String>> test) {
        NavigableMap<String, List<Filed>> filed = byPath.get(kind);
        if (filed == null) {
            return null;
        }
        for (Route route : routes(place, places)) {
            String key = key(
                    route.anchor,
                    route.names.subList(
                            0, route.names.size() - place.wildcards().size()));
            List<List<Filed>> candidates = new ArrayList<>(
                    alsoBelow
                            ? filed.subMap(key, false, key + Character.MAX_VALUE, false)
                                    .values()
                            : List.of());
            for (int slash = key.indexOf('/'); slash >= 0; slash = key.indexOf('/', slash + 1)) {
                candidates.add(filed.getOrDefault(key.substring(0, slash + 1), List.of()));
            }
            for (List<Filed> rules : candidates) {
                for (Filed each : rules) {
                    if (test.test(each.glob, route.names)) {
                        return each.rule;
                    }
                }
            }
        }
        return null;
    }

    /** An allow goes by where the place is. A refusal also by how it was written, and by its copy in the main checkout. */
    private List<Route> routes(Place place, Places places) {
        Path real = place.path();
        if (real == null) {
            return List.of();
        }
        Set<Path> paths = new LinkedHashSet<>(List.of(real));
        Set<Path> relative = new LinkedHashSet<>(places.fromRoot(real).stream().toList());
        if (side != Side.ALLOW) {
            paths.add(requireNonNull(place.written()));
            paths.forEach(path -> relative.addAll(places.copiesOf(path)));
            relative.forEach(copy -> paths.add(places.site().project().resolve(copy)));
        }
        if (ofAnotherProject) {
            Checkout here = Checkout.around(real);
            if (real.startsWith(here.top())) {
                paths.add(here.project().resolve(here.top().relativize(real)));
            }
        }
        List<Route> routes = new ArrayList<>();
        if (anchors.contains(".")) {
            relative.forEach(path -> routes.add(new Route(".", place.names(path))));
        }
        List<Path> homes = anchors.contains("~")
                ? Stream.of(places.home(), places.realHome())
                        .filter(Objects::nonNull)
                        .distinct()
                        .toList()
                : List.of();
        for (Path path : paths) {
            routes.add(new Route("/", place.names(path)));
            for (Path home : homes) {
                if (path.startsWith(home)) {
                    routes.add(new Route("~", place.names(home.relativize(path))));
                }
            }
        }
        return routes;
    }

    private static String key(String anchor, List<String> names) {
        var key = new StringBuilder(anchor.equals("/") ? "" : anchor).append('/');
        names.forEach(name -> key.append(name.toLowerCase(Locale.ROOT)).append('/'));
        return key.toString();
    }
}
