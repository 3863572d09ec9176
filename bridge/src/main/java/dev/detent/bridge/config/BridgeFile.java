package dev.detent.bridge.config;

import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Setting;
import dev.detent.wire.settings.Settings;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** A file of routes. The brokers' sections are read only when asked for, so that showing the counts needs no secret. */
public final class BridgeFile {
    private static final int MAPPINGS = 1_000_000;
    private static final int MAX_MAPPINGS = 100_000_000;
    private static final String REPLY_QUEUE = "reply-queue";
    private static final String REFUSED_QUEUE = "refused-queue";

    private final Path file;
    private final Path stateFolder;
    private final int mappings;
    private final Map<String, Section> sections = new HashMap<>();
    private final List<RouteSpec> routes = new ArrayList<>();

    /** Throws a {@link Failure} that names the line of the first mistake. */
    public BridgeFile(Path file) {
        this.file = file;
        List<Section> all = Section.readAll(file);
        for (Section section : all) {
            if (!section.kind.equals("route") && !section.toString().matches("\\[(bridge|detent|provider)]")) {
                throw section.mistake(
                        "is not known. The headings are [bridge], [detent], [provider] and [route NAME].");
            }
            if (sections.putIfAbsent(section.toString(), section) != null) {
                throw section.mistake("comes twice.");
            }
        }
        Section bridge = section("bridge");
        bridge.allow("state", "mappings");
        // No default: one made from the file's name would lose the transaction log when the file is renamed.
        Entry state = bridge.require("state");
        stateFolder = state.path(state.text());
        mappings =
                bridge.find("mappings").map(entry -> entry.number(MAX_MAPPINGS)).orElse(MAPPINGS);
        all.stream().filter(section -> section.kind.equals("route")).forEach(this::addRoute);
        if (routes.isEmpty()) {
            throw new Failure(Exit.USAGE, file + " has no [route NAME].");
        }
    }

    private void addRoute(Section section) {
        RouteSpec route = RouteSpec.of(section);
        Endpoint from = route.from();
        if (!from.isTopic() && ownQueues(from.side()).contains(from.name())) {
            throw section.require("from").mistake("is a queue that the bridge uses for replies or refused messages.");
        }
        for (RouteSpec earlier : routes) {
            if (!from.isTopic()
                    && earlier.from().equals(from)
                    && Objects.equals(earlier.selector(), route.selector())) {
                throw section.require("from")
                        .mistake("is also the source of the route " + earlier.name()
                                + ", so each would get only some of the messages.");
            }
        }
        routes.add(route);
        if (closesRing(route)) {
            throw section.mistake("closes a ring of routes, around which messages would go for ever.");
        }
    }

    /** Two opposite routes are no ring, since neither takes a message straight back. */
    private boolean closesRing(RouteSpec last) {
        Set<RouteSpec> reached = new HashSet<>();
        Deque<RouteSpec> open = new ArrayDeque<>(List.of(last));
        while (!open.isEmpty()) {
            RouteSpec route = open.remove();
            routes.stream()
                    .filter(next ->
                            next.from().equals(route.to()) && !route.from().equals(next.to()))
                    .filter(reached::add)
                    .forEach(open::add);
        }
        return reached.contains(last);
    }

    private List<String> ownQueues(Side side) {
        return List.of(refusedQueue(side), replyQueue(side, ""));
    }

    private Section section(String kind) {
        return sections.getOrDefault("[" + kind + "]", new Section(file.toString(), kind, ""));
    }

    public List<RouteSpec> routes() {
        return List.copyOf(routes);
    }

    public Path stateFolder() {
        return stateFolder;
    }

    /** The most IDs of requests to remember. */
    public int mappings() {
        return mappings;
    }

    /** Where responders on that side send their replies. No two bridges may share it. */
    public String replyQueue(Side side, String node) {
        return section(side.toString()).find(REPLY_QUEUE).map(Entry::text).orElse("DETENT.BRIDGE.REPLY." + node);
    }

    /** Where a message of that side is set aside if the other side refuses it. */
    public String refusedQueue(Side side) {
        return section(side.toString()).find(REFUSED_QUEUE).map(Entry::text).orElse("DETENT.BRIDGE.REFUSED");
    }

    public ProviderSpec provider() {
        return ProviderSpec.of(section("provider"));
    }

    /** The settings of Detent's client. */
    public Settings detent() {
        Section section = section("detent").revealed();
        section.require("url").text();
        Settings settings = Settings.DEFAULTS;
        for (Entry entry : section.entries()) {
            if (entry.key().equals("client-id")) {
                throw entry.mistake("belongs under a [route NAME], since each route needs its own.");
            }
            if (!List.of(REPLY_QUEUE, REFUSED_QUEUE).contains(entry.key())) {

                settings = Settings.of(Map.of(entry.key(), settingIn(entry)), entry.place())
                        .over(settings);
            }
        }
        return settings;
    }

    /** A secret may look as if it had quotes or a comment. */
    private static String settingIn(Entry entry) {
        if (isOneOf(entry, Registry.PASSWORD, Registry.TLS_PASSWORD, Registry.TLS_TRUST_PASSWORD)) {
            return entry.value();
        }
        return isOneOf(entry, Registry.TLS_CERTIFICATE, Registry.TLS_KEY, Registry.TLS_TRUST)
                ? entry.path(entry.text()).toString()
                : entry.text();
    }

    private static boolean isOneOf(Entry entry, Setting<?>... settings) {
        return Stream.of(settings).anyMatch(setting -> setting.name().equals(entry.key()));
    }
}
