package dev.detent.wire.settings;

import static dev.detent.wire.settings.Setting.Side.BOTH;
import static dev.detent.wire.settings.Setting.Side.CLIENT;
import static dev.detent.wire.settings.Setting.Side.ENGINE;
import static dev.detent.wire.settings.SettingType.address;
import static dev.detent.wire.settings.SettingType.bytes;
import static dev.detent.wire.settings.SettingType.count;
import static dev.detent.wire.settings.SettingType.flag;
import static dev.detent.wire.settings.SettingType.milliseconds;
import static dev.detent.wire.settings.SettingType.oneOf;
import static dev.detent.wire.settings.SettingType.seconds;
import static dev.detent.wire.settings.SettingType.secret;
import static dev.detent.wire.settings.SettingType.space;
import static dev.detent.wire.settings.SettingType.text;
import static dev.detent.wire.settings.SettingType.url;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Every setting. The command line, URLs and the settings reference all come from here. */
public final class Registry {
    private static final List<Setting<?>> ALL = new ArrayList<>();

    public static final Setting<String> NAME = add("name", ENGINE, text(), "detent", "The engine's name.");
    public static final Setting<String> BIND =
            add("bind", ENGINE, text(), "127.0.0.1", "The address on which the server listens.");
    public static final Setting<Integer> PORT =
            add("port", ENGINE, count(0, 65535), "7414", "The port for clients. 0 picks a free one.");
    public static final Setting<String> ADVERTISE = add(
            "advertise",
            ENGINE,
            address(),
            "",
            "The address that the other members of a [group](failover.md#addresses) give to clients for this one. If blank, that of `bind`, or else the host's name.");
    public static final Setting<Integer> HTTP_PORT =
            add("http.port", ENGINE, count(0, 65535), "7415", "The port for HTTP. 0 is off.");
    public static final Setting<String> HTTP_HOSTS = add(
            "http.hosts",
            ENGINE,
            text(),
            "",
            "More [host names](http-api.md#proxies-and-tunnels) under which plain HTTP is served, with commas between them.");
    public static final Setting<String> LOG_LEVEL = add(
            "log.level",
            ENGINE,
            oneOf("error", "warning", "info", "debug"),
            "info",
            "The least level in the [log](monitoring.md#the-log) of `detent start`.");
    public static final Setting<String> LOG_FORMAT =
            add("log.format", ENGINE, oneOf("text", "json"), "text", "`json` makes each line of that log an object.");
    public static final Setting<Integer> METRICS_MAX_QUEUES = add(
            "metrics.max-queues",
            ENGINE,
            count(0, 100_000),
            "1000",
            "The most queues, and the most subscriptions, that have [metrics](monitoring.md#many-queues) of their own.");
    public static final Setting<String> SECURITY = add(
            "security",
            ENGINE,
            oneOf("on", "off"),
            "on",
            "`off` lets the engine listen and link [beyond loopback](tls.md#beyond-loopback) without users or TLS.");
    public static final Setting<String> TLS_CERTIFICATE = add(
            "tls.certificate",
            BOTH,
            text(),
            "",
            "A PEM file with this side's certificate and then its chain, or a PKCS12 file. With it, an engine's ports speak only [TLS](tls.md).");
    public static final Setting<String> TLS_KEY =
            add("tls.key", BOTH, text(), "", "A PEM file with the private key, if that is not in `tls.certificate`.");
    public static final Setting<Secret> TLS_PASSWORD = add(
            "tls.password",
            BOTH,
            secret(),
            "",
            "The password of an encrypted key or PKCS12 file. See [Secrets](#secrets).");
    public static final Setting<String> TLS_TRUST = add(
            "tls.trust",
            BOTH,
            text(),
            "",
            "A PEM or PKCS12 file with the authorities that vouch for the other side. If blank, the JVM's vouch for engines, and none for clients.");
    public static final Setting<Secret> TLS_TRUST_PASSWORD =
            add("tls.trust-password", BOTH, secret(), "", "The password of a PKCS12 file in `tls.trust`.");
    public static final Setting<Boolean> TLS_PINNED = add(
            "tls.pinned",
            CLIENT,
            flag(),
            "false",
            "Whether an engine whose own certificate is in `tls.trust` is taken at any address and date. Commands with `--data` use it.");
    public static final Setting<String> TLS_CLIENT_AUTH = add(
            "tls.client-auth",
            ENGINE,
            oneOf("off", "optional", "required"),
            "off",
            "Whether clients show [certificates](tls.md#client-certificates).");
    public static final Setting<String> HTTP_CLIENT_AUTH = add(
            "http.client-auth",
            ENGINE,
            oneOf("same", "off", "optional", "required"),
            "same",
            "The like for the HTTP port. `same` follows `tls.client-auth`.");
    public static final Setting<String> STORE =
            add("store", ENGINE, oneOf("file", "jdbc", "raft"), "file", "Where the log lives.");
    public static final Setting<Boolean> STORE_CREATE = add(
            "store.create",
            ENGINE,
            flag(),
            "true",
            "Whether an engine that finds no store [makes one](security.md#a-missing-store). Unless set, it turns false with `tls.certificate`, `jaas.entry`, or `security.anonymous=false` or `granted`.");
    public static final Setting<Integer> SEGMENT_SIZE = add(
            "store.segment-size",
            ENGINE,
            bytes(64, 1024),
            "32MiB",
            "The size of each segment of the log: a file, or a run of rows.");
    public static final Setting<String> RAFT_ID =
            add("store.raft.id", ENGINE, text(), "", "This engine's ID in its [Raft group](raft.md).");
    public static final Setting<String> RAFT_PEERS = add(
            "store.raft.peers",
            ENGINE,
            text(),
            "",
            "The group's three or five members, this one included, as `ID@HOST:PORT` with commas between.");
    public static final Setting<String> RAFT_LISTEN = add(
            "store.raft.listen",
            ENGINE,
            text(),
            "",
            "The `HOST:PORT` on which this member listens for the others, if not its own in `store.raft.peers`.");
    public static final Setting<Secret> RAFT_SECRET = add(
            "store.raft.secret",
            ENGINE,
            secret(),
            "",
            "What the members of a group [prove to each other](tls.md#raft). On loopback, a file in the user's home folder unless it is set.");
    public static final Setting<Duration> RAFT_ELECTION_TIMEOUT = add(
            "store.raft.election-timeout",
            ENGINE,
            milliseconds(),
            "800",
            "How long a group's leader may be silent before the others elect another.");
    public static final Setting<Integer> HEAP_SHARE = add(
            "memory.percent",
            ENGINE,
            count(1, 90),
            "75",
            "The share of the JVM's maximum heap that the engine [may fill](limits.md#memory).");
    public static final Setting<Integer> CACHE_SIZE = add(
            "cache.size",
            ENGINE,
            bytes(1, 2047),
            "128MiB",
            "The most memory for message bodies; never more than a sixteenth of the engine's share of the heap.");
    public static final Setting<Boolean> AUTO_CREATE = add(
            "queues.auto-create",
            ENGINE,
            flag(),
            "true",
            "Whether a queue is created on first use. Unless set, it turns false when a user is defined.");
    public static final Setting<String> ANONYMOUS = add(
            "security.anonymous",
            ENGINE,
            oneOf("true", "granted", "false"),
            "true",
            "What a client [without a login](rights.md#clients-without-a-login) may do: send and receive anything, only what is granted to `anonymous`, or not connect. Unless set, it turns false when a user is defined.");
    public static final Setting<String> JAAS_ENTRY = add(
            "jaas.entry",
            ENGINE,
            text(),
            "",
            "The [JAAS](security.md#ldap-and-jaas) entry that checks users who are not in the store. It secures the engine, as a first user does.");
    public static final Setting<String> JAAS_FILE = add(
            "jaas.file",
            ENGINE,
            text(),
            "",
            "The file that has that entry. If blank, the JVM's own JAAS configuration.");
    public static final Setting<String> JAAS_CLASS_PATH = add(
            "jaas.class-path",
            ENGINE,
            text(),
            "",
            "The jars of login modules that are not on the class path, separated as in one.");
    public static final Setting<String> JAAS_GROUPS = add(
            "jaas.group-classes",
            ENGINE,
            text(),
            "",
            "The classes, separated by commas, of the principals by which other login modules name groups.");
    public static final Setting<Duration> JAAS_TIMEOUT =
            add("jaas.timeout", ENGINE, seconds(false), "8s", "How long a login may wait for JAAS.");
    public static final Setting<Duration> JAAS_REMEMBER = add(
            "jaas.remember",
            ENGINE,
            seconds(true),
            "1m",
            "How long a login that JAAS found right, and its groups, hold for new connections. 0 asks each time.");
    public static final Setting<Integer> LOGIN_FAILURES = add(
            "login.failures",
            ENGINE,
            count(1, 1000),
            "10",
            "How many different wrong passwords [block](security.md#failed-logins) a user at one address. Ten times as many block the address.");
    public static final Setting<Duration> LOGIN_BLOCK = add(
            "login.block",
            ENGINE,
            seconds(true),
            "5m",
            "How long failed logins are counted, and how long a block lasts. 0 never blocks.");
    public static final Setting<Integer> LOGIN_CONNECTIONS = add(
            "login.connections",
            ENGINE,
            count(1, Integer.MAX_VALUE),
            "8000",
            "The most connections that have [not yet logged in](security.md#before-the-login).");
    public static final Setting<Integer> LOGIN_CONNECTIONS_FOR_ADDRESS = add(
            "login.connections-per-address",
            ENGINE,
            count(1, Integer.MAX_VALUE),
            "4000",
            "The most of those from one address.");
    public static final Setting<Boolean> AUDIT =
            add("audit", ENGINE, flag(), "true", "Whether the engine keeps an [audit log](security.md#the-audit-log).");
    public static final Setting<String> AUDIT_FOLDER = add(
            "audit.folder",
            ENGINE,
            text(),
            "",
            "Where the audit log is kept, if not in `audit` in the data folder. Each engine needs its own.");
    public static final Setting<Integer> AUDIT_SIZE = add(
            "audit.size",
            ENGINE,
            bytes(64, 2047),
            "64MiB",
            "The most disk space for each kind of audit entry: changes, refusals and views.");
    public static final Setting<String> STARTUP_SCRIPT = add(
            "startup.script",
            ENGINE,
            text(),
            "",
            "A file of [MQSC](mqsc.md#the-start-up-script) to apply at every start, before clients are served.");
    public static final Setting<Duration> XA_TIMEOUT = add(
            "xa.timeout",
            ENGINE,
            seconds(false),
            "5m",
            "How long an XA branch may stay unprepared, where its transaction manager sets no timeout.");
    public static final Setting<Duration> OUTCOME_LEASE = add(
            "reconnect.lease",
            ENGINE,
            seconds(false),
            "15m",
            "How long the outcomes of a vanished client's calls are kept for it.");
    public static final Setting<Duration> LINGER = add(
            "reconnect.linger",
            ENGINE,
            seconds(true),
            "10s",
            "How long a vanished client's temporary destinations and non-durable subscriptions are kept for it.");
    public static final Setting<Integer> MAX_MESSAGE_SIZE =
            add("limits.message-size", ENGINE, bytes(1, 1024), "101MiB", "The largest message, headers included.");
    public static final Setting<Integer> MAX_DESTINATIONS = add(
            "limits.destinations",
            ENGINE,
            count(1, Integer.MAX_VALUE),
            "200000",
            "The most queues, subscriptions and temporary destinations, taken together.");
    public static final Setting<Integer> MAX_CONNECTIONS =
            add("limits.connections", ENGINE, count(1, Integer.MAX_VALUE), "20000", "The most open connections.");
    public static final Setting<Integer> MAX_SESSIONS =
            add("limits.sessions", ENGINE, count(1, 1_000_000), "5000", "The most sessions on one connection.");
    public static final Setting<Integer> MAX_CONSUMERS =
            add("limits.consumers", ENGINE, count(1, 1_000_000), "15000", "The most consumers on one connection.");
    public static final Setting<Integer> MAX_TEMPORARIES = add(
            "limits.temporaries",
            ENGINE,
            count(1, Integer.MAX_VALUE),
            "15000",
            "The most temporary destinations of one connection, so that a client that leaks them fails alone.");
    public static final Setting<Integer> MAX_TRANSACTION_SENDS = add(
            "limits.transaction-sends",
            ENGINE,
            count(1, 1_000_000),
            "100000",
            "The most messages that one transaction may send.");

