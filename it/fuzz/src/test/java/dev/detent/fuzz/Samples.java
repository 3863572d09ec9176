package dev.detent.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.admin.mqsc.Session;
import dev.detent.admin.mqsc.syntax.ScriptLines;
import dev.detent.runtime.Sandbox;
import dev.detent.wire.Address;
import dev.detent.wire.Encoder;
import dev.detent.wire.Id;
import dev.detent.wire.admin.Administrator;
import dev.detent.wire.message.BodyKind;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.message.Header;
import dev.detent.wire.message.Values;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The messages and objects that several targets start from. */
final class Samples {
    static final Address QUEUE = Address.queue("Q");
    static final Address TOPIC = Address.topic("t");
    static final Address DEAD_LETTERS = Address.queue("SYSTEM.DEAD.LETTER.QUEUE");
    static final Address REMOTE = QUEUE.at("B");

    /** One object for each way that a message can take. */
    static final String OBJECTS = """
            ALTER QMGR PERFMEV(ENABLED)
            SET AUTHREC PROFILE(Q) OBJTYPE(QUEUE) GROUP('g') AUTHADD(PUT)
            DEFINE PROCESS(P) APPLICID('p')
            DEFINE QLOCAL(E)
            DEFINE QLOCAL(Q) BOTHRESH(1) EXPQNAME(E) MAXDEPTH(20) QDPHIEV(ENABLED) TRIGGER INITQ(E) PROCESS(P)
            DEFINE QALIAS(A) TARGET(Q) CAPEXPRY(50)
            DEFINE QLOCAL(B) USAGE(XMITQ)
            DEFINE QREMOTE(R) RNAME(Q) RQMNAME(B)
            DEFINE CHANNEL(C) CHLTYPE(RCVR) MRRTY(1)
            DEFINE TOPIC(T) TOPICSTR('t') RETAGE(60)
            DEFINE SUB(S) TOPICSTR('t') DEST(Q) SELECTOR('i = 5 OR s LIKE ''%x_''')
            """;

    private static final List<Object> VALUES =
            Arrays.asList("text", 5, 6L, true, 1.5, 2.5f, (short) 7, (byte) 8, null, 'c', new byte[] {1, 2});

    private static Folder furnished;

    private Samples() {}

    /** It starts from the same files each time, which is far quicker than running the script. */
    static Sandbox furnishedEngine() throws IOException {
        if (furnished == null) {
            Sandbox first = new Sandbox().start();
            StringBuilder output = new StringBuilder();
            Target.require(run(OBJECTS.getBytes(UTF_8), first, output), "The objects are defined", output);
            first.stop();
            furnished = Folder.of(first.disk());
        }
        Sandbox engine = new Sandbox();
        furnished.writeTo(engine.disk());
        return engine.start();
    }

    static boolean run(byte[] script, Administrator engine, StringBuilder output) throws IOException {
        return new Session(engine, output::append, true).run(ScriptLines.of(new ByteArrayInputStream(script), UTF_8));
    }

    /** Each kind of body, and each header field and property that the engine acts on. */
    static List<byte[]> messages() throws IOException {
        Encoder map = new Encoder(64);
        Encoder stream = new Encoder(64);
        for (int i = 0; i < VALUES.size(); i++) {
            Values.write(VALUES.get(i), map.text("m" + i));
            Values.write(VALUES.get(i), stream);
        }
        ByteArrayOutputStream object = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(object)) {
            out.writeObject(new ArrayList<>(List.of("a", new int[] {1}, new HashSet<>(List.of(2)))));
        }
        Map<String, Object> group = Map.of("JMSXGroupID", "g", "JMSXGroupSeq", -1, "JMSXUserID", "ada");
        Map<String, Object> report = Map.of("JMS_IBM_Report_Expiration", 0xE00000, "JMS_IBM_Report_Pass_Correl_ID", 64);
        Map<String, Object> dead =
                Map.of("JMS_Detent_DeadLetterOrigin", "queue Q", "JMS_Detent_DeadLetterDeliveries", 3);
        return List.of(
                message(BodyKind.NONE, QUEUE, 0, Map.of(), new byte[0]),
                message(BodyKind.TEXT, TOPIC, 0, properties(), "\1größe".getBytes(UTF_8)),
                message(BodyKind.BYTES, Address.queue("A"), 0, new TreeMap<>(group), new byte[] {0, 1, 'a', 4}),
                message(BodyKind.MAP, QUEUE, 3000, new TreeMap<>(report), map.toBytes()),
                message(BodyKind.STREAM, REMOTE, 0, Map.of(), stream.toBytes()),
                message(BodyKind.OBJECT, DEAD_LETTERS, 0, new TreeMap<>(dead), object.toByteArray()));
    }

    static Map<String, Object> properties() {
        Map<String, Object> properties = new LinkedHashMap<>();
        String names = "silbdfhyn";
        for (int i = 0; i < names.length(); i++) {
            properties.put(names.substring(i, i + 1), VALUES.get(i));
        }
        return properties;
    }

    static byte[] message(BodyKind kind, Address to, long lifetime, Map<String, Object> properties, byte[] body) {
        Header header = new Header(kind, true, 4, new Id(1, 2, 3), 1000, lifetime, 0, to, Address.queue("E"), "c", "k");
        return EncodedMessage.of(header, properties, body).bytes();
    }

    static List<byte[]> utf8(Collection<String> texts) {
        return texts.stream().map(text -> text.getBytes(UTF_8)).toList();
    }

    /** Each word of these texts, once. */
    static List<byte[]> wordsOf(Collection<String> texts) {
        return utf8(texts.stream()
                .flatMap(text -> Arrays.stream(text.split("\\s+")))
                .distinct()
                .map(word -> word + " ")
                .toList());
    }
}
