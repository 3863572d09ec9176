package dev.detent.jms.transport;

import dev.detent.jms.error.ClosedByEngine;
import dev.detent.jms.error.Failures;
import dev.detent.jms.error.NoActiveMember;
import dev.detent.wire.Login;
import dev.detent.wire.MalformedException;
import dev.detent.wire.Refusal;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/**
 * Looks for an engine to greet, round after round. Engines with stores of their own are taken in the URL's order. The
 * members of a group are all asked side by side, so that one that is frozen holds up nothing.
 */
public final class EngineSearch implements AutoCloseable {
    /** How long a place is waited for before the next is asked too, and before a round in a group ends. */
    private static final long HEAD_START_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    /** How long a URL's addresses have to show that they are a group's, before they are taken in order. */
    private static final long DOUBT_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final int MAX_PLACES = 4 * Response.Members.MAX_ADDRESSES;
    private static final String ANY_STORE = "";

    private final List<Place> named;
    private final @Nullable Login ownLogin;
    private final ConnectionOptions options;

    /** With the store that an engine there must have. */
    private final Map<Place, String> places = new LinkedHashMap<>();

    private final Map<Place, IOException> failures = new LinkedHashMap<>();
    private final Map<Place, Probe> probes = new ConcurrentHashMap<>();
    private final BlockingQueue<Probe> reports = new LinkedBlockingQueue<>();

    private boolean inGroup;
    private boolean mayBeGroup;
    private boolean metActive;
    private Response.Members.@Nullable Briefing briefing;
    private boolean passIsFresh;
    private boolean tokenIsForeign;
    private @Nullable Login login;
    private @Nullable IOException lastFailure;
    private volatile boolean closed;

    /** @param bound whether even an engine that the URL names must have the known group's store */
    EngineSearch(
            List<Place> named,
            @Nullable Group known,
            boolean bound,
            boolean mayBeGroup,
            @Nullable Login login,
            ConnectionOptions options) {
        this.named = named;
        this.ownLogin = login;
        this.login = login;
        this.options = options;
        this.inGroup = known != null;
        this.mayBeGroup = mayBeGroup;
        String storeOfNamed = known != null && bound ? known.store() : ANY_STORE;
        // An engine in this JVM goes first, since the group knows it only by its socket.
        named.stream().filter(Place.Embedded.class::isInstance).forEach(place -> places.put(place, storeOfNamed));
        if (known != null) {
            known.members().forEach(host -> places.put(host, known.store()));
        }
        named.forEach(place -> places.put(place, storeOfNamed));
    }

    /** The places to greet in turn: none if a group has no active member just now. */
    public List<Place> nextRound() {
        // A member's token is good only there. A standby trades it for a pass, which the active member takes.
        login = passIsFresh && briefing != null ? new Login("", briefing.pass()) : ownLogin;
        boolean direct = needsPass() || !(inGroup || mayBeGroup);
        passIsFresh = false;
        metActive = false;
        return direct ? named : scout();
    }

    /** What to greet with in this round. */
    public @Nullable Login login() {
        return login;
    }

    /** Whether a refusal of {@link #login} says only that the engine has yet to hear from the standby. */
    public boolean usesPass() {
        return !Objects.equals(login, ownLogin);
    }

    public boolean accepts(Place place, String store) {
        String wanted = places.getOrDefault(place, ANY_STORE);
        return wanted.equals(ANY_STORE) || wanted.equals(store);
    }

    public static IOException otherStore() {
        return new IOException("the engine there has another store than this client's group");
    }

    /** Notes why a place did not serve, and where it said to go. */
    public void failed(Place place, IOException failure) {
        failures.put(place, failure);
        lastFailure = failure;
        Response.Members referral = failure instanceof ClosedByEngine closedByEngine ? closedByEngine.referral() : null;
        if (referral == null) {
            return;
        }
        inGroup = true;
        String required = places.getOrDefault(place, ANY_STORE);
        for (Place member : Group.hostsOf(referral)) {
            // A member that the URL names speaks for its group, even if that has been given a new store.
            if (required.equals(ANY_STORE) && places.containsKey(member)) {
                places.put(member, named.contains(member) ? ANY_STORE : referral.store());
            } else if (places.size() < MAX_PLACES) {
                places.putIfAbsent(member, required.equals(ANY_STORE) ? referral.store() : required);
            }
        }
        if (referral.briefing() != null) {
            briefing = referral.briefing();
            passIsFresh = true;
        } else if (needsPass() && !usesPass()) {
            tokenIsForeign = true; // It is not this standby's, so the active member must judge it.
        }
    }