    public static final Setting<String> PROPERTIES_FILE = add(
            "properties.file", BOTH, text(), "", "The settings file to read instead of the usual `sib.properties`.");
    public static final Setting<Integer> MAX_BRANCHES =
            add("limits.xa-branches", ENGINE, count(1, 1_000_000), "100000", "The most XA branches, in any state.");

    public static final Setting<Duration> HEARTBEAT_INTERVAL = add(
            "heartbeat.interval",
            BOTH,
            seconds(true),
            "300s",
            "How long a peer may be silent before it is pinged. 0 is never. Unless it is set, a client waits 1s for a member of a [group](failover.md#clients).",
            "com.ibm.ws.sib.jfapchannel.HEARTBEAT_INTERVAL",
            "com.ibm.ws.sib.jfapchannel.HEARTBEAT_INTERVAL_PROPERTY");
    public static final Setting<Duration> HEARTBEAT_TIMEOUT = add(
            "heartbeat.timeout",
            BOTH,
            seconds(false),
            "7s",
            "How long a pinged peer has to answer, and a new connection has to greet. Unless it is set, a client gives a member of a group 2s.",
            "com.ibm.ws.sib.jfapchannel.HEARTBEAT_TIMEOUT",
            "com.ibm.ws.sib.jfapchannel.HEARTBEAT_TIMEOUT_PROPERTY");

