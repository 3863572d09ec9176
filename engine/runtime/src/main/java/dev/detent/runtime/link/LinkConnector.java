package dev.detent.runtime.link;

import dev.detent.core.link.Connector;
import dev.detent.core.link.Sender;
import dev.detent.runtime.Loop;
import dev.detent.runtime.Owner;
import dev.detent.wire.Logbook;
import dev.detent.wire.Login;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.Attribute;
import dev.detent.wire.frame.Response;
import dev.detent.wire.link.Acceptance;
import dev.detent.wire.link.ConnectionName;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds one sender its receiver. A <em>search</em> goes round the addresses for {@code sib.trm.linger}, since a group may
 * be between two active members. A standby's answer shows that it is, so the time counts from the last of those. A search
 * that fails is repeated after {@code sib.trm.retry}.
 */
final class LinkConnector implements Connector {
    private static final Logbook LOG = Logbook.of(LinkConnector.class);
    private static final long ROUND_PAUSE_MILLIS = 100;
    private static final int MAX_TRIES_PER_ROUND = 4 * Response.Members.MAX_ADDRESSES;

    /** A connection that ends sooner and confirms nothing is a part of its search, or it could be remade for ever. */
    private static final long HEALTHY_MILLIS = 1000;

    private final Owner owner;
    private final Settings settings;
    private final Owner.Host host;
    private final Sender sender;
    private final List<LinkConnector> busy;
    private final Set<ConnectionName> tried = new HashSet<>();
    private final Map<ConnectionName, String> failures = new LinkedHashMap<>();
    private @Nullable LinkConnection connection;
    /** The receiver's group as one of its members last named it, the likeliest to be active first. */
    private List<ConnectionName> members = List.of();

    /** It is tried last, since a frozen engine is slow to show that it is. */
    private @Nullable ConnectionName lost;

    private @Nullable Login login;
    private Loop.Timer timer = Loop.Timer.NONE;
    private long searchEndsAt;

    /** Standbys prolong a search no further, so that a group which gets no active member is reported. */
    private long searchLimit;

    private boolean isLastRound;
    private boolean wasRefused;
    private boolean outOfStep;
    private long openedAt;

    /** It rises with each restart, which voids the steps that are already on their way to the loop. */
    private long searches;

    private String lastComplaint = "";

    /** It is in {@code busy} for as long as it has a connection, or waits for one. */
    LinkConnector(Owner owner, Settings settings, Owner.Host host, Sender sender, List<LinkConnector> busy) {
        this.owner = owner;
        this.settings = settings;
        this.host = host;
        this.sender = sender;
        this.busy = busy;
    }

    @Override
    public void restart() {
        stop();
        sender.disconnected();
        members = List.of();
        lost = null;
        if (sender.isWanted()) {
            busy.add(this);
            after(0, this::search);
        }
    }

    void stop() {
        busy.remove(this);
        timer.cancel();
        searches++;
        if (connection != null) {
            connection.close();
            connection = null;
        }
    }

    void flush() {
        if (connection != null) {
            connection.flush();
        }
    }

    void heardOf(Response.Members group) {
        if (group.role() == Response.Members.Role.STANDBY) {
            searchEndsAt = Math.max(searchEndsAt, Math.min(searchLimit, lingeredAt()));
            isLastRound &= owner.now() >= searchEndsAt;
        }
        members = group.addresses().stream()
                .limit(Response.Members.MAX_ADDRESSES)
                .map(ConnectionName::ofUrl)
                .flatMap(Optional::stream)
                .toList();
    }

    void opened(ConnectionName address, Acceptance acceptance) {
        lastComplaint = "";
        openedAt = owner.now();
        report("DET2301I", "is linked to " + acceptance.engine() + " at " + address);
        if (!acceptance.forgiven().isEmpty()) {
            report("DET2304W", "goes on after a reset. " + acceptance.forgiven());
        }
    }

