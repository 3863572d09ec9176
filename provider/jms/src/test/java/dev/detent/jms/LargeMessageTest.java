package dev.detent.jms;

import static dev.detent.jms.ScriptedPeer.QUEUE;
import static dev.detent.wire.Bounds.PIECE_BYTES;
import static jakarta.jms.DeliveryMode.PERSISTENT;
import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.wire.Parcel;
import dev.detent.wire.Refusal;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.ResourceAllocationException;
import jakarta.jms.Session;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LargeMessageTest extends OutageFixture {
    /** A first part and two pieces, with no two places alike. */
    private static final String TEXT =
            IntStream.range(0, 500_000).mapToObj(Integer::toString).collect(Collectors.joining());

    private final byte[] whole = ScriptedPeer.encode(TEXT);
    private final Parcel start = new Parcel(10, 1, whole.length - PIECE_BYTES, Arrays.copyOf(whole, PIECE_BYTES));

    LargeMessageTest() throws JMSException {}

    @Test
    void anotherSessionSendsBetweenThePieces() throws Exception {
        peer.welcomeWith(0, 0, 1000);
        open(AUTO_ACKNOWLEDGE, "");
        Future<?> large = start(() -> send(TEXT, PERSISTENT));
        peer.next(Request.Piece.class);

        Session other = connection.createSession();
        other.createProducer(QUEUE).send(other.createMessage());
        assertThat(peer.seen(Request.Piece.class)).hasSize(1);
        peer.send(new Response.SendCredit(1, whole.length));

        large.get();
        assertThat(lastSentText()).endsWith(TEXT);
    }

    @Test
    void aSendThatWasCutStartsAgainFromItsFirstPiece() throws Exception {
        peer.welcomeWith(0, 0, 1000);
        open(AUTO_ACKNOWLEDGE, "");
        var sending = cutDuring(Request.Piece.class, () -> send(TEXT, PERSISTENT));
        peer.welcomeWith(0, 0, 64 << 20);

        comeBack();

        sending.outcome().get();
        assertThat(lastSentText()).endsWith(TEXT);
    }

    @Test
    void piecesThatARollbackDroppedAreSentAgain() throws Exception {
        peer.welcomeWith(0, 0, 1000);
        open(AUTO_ACKNOWLEDGE, "");
        Future<?> large = start(() -> send(TEXT, PERSISTENT));
        Request.Piece dropped = peer.next(Request.Piece.class);

        session.recover();
        peer.send(new Response.SendCredit(1, 2 * whole.length));

        large.get();
        assertThat(Arrays.equals(peer.next(Request.Piece.class).bytes(), dropped.bytes()))
                .isTrue();
    }

    @Test
    void propertiesMustFitTheFirstPart() throws Exception {
        open(AUTO_ACKNOWLEDGE, "");
        Message message = session.createMessage();
        message.setStringProperty("long", TEXT);

        assertThatThrownBy(() -> session.createProducer(QUEUE).send(message))
                .isInstanceOf(ResourceAllocationException.class)
                .hasMessageContaining("properties");
    }

    @Test
    void piecesMayBeAnsweredOutOfOrder() throws Exception {
        Future<Message> message = receiveStart();
        Request.Fetch first = peer.next(Request.Fetch.class);

        peer.send(piece(peer.next(Request.Fetch.class)), piece(first));

        assertIsWhole(message.get());
    }

    @Test
    void fetchingGoesOnFromWhereTheConnectionWasLost() throws Exception {
        Future<Message> message = receiveStart();
        peer.send(piece(peer.next(Request.Fetch.class)));
        roundTrip();
        peer.cut();
        peer.on(Request.Fetch.class, fetch -> peer.send(piece(fetch)));

        comeBack();
        peer.next(Request.Credit.class);
        peer.send(new Response.Deliver(1, 1, 0, true, 0, start));

        assertIsWhole(message.get());
        assertThat(peer.seen(Request.Fetch.class))
                .extracting(Request.Fetch::index)
                .containsExactly(1);
    }

    @Test
    void aDeliveryThatHasGoneIsPassedOver() throws Exception {
        Future<Message> message = receiveStart();

        peer.send(gone(peer.next(Request.Fetch.class)));

        assertThat(peer.next(Request.GiveBack.class).seen().delivery()).isZero();
        peer.next(Request.Credit.class);
        peer.send(ScriptedPeer.delivery(1, 0, "next"));
        assertThat(message.get().getBody(String.class)).isEqualTo("next");
    }

    @Test
    void aBrowserShowsLargeMessagesWholeAndSkipsThoseThatHaveGone() throws Exception {
        open(AUTO_ACKNOWLEDGE, "");
        Parcel vanishing = new Parcel(9, 1, start.moreBytes(), start.message());
        peer.on(
                Request.Browse.class,
                browse -> peer.send(new Response.Page(browse.call(), List.of(vanishing, start), Response.Page.END)));
        peer.on(Request.Fetch.class, fetch -> peer.send(fetch.key() == 9 ? gone(fetch) : piece(fetch)));

        @SuppressWarnings("unchecked")
        List<Message> shown = Collections.list(session.createBrowser(QUEUE).getEnumeration());

        assertThat(shown).singleElement().satisfies(LargeMessageTest::assertIsWhole);
    }

    private Future<Message> receiveStart() throws Exception {
        consume(AUTO_ACKNOWLEDGE);
        peer.ignore(Request.Fetch.class);
        Future<Message> message = inBackground(consumer::receive);
        peer.next(Request.Credit.class);
        peer.send(new Response.Deliver(1, 0, 0, true, 0, start));
        return message;
    }

    private Response piece(Request.Fetch fetch) {
        int from = (fetch.index() + 1) * PIECE_BYTES;
        return new Response.Piece(
                fetch.call(), Arrays.copyOfRange(whole, from, Math.min(whole.length, from + PIECE_BYTES)));
    }

    private static Response gone(Request.Fetch fetch) {
        return new Response.Failed(fetch.call(), Refusal.Code.ILLEGAL_STATE, "gone");
    }

    private String lastSentText() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        List<Request.Send> sends = peer.seen(Request.Send.class);
        bytes.writeBytes(sends.get(sends.size() - 1).message());
        peer.seen(Request.Piece.class).forEach(piece -> bytes.writeBytes(piece.bytes()));
        return bytes.toString(UTF_8);
    }

    private static void assertIsWhole(Message message) throws JMSException {
        assertThat(message.getBody(String.class).equals(TEXT))
                .as("the body is whole")
                .isTrue();
    }
}