    public static final Setting<Duration> TRM_LINGER = add(
            "sib.trm.linger",
            BOTH,
            seconds(true),
            "3s",
            "How long a new connection or a [link](links.md#finding-the-receiver) keeps trying while no engine runs at its addresses, or their [group](failover.md#clients) has no active member. A link counts it from a standby's last answer, for up to one `sib.trm.retry`. 0 tries each once.");
    public static final Setting<Duration> TRM_RETRY = add(
            "sib.trm.retry",
            BOTH,
            seconds(false),
            "30s",
            "The pause before a broken [link](links.md) tries its addresses again.");
    public static final Setting<Boolean> LINK_CONNECT = add(
            "link.connect",
            ENGINE,
            flag(),
            "true",
            "Whether started sender channels connect. Turn it off to look into a copy of a store.");
    public static final Setting<Secret> LINK_PASSWORD = add(
            "link.password",
            ENGINE,
            secret(),
            "",
            "The password of sender channels that have a `USERID`. See [Secrets](#secrets).");
    public static final Setting<String> LINK_PASSWORDS = add(
            "link.passwords",
            ENGINE,
            text(),
            "",
            "A folder in which a file with a sender channel's name holds its password, in place of `link.password`.");
    public static final Setting<Secret> JDBC_URL = add(
            "store.jdbc.url",
            ENGINE,
            secret(),
            "",
            "The JDBC URL of the [database](jdbc.md). It counts as a secret, since it may hold a password.");
    public static final Setting<String> JDBC_USER = add("store.jdbc.user", ENGINE, text(), "", "The database's user.");
    public static final Setting<Secret> JDBC_PASSWORD =
            add("store.jdbc.password", ENGINE, secret(), "", "That user's password. See [Secrets](#secrets).");
    public static final Setting<String> JDBC_DATA_SOURCE = add(
            "store.jdbc.data-source",
            ENGINE,
            text(),
            "",
            "The JNDI name of a container's DataSource, in place of a URL.");
    public static final Setting<String> JDBC_DRIVER_PATH = add(
            "store.jdbc.driver-path",
            ENGINE,
            text(),
            "",
            "The jars of a JDBC driver that is not on the class path, separated as in one.");
    public static final Setting<String> JDBC_TABLE_PREFIX = add(
            "store.jdbc.table-prefix",
            ENGINE,
            text(),
            "detent_",
            "What the tables' names start with, after an optional schema and a dot. Each prefix is a store of its own.");
    public static final Setting<Long> JDBC_MAX_SIZE = add(
            "store.jdbc.max-size",
            ENGINE,
            space(),
            "0",
            "The size of the log's rows at which sends are refused, while consumers drain it. 0 is no limit.");
    public static final Setting<Duration> JDBC_TIMEOUT = add(
            "store.jdbc.timeout",
            ENGINE,
            seconds(false),
            "10s",
            "How long the database has to answer a login or a statement.");
    public static final Setting<Duration> JDBC_TAKEOVER = add(
            "store.jdbc.takeover-after",
            ENGINE,
            seconds(false),
            "3s",
            "How long a standby must see no sign of the active engine in the database before it takes over.");
    public static final Setting<Boolean> JDBC_FAILOVER = add(
            "sib.msgstore.jdbcFailoverOnDBConnectionLoss",
            ENGINE,
            flag(),
            "true",
            "Whether an active engine that loses its [database](jdbc.md#losing-the-database) stands down at once, so that another can take over. If false, it keeps trying while sends wait.");
    public static final Setting<Duration> JDBC_INITIAL_WAIT = add(
            "sib.msgstore.jdbcInitialDatasourceWaitTimeout",
            ENGINE,
            milliseconds(),
            "900000",
            "How long a starting engine tries to reach its database before it fails.");
    public static final Setting<Duration> JDBC_RETRY_DELAY = add(
            "sib.msgstore.jdbcStaleConnectionRetryDelay",
            ENGINE,
            milliseconds(),
            "2000",
            "The pause between tries to reach the database.");
    public static final Setting<Duration> JDBC_RETRY_DURATION = add(
            "sib.msgstore.jdbcConnectionRetryMaximumDuration",
            ENGINE,
            milliseconds(),
            "900000",
            "How long an active engine tries a database that is full, or lost without failover, before it stands down.");