    /** The refusal has the code {@code STOPPING} if another connection may fare better. */
    void ended(LinkConnection ended, Refusal cause) {
        connection = null;
        sender.disconnected();
        boolean refused = cause.code() != Refusal.Code.STOPPING;
        if (!sender.isWanted()) {
            stop();
        } else if (!refused && ended.wasOpen() && (ended.hasConfirmed() || owner.now() - openedAt >= HEALTHY_MILLIS)) {
            report("DET2302W", "has lost its link to " + ended.address() + ". " + cause.reason());
            lost = ended.address();
            after(0, this::search);
        } else {
            failures.put(ended.address(), cause.reason());
            wasRefused |= refused;
            outOfStep |= cause.code() == Refusal.Code.ROLLED_BACK;
            tryNext();
        }
    }

    private void search() {
        failures.clear();
        wasRefused = false;
        outOfStep = false;
        String user = Attribute.USERID.in(sender.attributes());
        if (user.isEmpty()) {
            searchAs(null);
            return;
        }
        String channel = sender.name();
        long search = searches;
        host.hashing().execute(() -> {
            Runnable next = readPassword(channel, user);
            host.loop().execute(() -> owner.handle(unlessOvertaken(search, next)));
        });
    }

    /** It may read a file, so it runs off the loop. */
    private Runnable readPassword(String channel, String user) {
        try {
            Login read = new Login(user, LinkPasswords.of(channel, settings));
            return () -> searchAs(read);
        } catch (IOException | IllegalArgumentException e) {
            return () -> giveUp("Cannot read the channel's password: " + e);
        }
    }

    private void searchAs(@Nullable Login as) {
        login = as;
        searchEndsAt = lingeredAt();
        searchLimit = owner.now() + settings.get(Registry.TRM_RETRY).toMillis();
        startRound();
    }

    private long lingeredAt() {
        return owner.now() + settings.get(Registry.TRM_LINGER).toMillis();
    }

    /** The last begins once the time is up, so that a silent address cannot use it all. */
    private void startRound() {
        tried.clear();
        isLastRound = owner.now() >= searchEndsAt;
        tryNext();
    }

    private void tryNext() {
        ConnectionName address = Stream.concat(
                        members.stream(), ConnectionName.listIn(Attribute.CONNAME.in(sender.attributes())).stream())
                .filter(each -> !tried.contains(each))
                .min(Comparator.comparing(each -> each.equals(lost)))
                .orElse(null);
        if (address != null && tried.size() < MAX_TRIES_PER_ROUND) {
            tried.add(address);
            long patience = settings.get(Registry.HEARTBEAT_TIMEOUT).toMillis();
            connection = new LinkConnection(owner, this, sender, address, host.dialer(), login, patience);
        } else if (isLastRound || wasRefused) {
            giveUp(failures.entrySet().stream()
                    .map(failure -> failure.getKey() + ": " + failure.getValue())
                    .collect(Collectors.joining("; ")));
        } else {
            after(ROUND_PAUSE_MILLIS, this::startRound);
        }
    }

    private void giveUp(String cause) {
        sender.failed(cause, outOfStep);
        if (!cause.equals(lastComplaint)) {
            lastComplaint = cause;
            report(
                    "DET2303W",
                    "has no link, and keeps trying (" + Registry.TRM_RETRY.show(settings.get(Registry.TRM_RETRY))
                            + "). " + cause);
        }
        after(settings.get(Registry.TRM_RETRY).toMillis(), this::search);
    }

    private void after(long millis, Runnable step) {
        timer = owner.handleAfter(millis, unlessOvertaken(searches, step));
    }

    private Runnable unlessOvertaken(long search, Runnable step) {
        return () -> {
            if (search == searches) {
                step.run();
            }
        };
    }

    private void report(String code, String news) {
        LOG.write(code, "The channel " + sender.name() + " " + news);
    }
}
