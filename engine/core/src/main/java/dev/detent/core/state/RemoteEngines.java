package dev.detent.core.state;

import dev.detent.core.index.Footprint;
import dev.detent.core.journal.Change;
import dev.detent.core.journal.Profile;
import dev.detent.core.selector.Selector;
import dev.detent.wire.Address;
import dev.detent.wire.Source;
import dev.detent.wire.link.Advert;
import dev.detent.wire.message.EncodedMessage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The engines that lie beyond this one's links, and what is subscribed to on each, as those links last told it. */
public final class RemoteEngines {
    /** What one channel says of one engine. */
    public static final class Reach {
        private final String channel;
        private final String engine;

        /** There are two while one replaces the other. */
        private final List<Advert> ways = new ArrayList<>(1);

        /** Each has a stand-in for the subscriptions over there, so that it is matched as quickly as a local one. */
        private final Map<Advert, Subscription> interests = new LinkedHashMap<>();

        private final TopicTree topics = new TopicTree();

        private Reach(String channel, String engine) {
            this.channel = channel;
            this.engine = engine;
        }

        public String channel() {
            return channel;
        }

        public String engine() {
            return engine;
        }

        public List<String> via() {
            return ways.get(ways.size() - 1).via();
        }

        /** Not to be changed. */
        public Set<Advert> interests() {
            return interests.keySet();
        }

        public boolean wants(Address topic, EncodedMessage message) {
            for (Subscription standIn : topics.match(topic, message)) {
                Selector selector = standIn.selector();
                if (selector == null || selector.matches(message, 1)) {
                    return true;
                }
            }
            return false;
        }

        private List<Advert> adverts() {
            List<Advert> all = new ArrayList<>(interests.keySet());
            all.addAll(ways);
            return all;
        }
    }

    private final Footprint footprint;

    /** By engine and then channel, oldest first. */
    private final Map<String, Map<String, Reach>> reaches = new LinkedHashMap<>();

    private final Map<String, Reach> chosen = new LinkedHashMap<>();
    private long revision;

    RemoteEngines(Footprint footprint) {
        this.footprint = footprint;
    }

    void apply(Change.Learned change) {
        Advert advert = change.advert();
        Map<String, Reach> rivals = reaches.computeIfAbsent(advert.engine(), engine -> new LinkedHashMap<>());
        Reach reach = rivals.computeIfAbsent(change.channel(), channel -> new Reach(channel, advert.engine()));
        revision++;
        boolean wasWay = reach.ways.remove(advert);
        Subscription old = reach.interests.remove(advert);
        int more = (change.holds() ? 1 : 0) - (wasWay || old != null ? 1 : 0);
        footprint.add(Footprint.Part.DEFINITIONS, more * Weights.of(advert));
        if (old != null) {
            reach.topics.remove(old.definition().topic(), old.queue().id());
        }
        if (change.holds() && advert.isWay()) {
            reach.ways.add(advert);
        } else if (change.holds()) {
            Subscription standIn = standInFor(advert);
            reach.interests.put(advert, standIn);
            reach.topics.add(standIn);
        }
        if (reach.ways.isEmpty() && reach.interests.isEmpty()) {
            rivals.remove(reach.channel);
        }
        choose(advert.engine(), rivals);
    }

    void forget(String channel) {
        advertsOf(channel).forEach(advert -> apply(new Change.Learned(channel, advert, false)));
    }

    /** The way to each engine. Not to be changed. */
    public Collection<Reach> chosen() {
        return chosen.values();
    }

    public @Nullable Reach wayTo(String engine) {
        return chosen.get(engine);
    }

    public List<Advert> advertsOf(String channel) {
        return reaches.values().stream()
                .filter(rivals -> rivals.containsKey(channel))
                .flatMap(rivals -> Objects.requireNonNull(rivals.get(channel)).adverts().stream())
                .toList();
    }

    /** It rises with each change. */
    public long revision() {
        return revision;
    }

    void describe(Consumer<Change> records) {
        for (Map<String, Reach> rivals : reaches.values()) {
            for (Reach reach : rivals.values()) {
                reach.adverts().forEach(advert -> records.accept(new Change.Learned(reach.channel, advert, true)));
            }
        }
    }

    /** The shortest way wins, and among equals the oldest, so that messages keep to one way and so to their order. */
    private void choose(String engine, Map<String, Reach> rivals) {
        chosen.compute(
                engine,
                (name, before) -> rivals.values().stream()
                        .filter(reach -> !reach.ways.isEmpty())
                        .min(Comparator.comparingInt(reach -> reach.via().size()))
                        .orElse(null));
        if (rivals.isEmpty()) {
            reaches.remove(engine);
        }
    }

    private Subscription standInFor(Advert interest) {
        Source source = Source.of(Address.topic(interest.topic()), null, false);
        Change.Subscribed terms = new Change.Subscribed(revision, source, interest.engine(), Profile.of(Map.of(), 0));
        return new Subscription(
                interest.selector().isEmpty() ? null : Selector.parse(interest.selector()),
                new MessageQueue(terms, footprint));
    }
}
