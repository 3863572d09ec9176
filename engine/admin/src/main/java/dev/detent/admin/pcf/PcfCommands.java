package dev.detent.admin.pcf;

import dev.detent.wire.Logbook;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.Administrator;
import dev.detent.wire.message.EncodedMessage;
import java.io.IOException;
import java.time.ZoneId;

/** Carries out PCF commands. */
public final class PcfCommands {
    private static final Logbook LOG = Logbook.of(PcfCommands.class);

    private final Administrator engine;
    private final ZoneId zone;

    /** Replies show dates and times in {@code zone}. */
    public PcfCommands(Administrator engine, ZoneId zone) {
        this.engine = engine;
        this.zone = zone;
    }

    /**
     * Carries out one command and sends its replies, which tell of anything that is wrong with it.
     *
     * @throws IOException if the engine has stopped
     */
    public void serve(EncodedMessage message, ReplyQueue replyQueue) throws IOException {
        RequestReader request = new RequestReader(message);
        boolean wantsReplies = message.header().replyTo() != null;
        Replies replies = new Replies(request.order(), request.command(), wantsReplies ? replyQueue : dropped -> true);
        Failure failure;
        try {
            run(request.command(), request.read(), replies);
            failure = null;
        } catch (Failure e) {
            failure = e;
        } catch (Refusal e) {
            failure = Failure.of(e);
        } catch (RuntimeException e) {
            LOG.write("DET2404E", "A PCF command met a fault in Detent", e);
            failure = new Failure(Reason.UNEXPECTED_ERROR, "The engine's log has the cause");
        }
        if (failure != null) {
            replies.fail(failure);
        }
        if (replies.wasRefused() || (failure != null && !wantsReplies)) {
            LOG.write(
                    "DET2403W",
                    "PCF command " + request.command() + " in message "
                            + message.header().id() + " ended with reason "
                            + (failure == null ? 0 : failure.reason().code())
                            + ", and its reply queue is missing or refused a reply");
        }
    }

    private void run(int command, Parameters parameters, Replies replies) throws IOException {
        Inquiries inquire = new Inquiries(engine, zone, parameters, replies);
        Changes changes = new Changes(engine, parameters, replies);
        AuthorityCommands authorities = new AuthorityCommands(engine, parameters, replies);
        switch (Command.of(command)) {
            case CHANGE_Q_MGR -> changes.change(Kind.ENGINE);
            case INQUIRE_Q_MGR -> inquire.objects(Kind.ENGINE);
            case INQUIRE_Q_MGR_STATUS -> inquire.objects(Kind.ENGINE_STATUS);
            case PING_Q_MGR -> {
                parameters.requireNoMore();
                replies.finish("");
            }
            case CREATE_Q -> changes.create(Kind.QUEUE);
            case COPY_Q -> changes.copy(Kind.QUEUE);
            case CHANGE_Q -> changes.change(Kind.QUEUE);
            case CLEAR_Q -> changes.clear();
            case DELETE_Q -> changes.delete(Kind.QUEUE);
            case INQUIRE_Q -> inquire.objects(Kind.QUEUE);
            case INQUIRE_Q_NAMES -> inquire.names(Kind.QUEUE);
            case INQUIRE_Q_STATUS -> inquire.status();
            case RESET_Q_STATS -> inquire.resetStatistics();
            case CREATE_TOPIC -> changes.create(Kind.TOPIC);
            case COPY_TOPIC -> changes.copy(Kind.TOPIC);
            case CHANGE_TOPIC -> changes.change(Kind.TOPIC);
            case DELETE_TOPIC -> changes.delete(Kind.TOPIC);
            case INQUIRE_TOPIC -> inquire.objects(Kind.TOPIC);
            case INQUIRE_TOPIC_NAMES -> inquire.names(Kind.TOPIC);
            case CREATE_PROCESS -> changes.create(Kind.PROCESS);
            case COPY_PROCESS -> changes.copy(Kind.PROCESS);
            case CHANGE_PROCESS -> changes.change(Kind.PROCESS);
            case DELETE_PROCESS -> changes.delete(Kind.PROCESS);
            case INQUIRE_PROCESS -> inquire.objects(Kind.PROCESS);
            case INQUIRE_PROCESS_NAMES -> inquire.names(Kind.PROCESS);
            case SET_AUTH_REC -> authorities.set();
            case DELETE_AUTH_REC -> authorities.delete();
            case INQUIRE_AUTH_RECS -> authorities.inquireRecords();
            case INQUIRE_ENTITY_AUTH -> authorities.inquireEntity();
            case REFRESH_SECURITY -> authorities.refresh();
            case ESCAPE -> new Escape(engine, parameters, replies).run();
        }
    }
}
