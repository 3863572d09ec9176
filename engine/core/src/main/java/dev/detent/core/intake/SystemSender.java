package dev.detent.core.intake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.core.index.Entry;
import dev.detent.core.state.Ledger;
import dev.detent.wire.Address;
import dev.detent.wire.Id;
import dev.detent.wire.Refusal;
import dev.detent.wire.message.BodyKind;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.message.Header;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sends the engine's own messages: triggers, events, reports and replies. Each call says whether one was taken. */
public final class SystemSender {
    /** Connections are numbered from 1, so these IDs are no client's. */
    private static final long OWN_CONNECTION = 0;

    private static final int USUAL_PRIORITY = 4;
    private static final byte[] PASS_CORRELATION = "JMS_IBM_Report_Pass_Correl_ID".getBytes(UTF_8);

    private final Ledger ledger;
    private final Intake intake;

    private final long incarnation;
    private long sent;

    public SystemSender(Ledger ledger, Intake intake, long incarnation) {
        this.ledger = ledger;
        this.intake = intake;

        this.incarnation = incarnation;
    }

    /** Sends bytes that a restart does not keep. */
    public boolean notify(String queue, Map<String, Object> properties, byte[] body) {
        Header header = header(BodyKind.BYTES, false, USUAL_PRIORITY, Address.queue(queue), null);
        return send(EncodedMessage.of(header, properties, body));
    }

    public boolean reply(EncodedMessage request, Map<String, Object> properties, byte[] body) {
        return request.header().replyTo() != null
                && send(EncodedMessage.of(answerTo(request, BodyKind.BYTES), properties, body));
    }

    boolean reportExpiry(Entry entry, EncodedMessage expired) {
        ExpiryReport report = ExpiryReport.on(expired);
        EncodedMessage message =
                EncodedMessage.of(answerTo(expired, report.kind()), report.properties(), report.bodyFrom(expired));
        long more = report.body() == ExpiryReport.Body.WHOLE
                ? ledger.state().messages().bytesInPiecesOf(entry.message())
                : 0;
        if (more == 0) {
            return send(message);
        }
        try {
            intake.sendCopy(entry, message, message.header().destination(), 0);
            return true;
        } catch (Refusal refusal) {
            return false;
        }
    }

    private Header answerTo(EncodedMessage request, BodyKind kind) {
        Header asked = request.header();
        boolean passes = request.property(PASS_CORRELATION) instanceof Integer option && option != 0;
        return header(
                kind,
                asked.persistent(),
                asked.priority(),
                Objects.requireNonNull(asked.replyTo()),
                passes ? asked.correlation() : asked.id().toString());
    }

    private Header header(BodyKind kind, boolean persistent, int priority, Address to, @Nullable Object correlation) {
        Id id = new Id(incarnation, OWN_CONNECTION, ++sent);
        return new Header(kind, persistent, priority, id, ledger.wallTime(), 0, 0, to, null, correlation, null);
    }

    private boolean send(EncodedMessage message) {
        try {
            intake.accept(message, new Pieces(intake), null, staged -> intake.publish(staged, true));
            return true;
        } catch (Refusal refusal) {
            return false;
        }
    }
}
