package dev.detent.runtime;

import dev.detent.wire.Address;
import dev.detent.wire.Id;
import dev.detent.wire.message.BodyKind;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.message.Header;
import java.util.Map;
import java.util.TreeMap;

/** Builds a message for a scripted test. Unlike a {@link Letter}, it has only what it is given. */
public final class Note {
    static final long SENT_AT = 1_000_000;

    private final int number;
    private final Address to;
    private final Map<String, Object> properties = new TreeMap<>();
    private boolean persistent = true;
    private int priority = 4;
    private long lifetime;
    private long delay;
    private Address replyTo;
    private String correlation;
    private int bodyBytes;

    private long sentAt = SENT_AT;

    public Note(int number, Address to) {
        this.number = number;
        this.to = to;
    }

    Note nonPersistent() {
        persistent = false;
        return this;
    }

    Note priority(int priority) {
        this.priority = priority;
        return this;
    }

    Note lifetime(long millis) {
        lifetime = millis;
        return this;
    }

    Note delay(long millis) {
        delay = millis;
        return this;
    }

    Note replyTo(Address address) {
        replyTo = address;
        return this;
    }

    public Note correlation(String id) {
        correlation = id;
        return this;
    }

    Note with(String property, Object value) {
        properties.put(property, value);
        return this;
    }

    Note sentAt(long wallTime) {
        sentAt = wallTime;
        return this;
    }

    public Note body(int bytes) {
        bodyBytes = bytes;
        return this;
    }

    Id id() {
        return new Id(1, 1, number);
    }

    public byte[] bytes() {
        Header header = new Header(
                BodyKind.BYTES, persistent, priority, id(), sentAt, lifetime, delay, to, replyTo, correlation, null);
        return EncodedMessage.of(header, properties, new byte[bodyBytes]).bytes();
    }
}
