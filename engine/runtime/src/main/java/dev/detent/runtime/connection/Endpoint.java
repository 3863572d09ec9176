package dev.detent.runtime.connection;

import dev.detent.core.audit.Actor;
import dev.detent.runtime.LogThrottle;
import dev.detent.runtime.Loop;
import dev.detent.runtime.Owner;
import dev.detent.runtime.Peer;
import dev.detent.runtime.PeerListener;
import dev.detent.wire.Bounds;
import dev.detent.wire.Logbook;
import dev.detent.wire.MalformedException;
import dev.detent.wire.Refusal;
import dev.detent.wire.frame.FrameBuffer;
import dev.detent.wire.frame.Heartbeat;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.tls.Encryption;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * The engine's end of one connection: it cuts bytes into frames, watches for silence, and bounds what the connection
 * can cost. A transport calls it on the engine's loop.
 */
public final class Endpoint implements PeerListener {
    private static final Logbook LOG = Logbook.of(Endpoint.class);
    /** What it takes of the engine's memory, apart from its transport. */
    private static final int WEIGHT = 3072;

    /** A buffer that has grown past this is cut back, but not at once: more large frames may be coming. */
    private static final int KEPT_BYTES = 32 * 1024;

    private static final long TRIM_MILLIS = 500;
    private static final String UNREAD = "Too many answers are unread";

    private final Owner owner;
    private final Peer peer;
    private final Admission admission;
    private final FrameBuffer<Request> inbox = new FrameBuffer<>(Request::read, Admission.GREETING_BYTES);
    private final Outbox outbox;
    private final BufferShare share;
    private final KeepAlive keepAlive = new KeepAlive();
    /** What follows the answer to each ping that has none yet. */
    private final Queue<Runnable> pings = new ArrayDeque<>(0);

    private Heartbeat heartbeat = new Heartbeat(0, 0, 0);
    private Loop.Timer timer = Loop.Timer.NONE;
    private Loop.Timer trimTimer = Loop.Timer.NONE;
    private @Nullable Conversation conversation;

    /** Waits for room in the log or in memory, and all later requests wait behind it. */
    private @Nullable Request postponed;

    private boolean loggedIn;
    private boolean due;
    private boolean hurried;
    private boolean lackedRoom;
    private boolean wantsLarge;
    private boolean paused;
    private boolean refused;
    private boolean ended;

    public Endpoint(Owner owner, Peer peer) {
        this.owner = owner;
        this.peer = peer;
        outbox = new Outbox(!owner.sharesStore()); // A member's signs of life must be able to overtake.
        share = new BufferShare(owner.endpoints().buffers(), peer, inbox, outbox);
        admission = new Admission(owner, this, peer);
    }

    @Override
    public int appetite() {
        return share.appetite();
    }

    @Override
    public void received(ByteBuffer bytes) {
        if (!ended && !refused) {
            owner.handle(() -> read(bytes));
        }
    }

    @Override
    public void drained() {
        owner.handle(this::requestFlush);
    }

    @Override
    public void closed() {
        owner.handle(() -> {
            markEnded();
            leave();
        });
    }

    int weight() {
        return WEIGHT + peer.weight();
    }

    public void open() {
        owner.endpoints().add(this, peer.name());
        admission.begin();
    }

    /** Starts the conversation with a client that has logged in. */
    void welcome(Request.Hello hello, Actor client) {
        Heartbeat.Terms agreed = owner.terms().heartbeatFor(hello);
        loggedIn = true;
        owner.endpoints().loggedIn(this);
        owner.announcer().add(this);
        conversation = new Conversation(
                owner,
                this,
                hello,
                new EndpointConnection(this, client, hello.application(), agreed),
                owner.terms().clientsWatchFor(hello));
        inbox.limitFramesTo(Bounds.REQUEST_BYTES);
        owner.terms().heartbeatLog().agreed(agreed, "the client at " + peer.name());
        useHeartbeat(agreed.interval().toMillis(), agreed.timeout().toMillis());
    }

    /** Ends a connection that has not logged in, for the sake of a newer one. */
    void makeWay(String reason) {
        drop(Refusal.Code.STOPPING, reason);
    }

    /** Queues a frame that leaves once the log has reached a position. */
    void send(Response frame, long afterPosition) {
        if (!ended) {
            // It also waits for an unhurried frame that is ahead of it.
            owner.committer().await(Math.max(afterPosition, outbox.lastGate()));
            sendUnhurried(frame, afterPosition);
        }
    }

    /** Like {@link #send}, but it waits for the next sync without asking for one. */
    void sendUnhurried(Response frame, long afterPosition) {
        if (!ended) {
            int capacity = outbox.capacity();
            outbox.add(frame, afterPosition);
            if (outbox.capacity() != capacity) {
                share.weigh();
            }
            requestFlush();
        }
    }

