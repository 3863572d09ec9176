package dev.detent.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import dev.detent.wire.message.EncodedMessage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** The ground for scripted tests: a simulated machine, and one client of its engine. */
public abstract class MachineFixture {
    static final Address QUEUE = Address.queue("orders");
    static final Address TOPIC = Address.topic("news");
    public static final Address DEAD_LETTERS = Address.queue("SYSTEM.DEAD.LETTER.QUEUE");
    static final UUID IDENTITY = new UUID(1, 2);
    static final int SEGMENT_BYTES = 64 * 1024;
    static final long HEAP_BYTES = 64 << 20;

    public Machine machine;
    public Caller caller;

    private int letters;

    void start() throws IOException {
        start(HEAP_BYTES, Map.of());
    }

    void start(String setting, String value) throws IOException {
        start(HEAP_BYTES, Map.of(setting, value));
    }

    void start(long heapBytes, Map<String, String> settings) throws IOException {
        start(SEGMENT_BYTES, heapBytes, settings);
    }

    void start(int segmentBytes, long heapBytes, Map<String, String> settings) throws IOException {
        machine = new Machine(1, segmentBytes, heapBytes, settings);
        startAgain();
    }

    void startAgain() throws IOException {
        machine.start();
        caller = Caller.of(machine);
    }

    void cutPowerAndStartAgain() throws IOException {
        machine.cutPower();
        startAgain();
    }

    /** Writes enough, to a subscription that then goes, for the next start to begin at a checkpoint. */
    void forceACheckpoint() throws IOException {
        Address filler = Address.topic("filler");
        define(Subject.SUBSCRIPTION, "filler", "TOPICSTR=filler");
        for (int i = 0; i < 40; i++) {
            caller.succeeds(sendOf(new Note(0, filler).body(SEGMENT_BYTES / 8)));
        }
        caller.administer(command(Verb.DELETE, Subject.SUBSCRIPTION, "filler"));
        assertThat(machine.disk.list()).anyMatch(file -> file.startsWith("checkpoint"));
    }

    /** A blocking, persistent send. */
    Request.Send send(Address to, int bodyBytes) {
        return new Request.Send(Caller.CALL, true, Caller.PLAIN, letter(to, 0, bodyBytes));
    }

    /** A message that is numbered on from the last. */
    Note note(Address to) {
        return new Note(letters++, to);
    }

    static Request.Send sendOf(Note note) {
        return new Request.Send(Caller.CALL, true, Caller.PLAIN, note.bytes());
    }

    static Request.Send sendOf(Letter letter) {
        return new Request.Send(Caller.CALL, true, Caller.PLAIN, letter.bytes());
    }

    /** Sends a letter to the queue for each group, which is null for none. They are numbered on from 0. */
    void sendInGroups(String... groups) {
        for (String group : groups) {
            caller.succeeds(sendOf(new Letter(letters++, QUEUE, true, 4, 0, 0, group, 1, 0)));
        }
    }

    Request.Send pipeline(int session, int bodyBytes) {
        return new Request.Send(Frame.NO_CALL, false, session, letter(QUEUE, 0, bodyBytes));
    }

    byte[] letter(Address to, long lifetime, int bodyBytes) {
        return new Letter(letters++, to, true, 4, lifetime, 0, null, bodyBytes, 0).bytes();
    }

    static AdminCommand onQueue(Verb verb, Map<String, String> attributes) {
        return new AdminCommand(verb, Subject.QUEUE, QUEUE.name(), attributes);
    }

    /** The queue's attributes and status together. */
    Map<String, String> queueRow() {
        Map<String, String> row = new HashMap<>(row(Subject.QUEUE, QUEUE.name()));
        row.putAll(row(Subject.QUEUE_STATUS, QUEUE.name()));
        return row;
    }

    Map<String, String> row(Subject subject, String name) {
        List<Map<String, String>> rows = caller.administer(AdminCommand.display(subject, name));
        assertThat(rows).hasSize(1);
        return rows.get(0);
    }

    public int depthOf(String queue) {
        return Integer.parseInt(row(Subject.QUEUE, queue).get("CURDEPTH"));
    }

    /** Each attribute is written as {@code KEY=VALUE}. */
    public static AdminCommand command(Verb verb, Subject subject, String name, String... attributes) {
        Map<String, String> map = new HashMap<>();
        Stream.of(attributes).map(each -> each.split("=", 2)).forEach(pair -> map.put(pair[0], pair[1]));
        return new AdminCommand(verb, subject, name, map);
    }

    void define(Subject subject, String name, String... attributes) {
        caller.administer(command(Verb.DEFINE, subject, name, attributes));
    }

    void alter(Subject subject, String name, String... attributes) {
        caller.administer(command(Verb.ALTER, subject, name, attributes));
    }

    /** What a queue holds, in the order of delivery. */
    List<EncodedMessage> browse(String queue) {
        return browse(queue, null);
    }

    List<EncodedMessage> browse(String queue, String selector) {
        List<EncodedMessage> messages = new ArrayList<>();
        for (long from = 0; from != Response.Page.END; ) {
            caller.tell(new Request.Browse(Caller.CALL, Address.queue(queue), selector, from));
            Response.Page page = caller.one(Response.Page.class);
            page.items().forEach(parcel -> messages.add(new EncodedMessage(parcel.message())));
            from = page.next();
        }
        return messages;
    }

    List<Integer> lettersOn(String queue) {
        return browse(queue).stream()
                .map(message -> Letter.numberOf(message.bytes()))
                .toList();
    }

    Map<String, String> engineRow() {
        return caller.administer(AdminCommand.display(Subject.ENGINE, "")).get(0);
    }
}
