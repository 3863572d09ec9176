package dev.detent.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.admin.Progress;
import dev.detent.admin.mqsc.Mqsc;
import dev.detent.admin.mqsc.Outcome;
import dev.detent.admin.mqsc.Reply;
import dev.detent.runtime.backup.StoppedStore;
import dev.detent.runtime.connection.StandbyAcceptor;
import dev.detent.store.SimulatedDisk;
import dev.detent.store.shared.Member;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.Parcel;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** An engine or a failover group on a {@link Bus}, with one client. */
public final class Site extends MachineFixture {
    public final String name;

    /** Whether the member that is to be active is still a standby. */
    boolean electing;

    private final Bus bus;
    private final Map<String, String> settings;

    /** The settings may give the engine another name than its host has. */
    Site(Bus bus, String name, Map<String, String> settings) {
        this(bus, name, settings, SEGMENT_BYTES);
    }

    Site(Bus bus, String name, Map<String, String> settings, int segmentBytes) {
        this.bus = bus;
        this.name = name;
        this.settings = new HashMap<>(settings);
        this.settings.putIfAbsent("name", name);
        machine = new Machine(bus.random.nextLong(), segmentBytes, HEAP_BYTES, this.settings);
        machine.wallOffset += Machine.anyStep(bus.random);
        bus.plugIn(this);
    }

    /** For a {@code CONNAME}. It names two members of a group, which know the third. */
    public String hosts() {
        return machine.isInGroup() ? name + "-0," + name + "-1" : name;
    }

    public PeerListener accept(String host, Peer peer) {
        if (!machine.isInGroup()) {
            return machine.owner().accept(peer);
        }
        machine.members.clear();
        for (int i = 0; i < Machine.MEMBERS; i++) {
            boolean active = i == machine.member() && !electing;
            machine.members.add(
                    new Member("member " + i, name + "-" + i, active ? Member.Role.ACTIVE : Member.Role.STANDBY, 0, 1));
        }
        return host.equals(name + "-" + machine.member()) && !electing
                ? machine.owner().accept(peer)
                : new StandbyAcceptor(Settings.of(settings, "the test"), machine.host())
                        .admit(peer, "It is a standby", "");
    }

    /** Starts the engine that has ended: in a group, on the next member. */
    void takeOver() throws IOException {
        machine.startAs(machine.isInGroup() ? (machine.member() + 1) % Machine.MEMBERS : 0, 0);
        caller = Caller.of(machine);
    }

    /** Returns a backup, for which it stops the engine for a moment. */
    SimulatedDisk backUp() throws IOException {
        SimulatedDisk backup = BackupFixture.newDisk();
        machine.stop();
        try (StoppedStore store = new StoppedStore(machine.disk, finding -> {}, Progress.hidden())) {
            store.backUpInto(backup, BackupFixture.NOW);
        }
        startAgain();
        return backup;
    }

    /** Returns the site that takes this one's place, released. */
    Site restore(SimulatedDisk backup) throws IOException {
        machine.kill();
        Site restored = new Site(bus, name, settings);
        try (StoppedStore store = new StoppedStore(backup, finding -> {}, Progress.hidden())) {
            store.restoreInto(restored.machine.disk, SEGMENT_BYTES);
        }
        BackupFixture.startAndRelease(restored.machine);
        restored.caller = Caller.of(restored.machine);
        return restored;
    }

    /** Returns the site that runs on a copy of this one's files, with other settings. */
    Site copy(Map<String, String> otherSettings) throws IOException {
        machine.stop();
        Site copy = new Site(bus, name, otherSettings);
        for (String file : machine.disk.list()) {
            try (var from = machine.disk.open(file);
                    var to = copy.machine.disk.create(file)) {
                ByteBuffer bytes = ByteBuffer.allocate((int) from.size());
                from.read(0, bytes);
                to.write(0, bytes.rewind());
            }
        }
        return copy;
    }

    /** Runs commands, a line each, which must succeed. Returns the last one's output. */
    public String mqsc(String script) {
        String text = "";
        for (String command : script.lines().toList()) {
            Reply reply = reply(command);
            assertThat(reply.outcome()).as("%s gave %s", command, reply.text()).isEqualTo(Outcome.DONE);
            text = reply.text();
        }
        return text;
    }

    void refuses(String command, String words) {
        Reply reply = reply(command);
        assertThat(reply.outcome()).as(reply.text()).isEqualTo(Outcome.FAILED);
        assertThat(reply.text()).contains(words);
    }

    Map<String, String> status(String channel) {
        return row(Subject.CHANNEL_STATUS, channel);
    }

    void send(Note note) {
        caller.succeeds(sendOf(note));
    }

    /** Sends the notes with these numbers, in one transaction. */
    void commit(int from, int to, IntFunction<Note> notes) {
        for (int i = from; i < to; i++) {
            caller.tell(
                    new Request.Send(0, false, Caller.TRANSACTED, notes.apply(i).bytes()));
        }
        caller.succeeds(new Request.Commit(Caller.CALL, Caller.TRANSACTED, List.of()));
    }

    /** Writes a letter's frames, and serves nothing. */
    public static void write(Letter letter, long call, int session, Wire wire) {
        for (int piece = 1; piece <= letter.pieces(); piece++) {
            wire.write(new Request.Piece(session, letter.persistent(), letter.part(piece)));
        }
        wire.write(new Request.Send(call, call != 0, session, letter.bytes()));
        wire.carryToEngine(Integer.MAX_VALUE);
    }

    public List<Parcel> parcelsOn(String queue) {
        List<Parcel> parcels = new ArrayList<>();
        for (long from = 0; from != Response.Page.END; ) {
            caller.tell(new Request.Browse(Caller.CALL, Address.queue(queue), null, from));
            Response.Page page = caller.one(Response.Page.class);
            parcels.addAll(page.items());
            from = page.next();
        }
        return parcels;
    }

    /** Checks that a message on a queue here is all that its letter was. */
    public void checkIntact(String queue, Parcel parcel, Letter letter) {
        EncodedMessage message = new EncodedMessage(parcel.message());
        EncodedMessage sent = new EncodedMessage(letter.bytes());
        assertThat(message.header())
                .isEqualTo(sent.header().addressedTo(letter.to().at("")));
        assertThat(message.properties()).isEqualTo(sent.properties());
        assertThat(Arrays.copyOfRange(parcel.message(), message.bodyOffset(), parcel.message().length))
                .isEqualTo(letter.part(0));
        assertThat(parcel.moreBytes()).isEqualTo(letter.pieces() * letter.bodyBytes());
        for (int i = 0; i < letter.pieces(); i++) {
            caller.tell(new Request.Fetch(Caller.CALL, 0, Address.queue(queue), parcel.key(), i));
            assertThat(caller.one(Response.Piece.class).bytes()).isEqualTo(letter.part(i + 1));
        }
    }

    private Reply reply(String command) {
        try {
            return Mqsc.run(caller::administerAll, command);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
