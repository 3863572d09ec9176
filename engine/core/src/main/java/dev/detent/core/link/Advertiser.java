package dev.detent.core.link;

import dev.detent.core.journal.Change;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.RemoteEngines;
import dev.detent.core.state.State;
import dev.detent.core.state.Timers;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.admin.Attribute;
import dev.detent.wire.link.Advert;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells a sender which engines it can reach through this one, and what is subscribed to on each. A way names the engines
 * on it, and none is offered to one of those, so what is told of a cycle of links does not go round it.
 */
final class Advertiser {
    static final long NO_REVISION = -1;

    /** An engine with more different subscriptions asks for every publication instead. */
    private static final int MAX_INTERESTS = 10_000;

    /** A longer selector is applied only where its subscriber is. */
    private static final int MAX_SELECTOR_LENGTH = 1024;

    /** A survey looks at every subscription, so it is followed by a rest that keeps it a small part of the work. */
    private static final int SURVEYED_PER_MILLI_OF_REST = 100;

    private final Ledger ledger;
    private final Links links;
    private final State state;
    private final String ownName;
    private final String peer;
    private final ReceiverConnection connection;
    private Set<Advert> told = Set.of();
    private long revision = NO_REVISION;
    private Timers.@Nullable Timer rest;

    Advertiser(Ledger ledger, Links links, String ownName, String peer, ReceiverConnection connection) {
        this.ledger = ledger;
        this.links = links;
        this.state = ledger.state();
        this.ownName = ownName;
        this.peer = peer;
        this.connection = connection;
    }

    /** It rises with each change to what an engine would advertise. */
    static long revisionOf(State state) {
        return state.catalog().topicRevision()
                + state.directory().topicRevision()
                + state.remoteEngines().revision();
    }

    /** What is new goes first, and a way after its subscriptions, so that a change of way leaves no gap. */
    void step() {
        if (rest != null || revision == revisionOf(state)) {
            return;
        }
        boolean first = revision == NO_REVISION;
        revision = revisionOf(state);
        Set<Advert> all = survey();
        List<Advert> added = all.stream().filter(each -> !told.contains(each)).toList();
        List<Advert> withdrawn = new ArrayList<>(
                told.stream().filter(each -> !all.contains(each)).toList());
        Collections.reverse(withdrawn);
        told = all;
        inFrames(added).forEach(some -> connection.advertise(some, List.of(), false));
        inFrames(withdrawn).forEach(some -> connection.advertise(List.of(), some, false));
        if (first) {
            connection.advertise(List.of(), List.of(), true);
        }
        int millis = (state.catalog().all().size() + all.size()) / SURVEYED_PER_MILLI_OF_REST;
        if (millis > 0) {
            rest = ledger.timers().at(ledger.now() + millis, () -> {
                rest = null;
                links.wakeAdvertisers();
            });
        }
    }

    void close() {
        if (rest != null) {
            rest.cancel();
        }
    }

    private Set<Advert> survey() {
        Set<Advert> all = ownInterests();
        all.add(Advert.way(ownName, List.of()));
        for (RemoteEngines.Reach reach : state.remoteEngines().chosen()) {
            if (!reach.engine().equals(peer)
                    && !reach.via().contains(peer)
                    && reach.via().size() + 2 <= Advert.MAX_HOPS) {
                List<String> via = new ArrayList<>(reach.via());
                via.add(0, ownName);
                all.addAll(reach.interests());
                all.add(Advert.way(reach.engine(), via));
            }
        }
        return all;
    }

    /** A topic object that retains counts as a subscriber, or those who catch up would miss publications. */
    private Set<Advert> ownInterests() {
        Set<Advert> interests = new LinkedHashSet<>();
        for (MessageQueue queue : state.catalog().all()) {
            if (queue.definition() instanceof Change.Subscribed terms
                    && terms.topic().kind() == Address.Kind.TOPIC
                    && terms.source().from() == null) {
                add(
                        terms.topic().name(),
                        Objects.requireNonNullElse(terms.source().selector(), ""),
                        interests);
            } else if (queue.definition() instanceof Change.Retained retained) {
                String topic = Objects.requireNonNull(state.directory().find(Subject.TOPIC, retained.topicObject()))
                        .get(Attribute.TOPICSTR);
                add(topic + (topic.isEmpty() || topic.endsWith("/") ? "#" : "/#"), "", interests);
            }
            if (interests.size() > MAX_INTERESTS) {
                return new LinkedHashSet<>(List.of(Advert.interest(ownName, "#", "")));
            }
        }
        return interests;
    }

    private void add(String topic, String selector, Set<Advert> interests) {
        if (state.directory().policyOf(topic).takesFromLinks()) {
            interests.add(Advert.interest(ownName, topic, selector.length() > MAX_SELECTOR_LENGTH ? "" : selector));
        }
    }

    private static List<List<Advert>> inFrames(List<Advert> adverts) {
        List<List<Advert>> frames = new ArrayList<>();
        for (int from = 0; from < adverts.size(); from += Advert.MAX_PER_FRAME) {
            frames.add(adverts.subList(from, Math.min(adverts.size(), from + Advert.MAX_PER_FRAME)));
        }
        return frames;
    }
}