    /** Like {@link #send}, but what need not wait for this turn's sync leaves before it. */
    void sendEarly(Response frame, long afterPosition) {
        send(frame, afterPosition);
        hurried = true;
    }

    /** Runs the action when the client has answered, and so all that it had to send has come, or when it is gone. */
    void ping(Runnable action) {
        if (pings.size() >= Bounds.UNCONFIRMED_CALLS) {
            action.run(); // A client that is so far behind is not waited for.
        } else {
            pings.add(action);
            send(new Response.Ping(), owner.fence().recentProof());
        }
    }

    boolean isAdmitted() {
        return conversation != null;
    }

    void ponged() {
        if (!pings.isEmpty()) {
            pings.remove().run();
        }
    }

    /** Replaces the heartbeat that the greeting agreed on. */
    void useHeartbeat(long interval, long timeout) {
        heartbeat = new Heartbeat(interval, timeout, owner.now());
        timer.cancel();
        watch();
    }

    Encryption encryption() {
        return peer.encryption();
    }

    boolean hasRoom() {
        return findsRoom(false);
    }

    boolean hasRoomFor(int bytes) {
        return bytes <= Buffers.SMALL_MESSAGE_BYTES || findsRoom(true);
    }

    private boolean findsRoom(boolean large) {
        if (!lackedRoom && !share.hasRoomForDelivery(large)) {
            lackedRoom = true;
            wantsLarge = large;
            requestFlush();
        }
        return !lackedRoom;
    }

    boolean hasRoomForLongAnswer(boolean urgent) {
        return share.hasRoomForLongAnswer(urgent);
    }

    /** Changes the room that is kept for answers which are being prepared. */
    void promise(int moreBytes) {
        share.promise(moreBytes);
    }

    /** While others wait for buffers: gives up what is spare, or the connection if it is stuck. */
    void reviewBuffers() {
        share.update();
        if (share.isStuck(owner.now(), !paused)) {
            dropForNotReading("It " + (peer.unsentBytes() > 0 ? "read" : "sent") + " next to nothing for "
                    + BufferShare.PATIENCE_MILLIS + " ms, while others lacked the memory that its frames held ("
                    + Registry.HEAP_SHARE.name() + ")");
        }
    }

    void requestFlush() {
        if (!due && !ended) {
            due = true;
            owner.endpoints().flushInNextTurn(this);
        }
    }

    /** Stops reading until the engine is no longer congested, and no request is postponed. */
    void pause() {
        if (!paused) {
            paused = true;
            peer.pauseReading(true);
            requestFlush();
        }
    }

    /** Returns whether it has made work for another turn. */
    boolean flush() {
        due = false;
        if (ended) {
            return false;
        }
        if (share.hasTooMuchUnread()) {
            dropForNotReading(UNREAD);
            return true;
        }
        boolean more = postponed != null && serveInbox();
        if (ended) {
            return true;
        }
        boolean congested = owner.endpoints().isCongested();
        more |= conversation != null && !congested && conversation.returnWithheldCredit();
        long sentBefore = outbox.sentBytes();
        outbox.flush(owner.durablePosition(), peer);
        share.update();
        trimLater();
        if (paused && !congested && postponed == null && share.mayRead()) {
            paused = false;
            heard();
            peer.pauseReading(false);
        }
        if (owner.sharesStore()) {
            keepAliveIfWaiting(sentBefore);
        }
        if (lackedRoom && conversation != null && share.hasRoomForDelivery(wantsLarge)) {
            lackedRoom = false;
            conversation.wakeConsumers();
        }
        if (outbox.size() > 0
                || paused
                || (lackedRoom && !share.awaitsClient())
                || (conversation != null && conversation.withholdsCredit())) {
            requestFlush();
        }
        return more;
    }

    /** Ends a connection whose client has made another, so that nothing still on its way here can land. */
    void supersede() {
        hangUp(Refusal.Code.STOPPING, "The client has made a newer connection");
        leave();
    }

    void expel(Refusal why) {
        refuse(why.code(), why.reason());
    }

    void dismiss() {
        refuse(Refusal.Code.DISMISSED, "An administrator stopped the connection");
    }

    /** Sends what is durable, says why, and closes. It leaves the core alone, so it is safe after a fault. */
    void hangUp(Refusal.Code code, String reason) {
        if (markEnded()) {
            outbox.flush(owner.durablePosition(), peer);
            outbox.abandon();
            outbox.overtake(new Response.Closing(code, reason), peer);
            peer.close();
        }
    }

