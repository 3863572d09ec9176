package dev.detent.core.client;

import dev.detent.core.Broker;
import dev.detent.core.journal.Change;
import dev.detent.core.rights.ClientRights;
import dev.detent.core.rights.Principal;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.Weights;
import dev.detent.wire.Refusal;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who is connected, who may come back, and which client IDs are taken. */
public final class ClientRegistry {
    /** How long after a start the old consumers have to reclaim their messages before others get them. */
    private static final long RETURN_MILLIS = 2000;

    /** After a takeover they may first have to notice that their engine is frozen. */
    private static final long RETURN_MILLIS_IN_GROUP = 5000;

    private static final long LONGEST_RETURN_MILLIS = 60_000;

    private static final int MAX_ABSENT = 100_000;
    private static final int LEAST_ABSENT = 1000;

    /** An identity leads only its own user back, so knowing another's is of no use. */
    record Key(UUID identity, String user) {}

    private final Broker broker;
    private final Ledger ledger;
    private final long leaseMillis;
    private final long lingerMillis;
    private final long mostAbsent;
    private final Map<Key, Account> accounts = new HashMap<>();
    /** Longest absent first. */
    private final ObjectLinkedOpenHashSet<Account> absent = new ObjectLinkedOpenHashSet<>();

    private final Set<Account> awaitedSinceStart = new HashSet<>();
    private final Set<String> clientIds = new HashSet<>();
    private long lastClient;
    private final Set<Client> connected = new LinkedHashSet<>();

    public ClientRegistry(Broker broker) {
        this.broker = broker;
        this.ledger = broker.ledger();
        this.mostAbsent =
                Math.max(LEAST_ABSENT, Math.min(MAX_ABSENT, ledger.memory().limit() / 4 / Weights.ACCOUNT));
        this.leaseMillis =
                broker.limits().settings().get(Registry.OUTCOME_LEASE).toMillis();
        this.lingerMillis = broker.limits().settings().get(Registry.LINGER).toMillis();
    }

    /** Starts a fresh lease for each client that the log knows: the engine's own downtime ends none. */
    public void restore() {
        for (Change.Joined joined : ledger.state().outcomes().clients()) {
            lastClient = Math.max(lastClient, joined.client());
            Account account = open(joined.client(), new Key(joined.identity(), joined.user()), joined.openedAt());
            awaitedSinceStart.add(account);
            awaitReturn(account);
        }
        if (!awaitedSinceStart.isEmpty()) {
            broker.dispatcher().deferRedeliveries();
            ledger.timers().at(ledger.now() + returnMillis(broker.limits().settings()), () -> {
                awaitedSinceStart.clear();
                broker.dispatcher().allowRedeliveries();
            });
        }
    }

    /** A slower heartbeat makes a group's clients slower to notice. */
    private static long returnMillis(Settings settings) {
        if (!Registry.sharesStore(settings)) {
            return RETURN_MILLIS;
        }
        long heartbeat = Stream.of(Registry.HEARTBEAT_INTERVAL, Registry.HEARTBEAT_TIMEOUT)
                .filter(settings::isSet)
                .mapToLong(setting -> settings.get(setting).toMillis())
                .sum();
        return Math.min(LONGEST_RETURN_MILLIS, RETURN_MILLIS_IN_GROUP + heartbeat);
    }

    /** Admits a connection, ending any other that the client has. */
    public Account admit(@Nullable UUID identity, Connection connection) {
        ClientRights rights = new ClientRights(broker, connection.actor());
        Key key = identity == null ? null : new Key(identity, rights.user());
        Account account = key == null ? null : find(key);
        if (account == null) {
            account = open(++lastClient, key, ledger.now());
            if (key != null) {
                ledger.record(new Change.Joined(account.number, key.identity, key.user, account.openedAt()), true);
            }
        } else {
            if (account.client().isConnected()) {
                account.client().status().connection().supersede();
            }
            endAbsence(account);
            account.returning = true;
        }
        account.client().connect(connection, rights, account.returning);
        connected.add(account.client());
        return account;
    }

    /** Says that a returning client has taken back all that it wants. */
    public void restored(Account account) {
        account.client().restored();
        if (awaitedSinceStart.remove(account) && awaitedSinceStart.isEmpty()) {
            broker.dispatcher().allowRedeliveries();
        }
    }

    /** Ends a connection whose client said goodbye. */
    public void leave(Account account) {
        disconnect(account, false);
        forget(account);
    }

    /** Ends a connection that was lost. */
    public void vanish(Account account) {
        disconnect(account, true);
        if (account.identity == null) {
            forget(account);
        } else {
            awaitReturn(account);
        }
    }

    public boolean knows(@Nullable UUID identity, Principal principal) {
        return identity != null && find(new Key(identity, principal.name())) != null;
    }

    /** It may have come first while the engine was open. */
    private @Nullable Account find(Key key) {
        return accounts.getOrDefault(key, accounts.get(new Key(key.identity, "")));
    }

    void claim(String clientId) {
        if (!clientIds.add(clientId)) {
            throw new Refusal(Refusal.Code.INVALID_CLIENT_ID, "Another connection has the client ID " + clientId);
        }
    }

    void free(String clientId) {
        clientIds.remove(clientId);
    }

    /** Not to be changed. */
    public Set<Client> connected() {
        return connected;
    }

    /** Ends the connection with this number, on an administrator's word. */
    public void dismiss(String number) {
        connected.stream()
                .filter(client -> Long.toString(client.number()).equals(number))
                .findFirst()
                .orElseThrow(() -> new Refusal(Refusal.Code.INVALID_DESTINATION, "There is no such connection"))
                .status()
                .connection()
                .dismiss();
    }

    private Account open(long number, @Nullable Key identity, long openedAt) {
        Account account = new Account(ledger, number, identity, openedAt, new Client(broker, number));
        if (identity != null) {
            accounts.put(identity, account);
        }
        return account;
    }

    private void disconnect(Account account, boolean vanished) {
        connected.remove(account.client());
        account.client().disconnect(vanished);
    }

    private void awaitReturn(Account account) {
        long leaseEnd = ledger.now() + leaseMillis;
        account.timer = ledger.timers().at(Math.min(leaseEnd, ledger.now() + lingerMillis), () -> {
            account.client().dropTemporaries();
            account.timer = ledger.timers().at(leaseEnd, () -> forget(account));
        });
        absent.add(account);
        if (absent.size() > mostAbsent) {
            forget(absent.first());
        }
    }

    private void endAbsence(Account account) {
        absent.remove(account);
        if (account.timer != null) {
            account.timer.cancel();
        }
    }

    private void forget(Account account) {
        endAbsence(account);
        account.client().dropTemporaries();
        if (account.identity != null) {
            accounts.remove(account.identity);
            ledger.record(new Change.Left(account.number), true);
        }
    }
}
