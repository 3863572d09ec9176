package dev.detent.runtime;

import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import java.io.IOException;
import java.util.Map;
import java.util.UUID;

/** The ground for scripted tests: a simulated machine, and one client of its engine. */
abstract class MachineFixture {
    static final Address QUEUE = Address.queue("orders");
    static final Address TOPIC = Address.topic("news");
    static final Address DEAD_LETTERS = Address.queue("SYSTEM.DEAD.LETTER.QUEUE");
    static final UUID IDENTITY = new UUID(1, 2);
    static final int SEGMENT_BYTES = 64 * 1024;
    static final long HEAP_BYTES = 64 << 20;

    Machine machine;
    Caller caller;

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

    /** A blocking, persistent send. */
    Request.Send send(Address to, int bodyBytes) {
        return new Request.Send(Caller.CALL, true, Caller.PLAIN, letter(to, 0, bodyBytes));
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

    Map<String, String> queueRow() {
        return caller.administer(onQueue(Verb.DISPLAY, Map.of())).get(0);
    }

    Map<String, String> engineRow() {
        return caller.administer(AdminCommand.display(Subject.ENGINE, "")).get(0);
    }
}