    /** Whether the active member may be at a place that has yet to give its first answer. */
    public boolean hasUntried() {
        return inGroup && !metActive && !needsPass() && !failures.keySet().containsAll(places.keySet());
    }

    public boolean isInGroup() {
        return inGroup;
    }

    /** Whether an engine may yet serve at one of the places. A running one's refusal is its answer. */
    public boolean hasHope() {
        return failures.values().stream()
                .anyMatch(failure -> failure instanceof ClosedByEngine closedByEngine
                        ? closedByEngine.code() == Refusal.Code.STOPPING
                        : !(failure instanceof SSLHandshakeException
                                || failure.getCause() instanceof MalformedException));
    }

    /** Says what was last heard from each place. */
    public String attempts() {
        StringJoiner attempts = new StringJoiner(", or to ", "Could not connect to ", "");
        places.keySet().forEach(place -> {
            IOException failure = failures.get(place);
            attempts.add(place + " (" + (failure == null ? "no answer" : Failures.describe(failure)) + ")");
        });
        return attempts.toString();
    }

    /** The places whose handshakes have failed, each with the reason. */
    public List<String> faultsOfTls() {
        return failures.entrySet().stream()
                .filter(failure -> failure.getValue() instanceof SSLHandshakeException)
                .map(failure -> failure.getKey() + ": " + failure.getValue().getMessage())
                .toList();
    }

    /** Why it has found nothing. */
    public IOException cause() {
        if (inGroup) {
            return new NoActiveMember(attempts(), briefing == null ? List.of() : briefing.members(), lastFailure);
        }
        return Objects.requireNonNullElseGet(lastFailure, () -> new IOException(attempts()));
    }

    /** Any thread may call it, which ends a round's wait. */
    @Override
    public void close() {
        closed = true;
        probes.values().forEach(Probe::cancel);
    }

    /** A probe that has no answer by the end of a round goes on into the next. */
    private List<Place> scout() {
        Set<Place> asked = new HashSet<>(probes.keySet());
        while (!closed) {
            Optional<Place> next = places.keySet().stream()
                    .filter(place -> !asked.contains(place))
                    .findFirst();
            if (next.isPresent() && reports.isEmpty()) {
                asked.add(next.get());
                Probe probe = new Probe(next.get());
                probes.put(probe.place, probe);
                probe.start(options, reports::add);
            }
            Probe probe =
                    probes.isEmpty() ? null : awaitReport(next.isPresent() || inGroup ? HEAD_START_NANOS : DOUBT_NANOS);
            if (probe == null && next.isEmpty()) {
                break;
            }
            List<Place> found = probe == null ? List.of() : weigh(probe);
            if (!found.isEmpty()) {
                return found;
            }
        }
        return inGroup ? List.of() : named;
    }

    private List<Place> weigh(Probe probe) {
        Place place = probe.place;
        probes.remove(place);
        Response.Members answer = probe.answer;
        if (answer == null) {
            failed(place, Objects.requireNonNull(probe.failure));
        } else if (answer.role() == Response.Members.Role.ACTIVE && accepts(place, answer.store())) {
            metActive = true;
            return List.of(place);
        } else if (named.contains(place) && accepts(place, answer.store())) {
            inGroup = false;
            mayBeGroup = false;
            return named;
        } else {
            failed(place, otherStore());
        }
        return List.of();
    }

    /** An interrupt does not end the wait, and stays set. */
    private @Nullable Probe awaitReport(long nanos) {
        long deadline = System.nanoTime() + nanos;
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return reports.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private boolean needsPass() {
        boolean isToken = ownLogin != null
                && ownLogin.user().isEmpty()
                && !ownLogin.password().isEmpty();
        return isToken && named.size() == 1 && !passIsFresh && !tokenIsForeign;
    }
}
