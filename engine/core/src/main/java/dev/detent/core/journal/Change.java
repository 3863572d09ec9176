package dev.detent.core.journal;

import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.Decoder;
import dev.detent.wire.Encoder;
import dev.detent.wire.MalformedException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A record: one step of the engine's state. Live traffic, recovery and checkpoints all use these. The records of one
 * command share a batch, which is what makes a commit atomic.
 */
public sealed interface Change {
    /** Writes the type byte and the fields. */
    void write(Encoder out);

    static Change read(int type, Decoder in) {
        return switch (type) {
            case 1 -> new Clock(in.number(), in.int64(), in.text(), in.number());
            case 2 -> new Counters(in.number(), in.number(), in.number());
            case 3 -> new QueueDefined(in.number(), Address.read(in), AdminCommand.readRow(in));
            case 4 ->
                new Subscribed(
                        in.number(), Address.read(in), in.optionalText(), in.bool(), in.text(), in.optionalText());
            case 5 -> new Cleared(in.number());
            case 6 -> new Deleted(in.number());
            case 7 -> new Indexed(in.number(), in.number(), in.count(), in.int32(), in.int32());
            case 8 -> new Moved(in.number(), in.number());
            case 9 -> new Discarded(in.number());
            case 10 -> new Enqueued(in.number(), in.int64(), in.number(), in.number(), in.count());
            case 11 -> new Counted(in.number(), in.int64(), in.count());
            case 12 -> new Acknowledged(in.number(), in.int64());
            case 13 -> new Expired(in.number(), in.int64());
            default -> throw new MalformedException("unknown record type " + type);
        };
    }

    /**
     * Pairs engine time with the host's clocks, all in milliseconds.
     *
     * @param boot the operating system's boot ID, or empty if it has none
     */
    record Clock(long engineTime, long wallTime, String boot, long uptime) implements Change {
        @Override
        public void write(Encoder out) {
            out.int8(1).number(engineTime).int64(wallTime).text(boot).number(uptime);
        }
    }

    /** The highest numbers given out, so that a checkpoint of an empty engine does not start them again. */
    record Counters(long queue, long message, long order) implements Change {
        @Override
        public void write(Encoder out) {
            out.int8(2).number(queue).number(message).number(order);
        }
    }

    /** What a queue or a subscription is. */
    sealed interface Definition extends Change {
        long queue();

        /** Whether it outlives the connection that made it, and a restart. */
        boolean isDurable();
    }

    /** Creates a queue, or replaces its attributes. */
    record QueueDefined(long queue, Address address, Map<String, String> attributes) implements Definition {
        @Override
        public boolean isDurable() {
            return !address.isTemporary();
        }

        @Override
        public void write(Encoder out) {
            address.write(out.int8(3).number(queue));
            AdminCommand.writeRow(attributes, out);
        }
    }

    /**
     * Creates a subscription, with a queue of its own.
     *
     * @param owner the client ID of a durable subscription, else the name of its connection
     * @param name null unless it is durable
     */
    record Subscribed(
            long queue,
            Address topic,
            @Nullable String selector,
            boolean noLocal,
            String owner,
            @Nullable String name) implements Definition {
        @Override
        public boolean isDurable() {
            return name != null;
        }

        @Override
        public void write(Encoder out) {
            topic.write(out.int8(4).number(queue));
            out.optionalText(selector).bool(noLocal).text(owner).optionalText(name);
        }
    }

    /** Removes all of a queue's entries. */
    record Cleared(long queue) implements Change {
        @Override
        public void write(Encoder out) {
            out.int8(5).number(queue);
        }
    }

    /** Removes a queue or subscription, and its entries. */
    record Deleted(long queue) implements Change {
        @Override
        public void write(Encoder out) {
            out.int8(6).number(queue);
        }
    }

    /** Introduces a message, which no queue holds yet. */
    record Indexed(long message, long position, int length, int idHash, int correlationHash) implements Change {
        @Override
        public void write(Encoder out) {
            out.int8(7).number(message).number(position).number(length);
            out.int32(idHash).int32(correlationHash);
        }
    }

    /** Names a newer copy of a message's body. */
    record Moved(long message, long position) implements Change {
        @Override
        public void write(Encoder out) {
            out.int8(8).number(message).number(position);
        }
    }

    /** Forgets a message that reached no queue. */
    record Discarded(long message) implements Change {
        @Override
        public void write(Encoder out) {
            out.int8(9).number(message);
        }
    }

    /** Puts a message on a queue. {@code expiresAt} is in engine time, or 0 for never. */
    record Enqueued(long queue, long key, long message, long expiresAt, int deliveries) implements Change {
        @Override
        public void write(Encoder out) {
            out.int8(10).number(queue).int64(key).number(message);
            out.number(expiresAt).number(deliveries);
        }
    }

    /** Sets how often an application may have seen an entry. It is durable before the delivery that it counts leaves. */
    record Counted(long queue, long key, int deliveries) implements Change {
        @Override
        public void write(Encoder out) {
            out.int8(11).number(queue).int64(key).number(deliveries);
        }
    }

    /** Removes an entry that was consumed. A message goes with its last entry. */
    record Acknowledged(long queue, long key) implements Change {
        @Override
        public void write(Encoder out) {
            out.int8(12).number(queue).int64(key);
        }
    }

    /** Removes an entry whose lifetime ran out. */
    record Expired(long queue, long key) implements Change {
        @Override
        public void write(Encoder out) {
            out.int8(13).number(queue).int64(key);
        }
    }
}
