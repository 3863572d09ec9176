package dev.detent.fuzz;

import static dev.detent.runtime.Sandbox.PLAIN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.detent.admin.Progress;
import dev.detent.runtime.Sandbox;
import dev.detent.runtime.backup.StoppedStore;
import dev.detent.store.Disk;
import dev.detent.store.SimulatedDisk;
import dev.detent.wire.Address;
import dev.detent.wire.BranchId;
import dev.detent.wire.Login;
import dev.detent.wire.Mark;
import dev.detent.wire.Source;
import dev.detent.wire.XaStep;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import dev.detent.wire.message.BodyKind;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;

/** What a real engine left on its disk: a checkpoint, several segments, and a queue whose messages are known. */
final class History {
    private static final Address KEPT = Address.queue("kept");
    private static final int LETTERS = 24;

    /** The messages of the queue, in order. */
    final List<ByteBuffer> kept = new ArrayList<>();

    final Folder killed;
    final Folder stopped;
    final Folder backup;

    History() throws IOException {
        Sandbox engine = Samples.furnishedEngine();
        Sandbox.Line client = engine.logIn(new UUID(1, 2));
        for (byte[] message : Samples.messages()) {
            client.ask(new Request.Piece(PLAIN, true, new byte[] {1}));
            client.ask(new Request.Send(1, true, PLAIN, message));
        }
        client.ask(new Request.OpenConsumer(1, PLAIN, 0, Source.of(Samples.QUEUE, null, false)));
        client.ask(new Request.Credit(0, 3, 9999));
        for (int i = 0; i < LETTERS; i++) {
            if (i == LETTERS - 2) {
                settleSome(client);
            }
            byte[] body = new byte[600];
            Arrays.fill(body, (byte) i);
            kept.add(ByteBuffer.wrap(Samples.message(BodyKind.BYTES, KEPT, 0, Map.of(), body)));
            client.ask(new Request.Send(1, true, PLAIN, kept.get(i).array()));
        }
        engine.kill();
        killed = withoutSpares(engine.disk());
        Target.require(
                killed.files().containsKey("checkpoint"),
                "It has a checkpoint",
                killed.files().keySet());
        engine.start().stop();
        stopped = withoutSpares(engine.disk());
        Disk copy = newDisk();
        try (StoppedStore store = examine(stopped)) {
            store.backUpInto(copy, Instant.EPOCH);
        }
        backup = Folder.of(copy);
    }

    /** Only later batches prove that those of a killed engine's last segment were synced, and damage can take them too. */
    int keptBeforeLastSegment() {
        String last = new String(killed.files().floorEntry("segment.").getValue(), ISO_8859_1);
        return (int) kept.stream()
                .takeWhile(message -> !last.contains(ISO_8859_1.decode(message.duplicate())))
                .count();
    }

    static Disk newDisk() {
        return new SimulatedDisk(new Random(1));
    }

    static StoppedStore examine(Folder folder) throws IOException {
        return new StoppedStore(folder.writeTo(newDisk()), finding -> {}, Progress.hidden());
    }

    /** Reads the queue as an administrator, whom a restored engine admits too. It is null if the engine stops. */
    static List<ByteBuffer> readKept(Sandbox engine) {
        Sandbox.Line client = engine.connect();
        var login = new Login("", engine.adminToken());
        client.ask(new Request.Hello(Frame.VERSION, 0, 0, null, login));
        List<ByteBuffer> messages = new ArrayList<>();
        for (long from = 0; from != Response.Page.END; ) {
            List<Response> heard = client.ask(new Request.Browse(1, KEPT, null, from));
            if (heard.isEmpty() || !(heard.get(0) instanceof Response.Page page)) {
                break;
            }
            page.items().forEach(parcel -> messages.add(ByteBuffer.wrap(parcel.message())));
            from = page.next();
        }
        return engine.failure() == null ? messages : null;
    }

    private static void settleSome(Sandbox.Line client) throws IOException {
        BranchId branch = new BranchId(1, "0a", "0b");
        client.ask(new Request.Acknowledge(new Mark(0, 1)));
        client.ask(new Request.Xa(1, XaStep.START, branch, PLAIN, 0, List.of()));
        client.ask(new Request.Send(1, true, PLAIN, Samples.messages().get(0)));
        client.ask(new Request.Xa(1, XaStep.END, branch, PLAIN, 0, List.of(new Mark(0, 2))));
        client.ask(new Request.Xa(1, XaStep.PREPARE, branch, PLAIN, 0, List.of()));
        client.ask(new Request.Rollback(1, PLAIN, List.of(new Mark(0, 3))));
    }

    private static Folder withoutSpares(Disk disk) throws IOException {
        Folder folder = Folder.of(disk);
        folder.files().keySet().removeIf(name -> name.startsWith("spare"));
        return folder;
    }
}