    public static final Setting<String> URL =
            add("url", CLIENT, url(), "", "The engine of an adapter or a factory that is given no URL.");
    public static final Setting<String> USER =
            add("user", CLIENT, text(), "", "The user of a connection that is made without a login.");
    public static final Setting<Secret> PASSWORD =
            add("password", CLIENT, secret(), "", "That user's password. See [Secrets](#secrets).");
    public static final Setting<String> CLIENT_ID =
            add("client-id", CLIENT, text(), "", "The client ID of each connection that the factory makes.");
    public static final Setting<Duration> CONNECT_TIMEOUT =
            add("connect.timeout", CLIENT, seconds(false), "10s", "How long to wait for each address to answer.");
    public static final Setting<Duration> CALL_TIMEOUT = add(
            "call.timeout",
            CLIENT,
            seconds(false),
            "60s",
            "How long a call waits for its answer, or a send for credit.");
    public static final Setting<Duration> RECONNECT_TIMEOUT = add(
            "reconnect.timeout",
            CLIENT,
            seconds(true),
            "5m",
            "How long to try to restore a lost connection. 0 turns reconnection off.");
    public static final Setting<Integer> PREFETCH_MESSAGES = add(
            "prefetch.messages",
            CLIENT,
            count(1, 100_000),
            "2048",
            "The most messages fetched ahead for a consumer. A slow consumer gets fewer.");
    public static final Setting<Integer> PREFETCH_SIZE = add(
            "prefetch.size",
            CLIENT,
            bytes(1, 1024),
            "2MiB",
            "The most bytes fetched ahead for a consumer, passed by one message at most.");
    public static final Setting<String> APPLICATION_NAME = add(
            "application.name",
            CLIENT,
            text(),
            "",
            "The name in statistics and as `APPLTAG`, cut to 128 characters. If blank, that of the JVM's main class or jar.");
    public static final Setting<String> TEMPORARY_MODEL = add(
            "temporary-queue.model",
            CLIENT,
            text(),
            "",
            "The model queue whose attributes temporary queues get, instead of `SYSTEM.DEFAULT.MODEL.QUEUE`.");
    public static final Setting<String> OBJECT_PACKAGES = add(
            "object-message.packages",
            CLIENT,
            text(),
            "",
            "Packages, separated by commas, whose classes an ObjectMessage may hold besides the JDK's value types.");

    private Registry() {}

    /** Whether the settings make an engine a member of a failover group. */
    public static boolean sharesStore(Settings settings) {
        return !settings.get(STORE).equals("file");
    }

    public static List<Setting<?>> all() {
        return List.copyOf(ALL);
    }

    private static <T> Setting<T> add(
            String name,
            Setting.Side side,
            SettingType<T> type,
            String defaultText,
            String description,
            String... aliases) {
        T defaultValue = type.parser().apply(defaultText);
        Setting<T> setting = new Setting<>(name, side, type, defaultText, defaultValue, description, List.of(aliases));
        ALL.add(setting);
        return setting;
    }
}