    private void read(ByteBuffer bytes) {
        heard();
        if (conversation != null) {
            conversation.heard();
        }
        share.received(bytes.remaining());
        inbox.add(bytes);
        trimLater();
        serveInbox();
        share.update();
        if (!ended && !refused && postponed == null && !share.mayRead()) {
            pause();
        }
        if (hurried && !ended) {
            hurried = false;
            outbox.flush(owner.durablePosition(), peer);
        }
    }

    private void keepAliveIfWaiting(long sentBefore) {
        boolean welcomed = sentBefore > 0;
        if (!welcomed || outbox.sentBytes() > sentBefore || (outbox.size() == 0 && !paused)) {
            keepAlive.reset();
        } else if (keepAlive.isDue(owner.now(), owner.durablePosition())) {
            outbox.overtake(new Response.Pong(), peer);
        }
    }

    private void trimLater() {
        if (!ended && trimTimer == Loop.Timer.NONE && Math.max(inbox.capacity(), outbox.capacity()) > KEPT_BYTES) {
            trimTimer = owner.handleAfter(TRIM_MILLIS, () -> {
                trimTimer = Loop.Timer.NONE;
                share.trim(KEPT_BYTES);
                trimLater();
            });
        }
    }

    /** Returns whether it served anything. */
    private boolean serveInbox() {
        boolean served = false;
        try {
            for (Request request; !ended && !refused && (request = nextRequest()) != null; ) {
                served = true;
                share.frameServed();
                serve(request);
                owner.committer().sealIfLarge();
            }
        } catch (MalformedException e) {
            drop(Refusal.Code.PROTOCOL, "Malformed input: " + e.getMessage());
        } catch (Refusal e) {
            refuse(e.code(), e.code() == Refusal.Code.PROTOCOL ? "Protocol error: " + e.reason() : e.reason());
        }
        return served;
    }

    private @Nullable Request nextRequest() {
        Request request = postponed == null ? inbox.next() : postponed;
        postponed = null;
        share.setPostponed(0);
        if (request != null && conversation != null && conversation.mustPostpone(request)) {
            postponed = request;
            share.setPostponed(Conversation.bytesIn(request));
            owner.committer().await(owner.broker().ledger().journal().end());
            pause();
            return null;
        }
        return request;
    }

    private void serve(Request request) {
        if (conversation == null) {
            admission.greet(request);
        } else if (outbox.size() > 0 && share.hasTooMuchUnread()) {
            dropForNotReading(UNREAD);
        } else {
            conversation.serve(request);
        }
    }

    private void heard() {
        boolean answered = heartbeat.awaitsAnswer();
        heartbeat.heard(owner.now());
        if (answered) {
            // The timer stands at the end of the timeout, and the next ping may be due before that.
            timer.cancel();
            watch();
        }
    }

    private void watch() {
        if (paused && !share.awaitsClient()) {
            heartbeat.heard(owner.now()); // The silence is our doing.
        }
        Heartbeat.Verdict verdict = heartbeat.check(owner.now());
        if (verdict == Heartbeat.Verdict.DEAD) {
            drop(Refusal.Code.STOPPING, "The client did not answer a heartbeat");
            return;
        }
        if (verdict == Heartbeat.Verdict.PING) {
            ping(() -> {});
        }
        timer = owner.handleAt(heartbeat.dueAt(), this::watch);
    }

    private void dropForNotReading(String reason) {
        drop(Refusal.Code.LIMIT, reason);
        peer.abort();
    }

    /**
     * A client may take this verdict as final. So a member of a group first proves that it is the one to give it, and a
     * frame that has partly left is first finished, so that the verdict can follow.
     */
    void refuse(Refusal.Code code, String reason) {
        boolean needsProof = owner.sharesStore() && (loggedIn || code == Refusal.Code.NOT_AUTHORISED);
        if (!needsProof && !outbox.isInsideFrame()) {
            drop(code, reason);
        } else if (!refused) {
            refused = true;
            postponed = null;
            leave();
            owner.fence().sync(() -> {
                if (!ended) {
                    drop(code, reason);
                }
            });
        }
    }

    void drop(Refusal.Code code, String reason) {
        LogThrottle throttle = owner.endpoints().logThrottle();
        if (loggedIn || throttle.take(owner.now())) {
            String omissions = loggedIn ? "" : throttle.omissions();
            LOG.write("DET2201W", "Closing the connection from " + peer.name() + ". " + reason + omissions);
        }
        hangUp(code, reason);
        leave();
    }

    private boolean markEnded() {
        if (ended) {
            return false;
        }
        ended = true;
        timer.cancel();
        trimTimer.cancel();
        admission.end();
        share.end();
        owner.endpoints().remove(this);
        owner.announcer().remove(this);
        return true;
    }

    private void leave() {
        if (conversation != null) {
            conversation.end();
            conversation = null;
        }
        while (!pings.isEmpty()) {
            ponged();
        }
    }
}
