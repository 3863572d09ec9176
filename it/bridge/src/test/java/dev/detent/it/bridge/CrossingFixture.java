package dev.detent.it.bridge;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.it.bridge.Site.Side;
import jakarta.jms.BytesMessage;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageEOFException;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Queue;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What must hold with any provider. On each side, what is sent to "out" arrives on the other's "in". */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class CrossingFixture {
    private static final String REFUSED = "DETENT.BRIDGE.REFUSED";
    private static final String ROUTES = """
            [route PROVIDER.out]
            from = provider queue out
            to = detent queue in
            [route DETENT.out]
            from = detent queue out
            to = provider queue in
            [route first]
            from = provider queue first
            to = detent topic second
            [route second]
            from = detent topic second
            to = provider queue third
            [route third]
            from = provider queue third
            to = detent queue last
            [route narrow]
            from = provider queue narrow
            to = detent queue narrow
            [route tiny]
            from = provider queue tiny
            to = detent queue tiny
            [route picky]
            from = detent queue picky
            to = provider queue picked
            selector = colour = 'red'
            [route PROVIDER.both]
            from = provider queue both
            to = detent queue both
            map-ids = all
            [route DETENT.both]
            from = detent queue both
            to = provider queue both
            [route PROVIDER.news]
            from = provider topic news
            to = detent topic news
            [route DETENT.news]
            from = detent topic news
            to = provider topic news
            """;

    /** Leaves a file in the working folder of a process that deserialises it. */
    static final class Stranger implements Serializable {
        private static final long serialVersionUID = 1L;

        private void readObject(ObjectInputStream in) throws java.io.IOException {
            Files.writeString(Path.of("deserialised"), "");
        }
    }

    private final Peer peer;
    private final Map<Side, Client> clients = new EnumMap<>(Side.class);
    Site site;

    CrossingFixture(Peer peer) {
        this.peer = peer;
    }

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        Path script = Files.writeString(folder.resolve("start.mqsc"), """
                DEFINE QLOCAL('narrow') MAXDEPTH(10) MAXMSGL(2000)
                DEFINE QLOCAL('tiny') MAXMSGL(2000)
                """);
        site = new Site(folder, peer, script);
        site.writeRoutes(ROUTES);
        site.startBridge("run");
        for (Side side : Side.values()) {
            clients.put(side, site.client(side));
        }
        site.eventually()
                .ignoreExceptions()
                .untilAsserted(
                        () -> assertThat(site.status()).as(site.bridge.err()).doesNotContain("connecting", "retrying"));
    }

    @AfterAll
    void stop() throws JMSException {
        try {
            for (Client client : clients.values()) {
                client.close();
            }
        } finally {
            site.close();
        }
    }

    @ParameterizedTest
    @EnumSource
    void keepsEveryKindOfBodyInOrder(Side from) throws Exception {
        Client sender = clients.get(from);
        byte[] large = new byte[1_500_000];
        new Random(1).nextBytes(large);
        BytesMessage bytes = sender.session.createBytesMessage();
        bytes.writeBytes(large);
        BytesMessage empty = sender.session.createBytesMessage();
        empty.writeBytes(new byte[0]);
        MapMessage map = sender.session.createMapMessage();
        map.setLong("amount", 250);
        map.setBytes("seal", new byte[] {1, 2});
        StreamMessage stream = sender.session.createStreamMessage();
        stream.writeString("bolt");
        stream.writeChar('é');
        ArrayList<BigDecimal> prices = new ArrayList<>(List.of(BigDecimal.TEN));
        sender.send("out", sender.text("größe €"), bytes, map, stream, sender.session.createObjectMessage(prices));
        sender.send("out", sender.text(null), empty, sender.session.createMessage());

        Client receiver = clients.get(from.other());
        List<Message> got = receiver.receive(receiver.queue("in"), 8);

        assertThat(((TextMessage) got.get(0)).getText()).isEqualTo("größe €");
        byte[] body = new byte[(int) ((BytesMessage) got.get(1)).getBodyLength()];
        ((BytesMessage) got.get(1)).readBytes(body);
        assertThat(body).isEqualTo(large);
        assertThat(((MapMessage) got.get(2)).getObject("amount")).isEqualTo(250L);
        assertThat(((MapMessage) got.get(2)).getBytes("seal")).containsExactly(1, 2);
        StreamMessage fields = (StreamMessage) got.get(3);
        assertThat(List.of(fields.readObject(), fields.readObject())).containsExactly("bolt", 'é');
        assertThatThrownBy(fields::readObject).isInstanceOf(MessageEOFException.class);
        assertThat(((ObjectMessage) got.get(4)).getObject()).isEqualTo(prices);
        assertThat(((TextMessage) got.get(5)).getText()).isNull();
        assertThat(((BytesMessage) got.get(6)).getBodyLength()).isZero();
        assertThat(got.get(7)).isNotInstanceOfAny(TextMessage.class, BytesMessage.class);
    }

    @ParameterizedTest
    @EnumSource
    void keepsHeadersPropertiesAndTheRemainingLifetime(Side from) throws Exception {
        Client sender = clients.get(from);
        Map<String, Object> properties = Map.ofEntries(
                entry("flag", true),
                entry("tiny", (byte) 1),
                entry("small", (short) 2),
                entry("whole", 3),
                entry("big", 4L),
                entry("single", 5f),
                entry("twice", 6d),
                entry("word", "seven"),
                entry("traceparent", "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01"),
                entry("tracestate", "one=00f067aa0ba902b7"),
                entry("baggage", "region=eu"),
                entry("JMSXGroupID", "order 17"),
                entry("JMSXGroupSeq", 2));
        Message sent = sender.text("headers");
        for (var property : properties.entrySet()) {
            sent.setObjectProperty(property.getKey(), property.getValue());
        }
        sent.setJMSType("order");
        sent.setJMSCorrelationID("its own");
        sender.producer.send(sender.queue("out"), sent, DeliveryMode.NON_PERSISTENT, 7, 3_600_000);

        Message got = clients.get(from.other()).receive("in");

        for (var property : properties.entrySet()) {
            assertThat(got.getObjectProperty(property.getKey()))
                    .as(property.getKey())
                    .isEqualTo(property.getValue());
        }
        assertThat(List.of(got.getJMSType(), got.getJMSCorrelationID())).containsExactly("order", "its own");
        assertThat(got.getJMSDeliveryMode()).isEqualTo(DeliveryMode.NON_PERSISTENT);
        assertThat(got.getJMSPriority()).isEqualTo(7);
        assertThat(got.getJMSExpiration() - got.getJMSTimestamp()).isBetween(3_500_000L, 3_600_001L);
        assertThat(got.getStringProperty("DetentBridgeMessageID")).isEqualTo(sent.getJMSMessageID());
        assertThat(got.getLongProperty("DetentBridgeTimestamp")).isEqualTo(sent.getJMSTimestamp());
    }

    @ParameterizedTest
    @CsvSource({"DETENT, true", "DETENT, false", "PROVIDER, true", "PROVIDER, false"})
    void aReplyFindsItsRequester(Side from, boolean temporary) throws Exception {
        Client requester = clients.get(from);
        Destination replies = temporary ? requester.session.createTemporaryQueue() : requester.queue("answers");
        Message byId = request(from, replies, null);
        request(from, replies, "call " + from + temporary);

        respond(from.other(), 2);

        List<Message> got = requester.receive(replies, 2);
        assertThat(got.get(0).getJMSCorrelationID()).isEqualTo(byId.getJMSMessageID());
        assertThat(got.get(1).getJMSCorrelationID()).isEqualTo("call " + from + temporary);
    }

    @ParameterizedTest
    @EnumSource
    void twoRequestersMayUseOneCorrelationId(Side from) throws Exception {
        Client requester = clients.get(from);
        List<Destination> queues =
                List.of(requester.session.createTemporaryQueue(), requester.session.createTemporaryQueue());
        for (Destination queue : queues) {
            request(from, queue, "1");
        }

        respond(from.other(), 2);

        for (Destination queue : queues) {
            Message reply = requester.receive(queue, 1).get(0);
            assertThat(reply.getJMSCorrelationID()).isEqualTo("1");
            assertThat(((TextMessage) reply).getText()).isEqualTo("for " + queue);
        }
    }

    @ParameterizedTest
    @CsvSource({"in, out", "picked, DETENT.BRIDGE.REPLY."})
    void aReplyTakesARouteOnlyIfThatHasNoSelector(String awaitedOn, String sentTo) throws Exception {
        Client requester = clients.get(Side.PROVIDER);
        Message request = request(Side.PROVIDER, requester.queue(awaitedOn), null);
        Message arrived = clients.get(Side.DETENT).receive("in");

        reply(Side.DETENT, arrived);

        assertThat(((Queue) arrived.getJMSReplyTo()).getQueueName()).startsWith(sentTo);
        assertThat(requester.receive(awaitedOn).getJMSCorrelationID()).isEqualTo(request.getJMSMessageID());
    }

    @ParameterizedTest
    @EnumSource
    void aReplyFindsATemporaryTopic(Side from) throws Exception {
        Client requester = clients.get(from);
        Destination topic = requester.session.createTemporaryTopic();
        try (MessageConsumer subscriber = requester.session.createConsumer(topic)) {
            Message request = request(from, topic, null);

            respond(from.other(), 1);

            assertThat(Client.next(subscriber).getJMSCorrelationID()).isEqualTo(request.getJMSMessageID());
        }
    }

    @Test
    void repliesAndPublicationsSurviveAKillOfTheBridge() throws Exception {
        Map<Side, Message> requests = new EnumMap<>(Side.class);
        Map<Side, Message> arrived = new EnumMap<>(Side.class);
        for (Side side : Side.values()) {
            requests.put(side, request(side, clients.get(side).session.createTemporaryQueue(), null));
            arrived.put(side.other(), clients.get(side.other()).receive("in"));
        }
        Client detent = clients.get(Side.DETENT);
        Client provider = clients.get(Side.PROVIDER);
        try (MessageConsumer subscriber = detent.session.createConsumer(detent.session.createTopic("news"))) {
            site.bridge.kill();
            provider.producer.send(provider.session.createTopic("news"), provider.text("meanwhile"));
            for (Side side : Side.values()) {
                reply(side, arrived.get(side));
            }
            site.startBridge("run");

            for (Side side : Side.values()) {
                Message request = requests.get(side);
                assertThat(clients.get(side)
                                .receive(request.getJMSReplyTo(), 1)
                                .get(0)
                                .getJMSCorrelationID())
                        .isEqualTo(request.getJMSMessageID());
            }
            assertThat(((TextMessage) Client.next(subscriber)).getText()).isEqualTo("meanwhile");
        }
    }

    @Test
    void oppositeRoutesOnOneQueueCarryARequestAndItsReplyAndDoNotLoop() throws Exception {
        Client provider = clients.get(Side.PROVIDER);
        Client detent = clients.get(Side.DETENT);
        Message request = provider.text("there");
        provider.send("both", request);
        site.eventually().untilAsserted(() -> assertThat(detent.browse("both")).containsExactly("there"));
        Message arrived = (Message) detent.session
                .createBrowser(detent.queue("both"))
                .getEnumeration()
                .nextElement();
        Message reply = detent.text("back");
        reply.setJMSCorrelationID(arrived.getJMSMessageID());

        detent.send("both", reply);

        assertThat(provider.receive("both").getJMSCorrelationID()).isEqualTo(request.getJMSMessageID());
        assertThat(detent.browse("both")).containsExactly("there");
        awaitCounts("DETENT.both", 1, 1, 0, 0);
    }

    @ParameterizedTest
    @EnumSource
    void oppositeRoutesOnOneTopicDoNotLoop(Side from) throws Exception {
        Client publisher = clients.get(from);
        Client far = clients.get(from.other());
        try (MessageConsumer here = publisher.session.createConsumer(publisher.session.createTopic("news"));
                MessageConsumer there = far.session.createConsumer(far.session.createTopic("news"))) {
            publisher.producer.send(publisher.session.createTopic("news"), publisher.text("first"));
            Message first = Client.next(there);
            // An echo of the first would be ahead of this one.
            far.producer.send(far.session.createTopic("news"), far.text("second"));

            assertThat(Client.texts(List.of(first, Client.next(here), Client.next(here))))
                    .containsExactly("first", "first", "second");
        }
    }

    @ParameterizedTest
    @EnumSource
    void setsAsideAnObjectOutsideTheAllowListWithoutReadingIt(Side from) throws Exception {
        Client sender = clients.get(from);
        // The class must be one that the bridge could load, or it would be safe for the wrong reason.
        Serializable object = peer == Peer.ARTEMIS ? new Stranger() : new java.io.File("a");
        Message sent = sender.session.createObjectMessage(object);
        sent.setIntProperty("whole", 3);
        sent.setStringProperty("JMSXGroupID", "order 17");
        sent.setJMSCorrelationID("its own");
        sender.send("out", sent, sender.text("next"));

        assertThat(((TextMessage) clients.get(from.other()).receive("in")).getText())
                .isEqualTo("next");
        String reason = object.getClass().getName() + " is not allowed";
        Message refused = sender.receive(REFUSED);
        assertThat(site.bridge.err()).contains(reason);
        assertThat(site.folder.resolve("deserialised")).doesNotExist();
        assertThat(((ObjectMessage) refused).getJMSCorrelationID()).isEqualTo("its own");
        assertThat(refused.getObjectProperty("whole")).isEqualTo(3);
        assertThat(refused.getStringProperty("JMSXGroupID")).isEqualTo("order 17");
        assertThat(refused.getStringProperty("DetentBridgeRefusedRoute")).isEqualTo(from + ".out");
        assertThat(refused.getStringProperty("DetentBridgeRefusedFrom")).isEqualTo("queue out");
        assertThat(refused.getStringProperty("DetentBridgeRefusedID")).isEqualTo(sent.getJMSMessageID());
        assertThat(refused.getStringProperty("DetentBridgeRefusedReason")).contains(reason);
    }

    @Test
    void aRequestThatIsTriedAgainIsAnsweredUnderItsFirstId() throws Exception {
        Client provider = clients.get(Side.PROVIDER);
        Message request = provider.text("x".repeat(3000));
        request.setJMSReplyTo(provider.session.createTemporaryQueue());
        provider.send("tiny", request);

        provider.send("out", provider.receive(REFUSED));
        Message arrived = clients.get(Side.DETENT).receive("in");
        reply(Side.DETENT, arrived);

        assertThat(arrived.propertyExists("DetentBridgeRefusedReason")).isFalse();
        assertThat(provider.receive(request.getJMSReplyTo(), 1).get(0).getJMSCorrelationID())
                .isEqualTo(request.getJMSMessageID());
    }

    @Test
    void waitsForAFullQueueAndSetsAsideOnlyWhatIsTooLarge() throws Exception {
        Client provider = clients.get(Side.PROVIDER);
        Client detent = clients.get(Side.DETENT);
        String huge = "x".repeat(300_000);
        provider.fill("narrow", 15);
        provider.send("narrow", provider.text(huge), provider.text("15"));
        site.eventually().untilAsserted(() -> assertThat(site.bridge.err()).contains("Route narrow is blocked"));

        assertThat(Client.texts(detent.receive(detent.queue("narrow"), 16)))
                .isEqualTo(IntStream.range(0, 16).mapToObj(String::valueOf).toList());
        assertThat(((TextMessage) provider.receive(REFUSED)).getText()).isEqualTo(huge);
        awaitCounts("narrow", 17, 16, 1, 0);
    }

    @ParameterizedTest
    @EnumSource
    void setsAsideRepliesThatNobodyWaitsFor(Side from) throws Exception {
        Client responder = clients.get(from.other());
        var gone = clients.get(from).session.createTemporaryQueue();
        request(from, gone, null);
        Message arrived = responder.receive("in");
        gone.delete();

        reply(from.other(), arrived);
        responder.producer.send(arrived.getJMSReplyTo(), responder.text("uncorrelated"));

        assertThat(Client.texts(responder.receive(responder.queue(REFUSED), 2)))
                .containsExactly("for " + gone, "uncorrelated");
    }

    @Test
    void aChainOfRoutesIsNoLoop() throws Exception {
        Client provider = clients.get(Side.PROVIDER);
        provider.send("first", provider.text("onward"));

        assertThat(((TextMessage) clients.get(Side.DETENT).receive("last")).getText())
                .isEqualTo("onward");
    }

    @ParameterizedTest
    @EnumSource
    void aCorrelationIdOfBytesComesBackAsItWent(Side from) throws Exception {
        Client requester = clients.get(from);
        Message request = requester.text("bytes");
        request.setJMSReplyTo(requester.session.createTemporaryQueue());
        request.setJMSCorrelationIDAsBytes(new byte[] {1, 2, 3});
        requester.send("out", request);

        respond(from.other(), 1);

        assertThat(requester.receive(request.getJMSReplyTo(), 1).get(0).getJMSCorrelationIDAsBytes())
                .containsExactly(1, 2, 3);
    }

    private void awaitCounts(String route, int... counts) {
        String[] cells = IntStream.of(counts).mapToObj(String::valueOf).toArray(String[]::new);
        site.eventually()
                .untilAsserted(() -> assertThat(Site.row(site.status(), route)).startsWith(cells));
    }

    private Message request(Side from, Destination replyTo, String correlation) throws JMSException {
        Message request = clients.get(from).text("for " + replyTo);
        request.setJMSReplyTo(replyTo);
        request.setJMSCorrelationID(correlation);
        clients.get(from).send("out", request);
        return request;
    }

    private void respond(Side side, int count) throws JMSException {
        for (Message request : clients.get(side).receive(clients.get(side).queue("in"), count)) {
            reply(side, request);
        }
    }

    private void reply(Side side, Message request) throws JMSException {
        Message reply = clients.get(side).text(((TextMessage) request).getText());
        String correlation = request.getJMSCorrelationID();
        reply.setJMSCorrelationID(correlation == null ? request.getJMSMessageID() : correlation);
        clients.get(side).producer.send(request.getJMSReplyTo(), reply);
    }
}
