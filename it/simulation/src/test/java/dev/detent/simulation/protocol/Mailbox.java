package dev.detent.simulation.protocol;

import dev.detent.runtime.Letter;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.Source;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** The model of a queue or a subscription. */
final class Mailbox {
    static final List<Address> TOPICS = Stream.of("news", "news/a", "news/b", "news/a/x")
            .map(Address::topic)
            .toList();

    /** The topics that each name reaches, spelt out. */
    private static final Map<String, List<Address>> REACH =
            Map.of("news/a", TOPICS.subList(1, 2), "news/+", TOPICS.subList(1, 3), "news/#", TOPICS);

    private static final int USUAL_FAILURE_LIMIT = 10;

    /** Its selector is that of a subscription. A queue's consumers bring their own. */
    final Source source;

    /** Whether several consumers compete, so that one can give back what another has overtaken. */
    final boolean shared;

    final boolean strict;
    final int failureLimit;
    final Map<Integer, Copy> copies = new LinkedHashMap<>();

    private final List<Address> reach;

    private Mailbox(Source source, boolean shared, boolean strict, int failureLimit) {
        this.source = source;
        this.shared = shared;
        this.strict = strict;
        this.failureLimit = failureLimit;
        this.reach = REACH.getOrDefault(address().name(), List.of(address()));
    }

    static Mailbox queue(String name, boolean shared, boolean strict, int failureLimit) {
        return new Mailbox(Source.of(Address.queue(name), null, false), shared, strict, failureLimit);
    }

    static Mailbox temporaryQueue(String name) {
        Source source = Source.of(new Address(Address.Kind.TEMPORARY_QUEUE, name), null, false);
        return new Mailbox(source, false, false, USUAL_FAILURE_LIMIT);
    }

    /** The seed picks its topic and its selector. */
    static Mailbox subscription(String name, boolean durable, boolean shared, Random random) {
        Address topic = Address.topic(List.of("news/a", "news/+", "news/#").get(random.nextInt(3)));
        Source source = new Source(topic, random.nextBoolean() ? Letter.EVEN : null, false, name, durable, shared);
        return new Mailbox(source, shared, false, USUAL_FAILURE_LIMIT);
    }

    Address address() {
        return source.address();
    }

    AdminCommand definition() {
        return new AdminCommand(
                AdminCommand.Verb.DEFINE,
                AdminCommand.Subject.QUEUE,
                address().name(),
                Map.of("BOTHRESH", Integer.toString(failureLimit), "STRICTORD", strict ? "YES" : "NO"));
    }

    boolean outlivesConnections() {
        return address().kind() == Address.Kind.QUEUE || source.durable();
    }

    boolean takes(Letter letter) {
        return reach.contains(letter.to()) && (source.selector() == null || letter.isEven());
    }

    boolean isOriginOfDeadLetter(String origin) {
        return origin.equals(toString()) || origin.startsWith(this + " ");
    }

    Copy copyOf(Sent sent) {
        return copies.computeIfAbsent(sent.letter().number(), number -> new Copy(this, sent));
    }

    @Override
    public String toString() {
        return source.subscription() == null ? address().toString() : "subscription " + source.subscription();
    }
}
