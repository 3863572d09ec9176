package dev.detent.core.journal;

import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.BranchId;
import dev.detent.wire.Decoder;
import dev.detent.wire.Encoder;
import dev.detent.wire.Formats;
import dev.detent.wire.MalformedException;
import dev.detent.wire.Source;
import dev.detent.wire.admin.Entity;
import dev.detent.wire.admin.ObjectType;
import dev.detent.wire.admin.Right;
import dev.detent.wire.link.Advert;
import dev.detent.wire.link.Milestone;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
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
            case 2 -> new Counters(in.number(), in.number(), in.number(), in.number());
            case 3 -> new QueueDefined(in.number(), Address.read(in), Profile.read(in));
            case 4 -> new Subscribed(in.number(), Source.read(in), in.text(), Profile.read(in));
            case 5 -> new Cleared(in.number());
            case 6 -> new Deleted(in.number());
            case 7 ->
                new Indexed(in.number(), in.number(), in.count(), in.int32(), in.int32(), in.number(), in.count());
            case 8 -> new Moved(in.number(), in.number());
            case 9 -> new Discarded(in.number());
            case 10 ->
                new Enqueued(in.number(), in.int64(), in.number(), in.number(), in.number(), in.count(), in.count());
            case 11 -> new Counted(in.number(), in.int64(), in.count(), in.count());
            case 12 -> new Acknowledged(in.number(), in.int64());
            case 13 -> new Expired(in.number(), in.int64());
            case 14 -> new DeadLettered(in.number(), in.int64());
            case 15 -> new Chained(in.number(), new LongArrayList(in.list(Decoder::number)));
            case 16 -> new Joined(in.number(), new UUID(in.int64(), in.int64()), in.text(), in.number());
            case 17 -> new Completed(in.number(), in.number(), in.number());
            case 18 -> new Left(in.number());
            case 19 -> Prepared.read(in);
            case 20 -> new Heuristic(BranchId.read(in), in.text(), in.text(), in.number(), in.bool());
            case 21 -> new Resolved(BranchId.read(in));
            case 22 -> new UserSet(in.text(), in.optionalText(), in.bool(), in.list(Decoder::text));
            case 23 ->
                new ObjectSet(
                        in.constant(AdminCommand.Subject.values()), in.text(), in.bool() ? Profile.read(in) : null);
            case 24 -> new Transferred(in.number(), in.int64());
            case 25 -> new Restored();
            case 26 -> new Held(in.bool());
            case 27 -> new Doubted(in.list(doubt -> new Doubt(doubt.number(), doubt.number(), doubt.number())));
            case 28 -> new Believed();
            case 29 -> new Retained(in.number(), in.text(), in.number(), Profile.read(in));
            case 30 -> new Trimmed(in.number(), in.number());
            case 31 -> Authority.read(in);
            case 39 -> new Purged(in.number(), in.int64());
            case 40 -> new Linked(in.number(), in.text(), in.text(), in.text(), Milestone.read(in));
            case 41 -> new Dispatched(in.number(), in.number(), in.int64(), new LongArrayList(in.list(Decoder::int64)));
            case 42 -> new Advanced(in.number(), Milestone.read(in));
            case 43 -> new Switched(in.text(), in.bool());
            case 44 -> new Learned(in.text(), Advert.read(in), in.bool());
            case 60 -> new Owned(in.text());
            case 61 -> Formatted.read(in);
            default -> throw new MalformedException("unknown record type " + type);
        };
    }

    /**
     * Pairs engine time with the host's clocks, all in milliseconds.
     *
     * @param boot the operating system's boot ID, or empty if it has none; in a shared store, behind the member's
     *     name and an at sign
     */
    record Clock(long engineTime, long wallTime, String boot, long uptime) implements Change {
        @Override
        public void write(Encoder out) {
            out.int8(1).number(engineTime).int64(wallTime).text(boot).number(uptime);
        }
    }

    /**
     * The highest numbers given out, so that a checkpoint of an empty engine does not start them again.
     *
     * @param restored the highest message that came from a backup, or 0
     */
    record Counters(long queue, long message, long order, long restored) implements Change {
        @Override
        public void write(Encoder out) {
            out.int8(2).number(queue).number(message).number(order).number(restored);
        }
    }

    /** What a queue or a subscription is. */
    sealed interface Definition extends Change {
        long queue();

        /** Whether it outlives the connection that made it, and a restart. */
        boolean isDurable();

        /** Its name, for people. */
        String describe();

        Profile profile();

        /** The same queue with other attributes. */
        Definition with(Profile profile);
    }

    /** Creates a queue, or replaces its attributes. */
    record QueueDefined(long queue, Address address, Profile profile) implements Definition {
        @Override
        public Definition with(Profile other) {
            return new QueueDefined(queue, address, other);
        }

        @Override
        public boolean isDurable() {
            return !address.isTemporary();
        }

        @Override
        public String describe() {
            return address.toString();
        }

        @Override
        public void write(Encoder out) {
            address.write(out.int8(3).number(queue));
            profile.write(out);
        }
    }

    /**
     * Creates a subscription, with a queue of its own.
     *
     * @param owner for a named subscription its client ID, which may be empty; otherwise the name of its client
     */
    record Subscribed(long queue, Source source, String owner, Profile profile) implements Definition {
        @Override
        public Definition with(Profile other) {
            return new Subscribed(queue, source, owner, other);
        }

        public Address topic() {
            return source.address();
        }

        @Override
        public boolean isDurable() {
            return source.durable();
        }

        @Override
        public String describe() {
            String name = source.subscription();
            return "subscription " + (name == null ? "" : name + " ") + (owner.isEmpty() ? "" : "of " + owner + " ")
                    + "to " + topic();
        }

        @Override
        public void write(Encoder out) {
            source.write(out.int8(4).number(queue));
            profile.write(out.text(owner));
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
    record Indexed(long message, long position, int length, int idHash, int correlationHash, long groupKey, int marks)
            implements Change {
        @Override
        public void write(Encoder out) {
            out.int8(7).number(message).number(position).number(length);
            out.int32(idHash).int32(correlationHash).number(groupKey).number(marks);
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

    /** Puts a message on a queue. Its expiry and the end of its delay are in engine time, or 0 for none. */
    record Enqueued(long queue, long key, long message, long expiresAt, long availableAt, int deliveries, int failures)
            implements Change {
        @Override
        public void write(Encoder out) {
            out.int8(10).number(queue).int64(key).number(message);
            out.number(expiresAt).number(availableAt).number(deliveries).number(failures);
        }
    }

    /** Sets how often an application may have seen an entry. It is durable before the delivery that it counts leaves. */
    record Counted(long queue, long key, int deliveries, int failures) implements Change {
        @Override
        public void write(Encoder out) {
            out.int8(11).number(queue).int64(key).number(deliveries).number(failures);
        }
    }

    /** Takes an entry off its queue, for one reason or another. */
    sealed interface Removal extends Change {
        long queue();

        long key();
    }

    /** Removes an entry that was consumed. A message goes with its last entry. */
    record Acknowledged(long queue, long key) implements Removal {
        @Override
        public void write(Encoder out) {
            out.int8(12).number(queue).int64(key);
        }
    }

    /** Removes an entry whose lifetime ran out. */
    record Expired(long queue, long key) implements Removal {
        @Override
        public void write(Encoder out) {
            out.int8(13).number(queue).int64(key);
        }
    }

    /** Removes an entry whose copy has gone to a dead-letter queue. */
    record DeadLettered(long queue, long key) implements Removal {
        @Override
        public void write(Encoder out) {
            out.int8(14).number(queue).int64(key);
        }
    }

    /** Gives a large message its later parts, each of which was indexed like a message. They go when it goes. */
    record Chained(long message, LongList pieces) implements Change {
        @Override
        public void write(Encoder out) {
            out.int8(15).number(message).list(pieces, (piece, list) -> list.number(piece));
        }
    }

    /** Opens the account of a client that may reconnect. */
    record Joined(long client, UUID identity, String user, long openedAt) implements Change {
        @Override
        public void write(Encoder out) {
            out.int8(16)
                    .number(client)
                    .int64(identity.getMostSignificantBits())
                    .int64(identity.getLeastSignificantBits())
                    .text(user)
                    .number(openedAt);
        }
    }

    /** Notes that a call took effect, and forgets the calls whose answers the client has heard. */
    record Completed(long client, long call, long confirmedBelow) implements Change {
        @Override
        public void write(Encoder out) {
            out.int8(17).number(client).number(call).number(confirmedBelow);
        }
    }

    record Left(long client) implements Change {
        @Override
        public void write(Encoder out) {
            out.int8(18).number(client);
        }
    }

    /** How a staged message will be enqueued. The times are as in {@link Enqueued}. */
    record Put(long message, int priority, long expiresAt, long availableAt) {}

    /** An XA branch that its transaction manager has still to deal with. */
    sealed interface InDoubt extends Change {
        BranchId branch();

        /** Who started it, for people. */
        String origin();

        /** Whose it is. Empty if the engine was open. */
        String user();

        long startedAt();
    }

    /** Keeps a branch's staged messages, and holds what it received. Its outcome is written as ordinary records. */
    record Prepared(BranchId branch, String origin, String user, long startedAt, List<Send> sends, List<Hold> holds)
            implements InDoubt {
        public record Send(Put put, List<Long> queues) {
            private static Send read(Decoder in) {
                return new Send(new Put(in.number(), in.count(), in.number(), in.number()), in.list(Decoder::number));
            }

            private void write(Encoder out) {
                out.number(put.message)
                        .number(put.priority)
                        .number(put.expiresAt)
                        .number(put.availableAt);
                out.list(queues, (queue, list) -> list.number(queue));
            }
        }

        public record Hold(long queue, long key) {}

        private static Prepared read(Decoder in) {
            return new Prepared(
                    BranchId.read(in),
                    in.text(),
                    in.text(),
                    in.number(),
                    in.list(Send::read),
                    in.list(hold -> new Hold(hold.number(), hold.int64())));
        }

        @Override
        public void write(Encoder out) {
            branch.write(out.int8(19));
            out.text(origin).text(user).number(startedAt).list(sends, Send::write);
            out.list(holds, (hold, list) -> list.number(hold.queue).int64(hold.key));
        }
    }

    /** Replaces a prepared branch by the outcome that an administrator gave it. */
    record Heuristic(BranchId branch, String origin, String user, long startedAt, boolean committed)
            implements InDoubt {
        @Override
        public void write(Encoder out) {
            branch.write(out.int8(20));
            out.text(origin).text(user).number(startedAt).bool(committed);
        }
    }

    /** Forgets a branch. */
    record Resolved(BranchId branch) implements Change {
        @Override
        public void write(Encoder out) {
            branch.write(out.int8(21));
        }
    }

    /** Defines a user or changes the password; without a hash, deletes the user. */
    record UserSet(String name, @Nullable String passwordHash, boolean administrator, List<String> groups)
            implements Change {
        @Override
        public String toString() {
            return "UserSet[" + name + "]"; // A hash can be guessed at.
        }

        @Override
        public void write(Encoder out) {
            out.int8(22)
                    .text(name)
                    .optionalText(passwordHash)
                    .bool(administrator)
                    .list(groups, (group, list) -> list.text(group));
        }
    }

    /** Sets an authority record; without rights, deletes it. An empty set of them hides less specific profiles. */
    record Authority(
            Entity entity,
            ObjectType type,
            String profile,
            @Nullable Set<Right> rights) implements Change {
        private static Authority read(Decoder in) {
            return new Authority(
                    new Entity(in.constant(Entity.Kind.values()), in.text()),
                    in.constant(ObjectType.values()),
                    in.text(),
                    in.bool() ? Set.copyOf(in.list(list -> list.constant(Right.values()))) : null);
        }

        public Set<Right> granted() {
            return rights == null ? Set.of() : rights;
        }

        public Authority with(@Nullable Set<Right> others) {
            return new Authority(entity, type, profile, others);
        }

        @Override
        public void write(Encoder out) {
            out.int8(31)
                    .constant(entity.kind())
                    .text(entity.name())
                    .constant(type)
                    .text(profile)
                    .bool(rights != null);
            if (rights != null) {
                out.list(new TreeSet<>(rights), (right, list) -> list.constant(right));
            }
        }
    }

    /** Defines or alters an object that holds no messages; without a profile, deletes it. */
    record ObjectSet(
            AdminCommand.Subject subject,
            String name,
            @Nullable Profile profile) implements Change {
        @Override
        public void write(Encoder out) {
            out.int8(23).constant(subject).text(name).bool(profile != null);
            if (profile != null) {
                profile.write(out);
            }
        }
    }

    /** Removes an entry whose message an administrator has sent to another queue. */
    record Transferred(long queue, long key) implements Removal {
        @Override
        public void write(Encoder out) {
            out.int8(24).number(queue).int64(key);
        }
    }

    /** Removes an entry that an administrator has deleted. */
    record Purged(long queue, long key) implements Removal {
        @Override
        public void write(Encoder out) {
            out.int8(39).number(queue).int64(key);
        }
    }

    /** Says that the store is a copy from the past: any message may be a repeat, no client is known, and it is held. */
    record Restored() implements Change {
        @Override
        public void write(Encoder out) {
            out.int8(25);
        }
    }

    /** Sets whether only administrators may connect. */
    record Held(boolean held) implements Change {
        @Override
        public void write(Encoder out) {
            out.int8(26).bool(held);
        }
    }

    /**
     * Downtime that only the wall clock vouches for.
     *
     * @param lastOrder the last order of commit before it
     * @param until the engine time at which it is believed
     */
    record Doubt(long lastOrder, long millis, long until) {}

    /** Sets all the downtime that is in doubt, oldest first. */
    record Doubted(List<Doubt> doubts) implements Change {
        @Override
        public void write(Encoder out) {
            out.int8(27)
                    .list(
                            doubts,
                            (doubt, list) -> list.number(doubt.lastOrder)
                                    .number(doubt.millis)
                                    .number(doubt.until));
        }
    }

    /** Takes the oldest doubted downtime off, for good, from the lifetimes that ran through it. */
    record Believed() implements Change {
        @Override
        public void write(Encoder out) {
            out.int8(28);
        }
    }

    /**
     * Creates the queue of what a topic object retains, or changes its limits.
     *
     * @param since the position after which it began
     */
    record Retained(long queue, String topicObject, long since, Profile profile) implements Definition {
        @Override
        public Definition with(Profile other) {
            return new Retained(queue, topicObject, since, other);
        }

        @Override
        public boolean isDurable() {
            return true;
        }

        @Override
        public String describe() {
            return "retention of " + topicObject;
        }

        @Override
        public void write(Encoder out) {
            profile.write(out.int8(29).number(queue).text(topicObject).number(since));
        }
    }

    /** Says with whom a channel is linked, and how far the two have come. Nothing is in doubt. */
    record Linked(long link, String channel, String peer, String peerStore, Milestone reached) implements Change {
        @Override
        public void write(Encoder out) {
            reached.write(out.int8(40).number(link).text(channel).text(peer).text(peerStore));
        }
    }

    /**
     * Gives a batch the next numbers of a link, and puts it in doubt. It is durable before any of the batch leaves.
     *
     * @param keys of its entries. That of an entry which a restart does not keep has its bits inverted.
     */
    record Dispatched(long link, long queue, long stamp, LongList keys) implements Change {
        @Override
        public void write(Encoder out) {
            out.int8(41).number(link).number(queue).int64(stamp).list(keys, (key, list) -> list.int64(key));
        }
    }

    /** Says that a link's messages up to here have arrived. It shares a batch with their arrival, or their removal. */
    record Advanced(long link, Milestone reached) implements Change {
        @Override
        public void write(Encoder out) {
            reached.write(out.int8(42).number(link));
        }
    }

    /** Sets whether a sender channel is started, or a receiver channel stopped. */
    record Switched(String channel, boolean switched) implements Change {
        @Override
        public void write(Encoder out) {
            out.int8(43).text(channel).bool(switched);
        }
    }

    /** Keeps or drops something that a sender channel was told of what lies beyond it. */
    record Learned(String channel, Advert advert, boolean holds) implements Change {
        @Override
        public void write(Encoder out) {
            advert.write(out.int8(44).text(channel));
            out.bool(holds);
        }
    }

    /** Drops what a retention has up to a position. */
    record Trimmed(long queue, long through) implements Change {
        @Override
        public void write(Encoder out) {
            out.int8(30).number(queue).number(through);
        }
    }

    /** What standbys learn from the present owner of a shared store: its identity. */
    record Owned(String store) implements Change {
        @Override
        public void write(Encoder out) {
            out.int8(60).text(store);
        }
    }

    /** Sets the format level of all that follows. It starts each store, checkpoint and backup. */
    record Formatted(int level) implements Change {
        /** Every reader of records passes here, so none goes on to what it could misread. */
        private static Formatted read(Decoder in) {
            int level = in.count();
            Formats.requireKnownLevel(level);
            return new Formatted(level);
        }

        @Override
        public void write(Encoder out) {
            out.int8(61).number(level);
        }
    }
}
