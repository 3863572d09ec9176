package dev.detent.it.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.it.fixtures.Run;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import jakarta.jms.BytesMessage;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Session;
import jakarta.jms.StreamMessage;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ExportImportTest extends CommandFixture {
    @Test
    void keepsEveryKindOfMessageWithItsHeaders() throws Exception {
        byte[] large = new byte[3_000_000];
        new Random(1).nextBytes(large);
        BytesMessage bytes = session.createBytesMessage();
        bytes.writeBytes(large);
        bytes.setJMSCorrelationIDAsBytes(new byte[] {1, 2});
        MapMessage map = session.createMapMessage();
        map.setChar("grade", 'A');
        map.setStringProperty("JMSXGroupID", "g");
        map.setIntProperty("JMSXGroupSeq", 2);
        StreamMessage stream = session.createStreamMessage();
        stream.writeLong(Long.MAX_VALUE);
        Message text = session.createTextMessage("zwölf\n😀");
        text.setJMSReplyTo(session.createTopic("answers"));
        text.setJMSCorrelationID("c-1");
        text.setJMSType("order");
        for (Object value : List.of(true, (byte) 1, (short) 2, 3, 4L, 5.5f, 6.5, "seven")) {
            text.setObjectProperty("a" + value.getClass().getSimpleName(), value);
        }
        for (Message message : List.of(
                bytes,
                map,
                stream,
                session.createObjectMessage(new ArrayList<>(List.of(7))),
                session.createMessage())) {
            send("from", message);
        }
        session.createProducer(session.createQueue("from")).send(text, DeliveryMode.NON_PERSISTENT, 8, 3_600_000);

        assertThat(run("export -q from all.jsonl").exitsWith(0).out()).contains("Exported 6 messages");
        assertThat(run("import -q to all.jsonl").exitsWith(0).out()).contains("Imported 6 messages");

        assertThat(contentOf("to")).hasSize(6).isEqualTo(contentOf("from"));
        assertThat(browse("to").get(0).getJMSDestination()).isEqualTo(session.createQueue("to"));
        assertThat(Files.getPosixFilePermissions(folder.resolve("all.jsonl")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void carriesAnObjectThatItCouldNotDeserialise() throws Exception {
        send("from", session.createObjectMessage(new Unreadable()));

        run("export -q from object.jsonl").exitsWith(0);
        run("import -q to object.jsonl").exitsWith(0);

        assertThat(browse("to")).singleElement().isInstanceOf(ObjectMessage.class);
    }

    @Test
    void overwritesOnlyWhenAskedAndWhenTheNewFileIsWhole() throws Exception {
        Path file = Files.writeString(folder.resolve("kept"), "precious");
        fill(3);

        assertThat(run("export -q from kept").exitsWith(1).err()).contains("--overwrite");
        run("export -q from kept --overwrite -s", "n >").exitsWith(2);
        assertThat(file).hasContent("precious");
        assertThat(folder).isDirectoryNotContaining("glob:**/.detent-export*");

        run("export -q from kept --overwrite -s", "n > 0").exitsWith(0);
        run("import -q from kept").exitsWith(0);
        assertThat(textsOn("from")).containsExactly("0", "1", "2", "1", "2");
    }

    @Test
    void saysWhatItCouldNotSee() throws Exception {
        send("from", session.createTextMessage("held"));
        Session holder = connection.createSession(Session.CLIENT_ACKNOWLEDGE);
        assertThat(holder.createConsumer(holder.createQueue("from"), "n IS NULL")
                        .receive(60_000))
                .isNotNull();
        fill(2);
        MessageProducer later = session.createProducer(session.createQueue("from"));
        later.setDeliveryDelay(3_600_000);
        later.send(session.createMessage());

        Run export = run("export -q from part.jsonl").exitsWith(5);

        assertThat(export.out()).contains("Exported 2 messages");
        assertThat(export.err()).contains("2 of the queue's 4 could not be seen", "1 is held", "1 is delayed");
        assertThat(run("export -q from some.jsonl -s n=1").exitsWith(5).err()).contains("1 is held", "1 is delayed");
    }

    @Test
    void servesNoDelayTwiceAndDropsLifetimesIfAsked() throws Exception {
        fill(1);
        run("export -q from one.jsonl").exitsWith(0);
        Path file = folder.resolve("one.jsonl");
        Files.writeString(
                file,
                Files.readString(file).replaceAll("\"checksum\":\"\\w+\"", "\"delay\":3600000,\"timeToLive\":7200000"));

        run("import -q to one.jsonl --no-expiry").exitsWith(0);

        assertThat(browse("to").get(0).getJMSExpiration()).isZero();
    }

    @Test
    void importsNothingOfADamagedFile() throws Exception {
        fill(5);
        run("export -q from five.jsonl").exitsWith(0);
        Path file = folder.resolve("five.jsonl");
        Files.writeString(file, Files.readString(file).replace("\"text\":\"4\"", "\"text\":\"9\""));

        assertThat(run("import -q to five.jsonl --batch 1").exitsWith(1).err())
                .contains("five.jsonl, line 6", "checksum", "Nothing was imported");
        assertThat(browse("to")).isEmpty();
    }

    @Test
    void goesOnExactlyWhereARefusalOrASignalStoppedIt() throws Exception {
        List<String> texts = fill(5000);
        run("export -q from many.jsonl").exitsWith(0);
        administer(Verb.DEFINE, Subject.QUEUE, "to", Map.of("MAXDEPTH", "5"));

        assertThat(run("import -q to many.jsonl --batch 2").exitsWith(1).err())
                .contains("MAXDEPTH", "The first 4 of 5000 messages are imported", "--skip 4.");
        administer(Verb.ALTER, Subject.QUEUE, "to", Map.of("MAXDEPTH", "NOLIMIT"));

        Run slow = run("import -q to many.jsonl --batch 1 --skip 4");
        await().atMost(Run.PATIENCE)
                .pollInterval(Duration.ofMillis(1))
                .until(() -> session.createBrowser(session.createQueue("to"), "n = 4")
                        .getEnumeration()
                        .hasMoreElements());
        String advice = slow.terminate().exitsWith(1).err();
        int arrived = browse("to").size();
        assertThat(advice).contains("interrupted", "--skip " + arrived + ".");

        run("import -q to many.jsonl --skip " + arrived).exitsWith(0);
        assertThat(textsOn("to")).isEqualTo(texts);
    }

    @Test
    void holdsNoRoomInALimitedQueueWithMessagesThatConsumersCannotTake() throws Exception {
        List<String> texts = fill(8);
        run("export -q from eight.jsonl").exitsWith(0);
        administer(Verb.DEFINE, Subject.QUEUE, "to", Map.of("MAXDEPTH", "5"));

        assertThat(run("import -q to eight.jsonl").exitsWith(1).err())
                .contains("MAXDEPTH", "The first 5 of 8 messages are imported", "--skip 5.");
        assertThat(textsOn("to")).isEqualTo(texts.subList(0, 5));
    }

    private List<String> fill(int count) throws JMSException {
        try (Session bulk = connection.createSession(Session.SESSION_TRANSACTED)) {
            MessageProducer producer = bulk.createProducer(bulk.createQueue("from"));
            for (int n = 0; n < count; n++) {
                Message message = bulk.createTextMessage(String.valueOf(n));
                message.setIntProperty("n", n);
                producer.send(message);
            }
            bulk.commit();
        }
        return IntStream.range(0, count).mapToObj(String::valueOf).toList();
    }

    private List<List<Object>> contentOf(String queue) throws JMSException {
        List<List<Object>> contents = new ArrayList<>();
        for (Message message : browse(queue)) {
            List<Object> content = new ArrayList<>(Arrays.asList(
                    message.getClass(),
                    message.getJMSMessageID(),
                    message.getJMSTimestamp(),
                    message.getJMSExpiration(),
                    message.getJMSPriority(),
                    message.getJMSDeliveryMode(),
                    message.getJMSCorrelationID(),
                    message.getJMSReplyTo(),
                    message.getJMSType(),
                    bodyOf(message)));
            for (Enumeration<?> names = message.getPropertyNames(); names.hasMoreElements(); ) {
                String name = (String) names.nextElement();
                content.add(Map.entry(name, message.getObjectProperty(name)));
            }
            contents.add(content);
        }
        return contents;
    }

    private static Object bodyOf(Message message) throws JMSException {
        Object body = message instanceof StreamMessage stream ? stream.readObject() : message.getBody(Object.class);
        return body instanceof byte[] bytes ? Arrays.hashCode(bytes) : body;
    }

    private static final class Unreadable implements Serializable {
        private static final long serialVersionUID = 1L;

        private void readObject(ObjectInputStream in) throws IOException {
            throw new IOException("Deserialised from " + in);
        }
    }
}
