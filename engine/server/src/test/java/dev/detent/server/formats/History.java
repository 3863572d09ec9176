package dev.detent.server.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.core.journal.Change;
import dev.detent.it.fixtures.Passwords;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Id;
import dev.detent.wire.message.BodyKind;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.message.Header;
import dev.detent.wire.settings.Settings;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import jakarta.jms.Message;
import jakarta.jms.XAJMSContext;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** What users and administrators did to the store that the fixtures hold. {@link Contents} checks what must remain. */
final class History {
    static final Duration DELAY = Duration.ofDays(80 * 365);
    static final Duration LIFETIME = Duration.ofDays(100 * 365);
    static final String LAST_BOOT = "third boot";
    static final Duration END = Duration.ofHours(30);
    static final String PASSWORD = "only for a fixture";
    static final String CHANNEL = "HOME.FAR";
    static final String PADDING = " ".repeat(1000);
    static final Xid PREPARED = new Branch(1);
    static final Xid HEURISTIC = new Branch(2);

    // The keys of what cannot be known before the store is written.
    static final String STORE = "store";
    static final String POSITION = "position";
    static final String MESSAGE_ID = "message";

    /** One segment holds all, so no checkpoint is due. */
    private static final Settings SETTINGS = Site.settings("store.segment-size=2MiB");

    private static final String DEFINITIONS = """
            RESUME QMGR
            ALTER QMGR DESCR('Größe') DEADQ('dead') MAXMSGL(2000000) TRIGINT(5)
            DEFINE QLOCAL('specimens') DESCR('One of each') MAXDEPTH(50) QDEPTHHI(90)
            DEFINE QLOCAL('large')
            DEFINE QLOCAL('expired')
            DEFINE QLOCAL('mortal')
            DEFINE QLOCAL('delayed')
            DEFINE QLOCAL('counted') BOTHRESH(2)
            DEFINE QLOCAL('poison') BOTHRESH(1)
            DEFINE QLOCAL('dead')
            DEFINE QLOCAL('grouped')
            DEFINE QLOCAL('xa.in')
            DEFINE QLOCAL('xa.out')
            DEFINE QLOCAL('unconfirmed')
            DEFINE QLOCAL('scratch')
            DEFINE QLOCAL('moved') MSGDLVSQ(FIFO)
            DEFINE QLOCAL('copies')
            DEFINE QLOCAL('apps.in')
            DEFINE QALIAS('alias') TARGET('apps.in') CAPEXPRY(600)
            DEFINE QMODEL('model') MAXDEPTH(7)
            DEFINE PROCESS('process') APPLICID('program') USERDATA('data')
            DEFINE PROCESS('forgotten')
            DELETE PROCESS('forgotten')
            DEFINE TOPIC('news') TOPICSTR('news') RETSIZE(2500)
            DEFINE SUB('copier') TOPICSTR('prices/#') DEST('copies')
            DEFINE QLOCAL(FAR) USAGE(XMITQ)
            DEFINE QREMOTE('remote') RNAME('in') RQMNAME(FAR)
            DEFINE CHANNEL(FAR.HOME) CHLTYPE(RCVR) MRRTY(3)
            STOP CHANNEL(FAR.HOME)
            """;

    private final Map<String, String> shown = new HashMap<>();

    private record Branch(int number) implements Xid {
        @Override
        public int getFormatId() {
            return 4660;
        }

        @Override
        public byte[] getGlobalTransactionId() {
            return new byte[] {(byte) number};
        }

        @Override
        public byte[] getBranchQualifier() {
            return new byte[] {-1};
        }
    }

    private History() {}

    /** Over 1,088 KiB, so that it is stored in pieces. */
    static byte[] largeBody() {
        byte[] body = new byte[1_150_000];
        for (int i = 0; i < body.length; i += 10_000) {
            body[i] = (byte) (1 + i / 10_000);
        }
        return body;
    }

    /** Writes both stores, and returns what the first showed at the end. */
    static Map<String, String> write(Path home, Path far) throws Exception {
        Site.at(new PastClocks("first boot", Duration.ZERO), home, SETTINGS).close();
        try (BareLog log = BareLog.inFiles(home)) {
            log.append(new Change.Restored()); // As a group's forced recovery leaves it, outside any checkpoint.
        }
        try (Site site = Site.at(new PastClocks("first boot", Duration.ofHours(1)), home, SETTINGS);
                JMSContext context = site.client()) {
            site.mqsc(DEFINITIONS);
            send(context.createProducer().setTimeToLive(3_600_000), context, "expired", "gone");
        }
        Site.at(new PastClocks("second boot", Duration.ofHours(3)), home, SETTINGS)
                .close(); // Its downtime is doubted,
        History history = new History();
        try (Site site =
                Site.at(new PastClocks("second boot", Duration.ofHours(28)), home, SETTINGS)) { // and believed.
            site.await(Subject.QUEUE, "expired", "CURDEPTH", "0");
            history.sendMessages(site);
            fail(site);
            tidy(site);
            history.publish(site);
            prepareBranches(site);
            link(site, far);
            secure(site);
        }
        try (Site site = Site.at(new PastClocks(LAST_BOOT, END), home, SETTINGS)) {
            leaveAnOutcome(site);
            history.shown.putAll(site.definitions());
            history.shown.put(STORE, site.row(Subject.ENGINE, "").get("STORE"));
        }
        return history.shown;
    }

    static void send(JMSContext context, String queue, String text) {
        send(context.createProducer(), context, queue, text);
    }

    private static void send(JMSProducer producer, JMSContext context, String queue, String text) {
        producer.send(context.createQueue(queue), text);
    }

    private static Message take(JMSContext context, String queue) {
        try (var consumer = context.createConsumer(context.createQueue(queue))) {
            return Objects.requireNonNull(consumer.receive(Site.PATIENCE.toMillis()), queue);
        }
    }

    private void sendMessages(Site site) throws Exception {
        try (JMSContext context = site.client()) {
            Specimens.send(context);
            context.createProducer().send(context.createQueue("large"), largeBody());
            send(context.createProducer().setDeliveryDelay(DELAY.toMillis()), context, "delayed", "at last");
            Message mortal = context.createTextMessage("for a century");
            context.createProducer().setTimeToLive(LIFETIME.toMillis()).send(context.createQueue("mortal"), mortal);
            shown.put(MESSAGE_ID, mortal.getJMSMessageID());
            for (String text : new String[] {"a1", "b1", "a2"}) {
                send(
                        context.createProducer().setProperty("JMSXGroupID", text.substring(0, 1)),
                        context,
                        "grouped",
                        text);
            }
        }
    }

    private static void fail(Site site) {
        try (JMSContext context = site.client(JMSContext.SESSION_TRANSACTED)) {
            send(context, "counted", "failed once");
            send(context, "poison", "dead letter");
            context.commit();
            take(context, "counted");
            take(context, "poison");
            send(context, "scratch", "rolled back");
            context.rollback();
        }
        site.await(Subject.QUEUE, "dead", "CURDEPTH", "1");
    }

    private static void tidy(Site site) throws IOException {
        try (JMSContext context = site.client()) {
            send(context, "scratch", "consumed");
            take(context, "scratch");
            send(context, "scratch", "moved");
            site.mqsc("MOVE QLOCAL('scratch') TOQLOCAL('moved')");
            send(context, "scratch", "discarded");
            site.engine().administrator().execute(new AdminCommand(Verb.DISCARD, Subject.QUEUE, "scratch", Map.of()));
            send(context, "scratch", "cleared");
        }
        site.mqsc("CLEAR QLOCAL('scratch')\nDELETE QLOCAL('scratch')");
    }

    private void publish(Site site) throws Exception {
        try (JMSContext context = site.client()) {
            context.setClientID("trader");
            var prices = context.createTopic("prices/tea");
            context.createDurableConsumer(prices, "dear", "price > 10", false).close();
            context.createSharedDurableConsumer(prices, "all").close();
            for (int price : new int[] {5, 50}) {
                context.createProducer().setProperty("price", price).send(prices, "at " + price);
            }
            for (int i = 1; i <= 4; i++) {
                context.createProducer().send(context.createTopic("news"), "news " + i + PADDING);
            }
            site.await(Subject.TOPIC_STATUS, "news", "RETMSGS", "2");
            Message oldest = context.createConsumer(context.createTopic("news?from=oldest"))
                    .receive(Site.PATIENCE.toMillis());
            shown.put(POSITION, oldest.getStringProperty("JMS_Detent_Position"));
        }
    }

    private static void prepareBranches(Site site) throws Exception {
        try (JMSContext context = site.client()) {
            send(context, "xa.in", "taken in a branch");
        }
        try (XAJMSContext context =
                site.factory().createXAContext("", site.engine().adminToken())) {
            XAResource resource = context.getXAResource();
            Xid finished = new Branch(3);
            prepare(resource, finished, () -> send(context, "xa.out", "rolled back"));
            resource.rollback(finished);
            prepare(resource, HEURISTIC, () -> send(context, "xa.out", "committed by an administrator"));
            prepare(resource, PREPARED, () -> {
                take(context, "xa.in");
                send(context, "xa.out", "sent in a branch");
            });
        }
        site.mqsc("RESOLVE INDOUBT('4660:02:ff') ACTION(COMMIT)");
    }

    private static void prepare(XAResource resource, Xid branch, Runnable work) throws Exception {
        resource.start(branch, XAResource.TMNOFLAGS);
        work.run();
        resource.end(branch, XAResource.TMSUCCESS);
        assertThat(resource.prepare(branch)).isEqualTo(XAResource.XA_OK);
    }

    /** Two messages cross, the third is left in doubt, and the fourth waits. The sender is left stopped. */
    private static void link(Site site, Path folder) throws IOException {
        try (JMSContext context = site.client()) {
            try (Site far = Site.serving(folder, Site.settings("name=FAR"))) {
                far.mqsc("""
                        DEFINE QLOCAL('in')
                        DEFINE SUB('listener') TOPICSTR('weather') DEST('in')
                        DEFINE CHANNEL(HOME.FAR) CHLTYPE(RCVR) USEDLQ(NO)""");
                site.mqsc("DEFINE CHANNEL(HOME.FAR) CHLTYPE(SDR) XMITQ(FAR) " + connectionTo(far)
                        + "\nSTART CHANNEL(HOME.FAR)");
                send(context, "remote", "1");
                send(context, "remote", "2");
                site.await(Subject.CHANNEL_STATUS, CHANNEL, "LSTSEQNO", "2");
                site.await(Subject.CHANNEL_STATUS, CHANNEL, "SUBCOUNT", "1");
                far.mqsc("ALTER QLOCAL('in') PUT(DISABLED)");
                send(context, "remote", "3");
                site.await(Subject.CHANNEL_STATUS, CHANNEL, "STATUS", "PAUSED");
                site.mqsc(
                        "STOP CHANNEL(HOME.FAR) MODE(FORCE)\nALTER CHANNEL(HOME.FAR) CHLTYPE(SDR) CONNAME('far.invalid')");
            }
            send(context, "remote", "4");
        }
    }

    static String connectionTo(Site receiver) {
        return "CONNAME('127.0.0.1(" + URI.create(receiver.url()).getPort() + ")')";
    }

    private static void secure(Site site) throws Exception {
        AdminCommand define =
                new AdminCommand(Verb.DEFINE, Subject.USER, "ada", Map.of("HASH", Passwords.quickHashOf(PASSWORD)));
        site.engine().administrator().execute(define.with("ADMIN", "YES"));
        site.engine()
                .administrator()
                .execute(new AdminCommand(Verb.DEFINE, Subject.USER, "bob", define.attributes())
                        .with("GROUPS", "apps,ops"));
        site.mqsc("""
                SET AUTHREC PROFILE('apps.**') OBJTYPE(QUEUE) GROUP('apps') AUTHADD(PUT,INQ)
                SET AUTHREC PROFILE('apps.in') OBJTYPE(QUEUE) PRINCIPAL('ada') AUTHADD(GET)
                SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('bob') AUTHADD(CONNECT,MONITOR)
                SET AUTHREC PROFILE('news') OBJTYPE(TOPIC) PRINCIPAL('bob') AUTHADD(SUB)
                SET AUTHREC PROFILE(FAR.HOME) OBJTYPE(CHANNEL) SUBJECT('CN=far') AUTHADD(CONNECT)
                SET AUTHREC PROFILE('large') OBJTYPE(QUEUE) PRINCIPAL('bob') AUTHADD(GET)
                DELETE AUTHREC PROFILE('large') OBJTYPE(QUEUE) PRINCIPAL('bob')""");
    }

    private static void leaveAnOutcome(Site site) throws IOException {
        Header header = new Header(
                BodyKind.BYTES, true, 4, new Id(1, 2, 3), 0, 0, 0, Address.queue("unconfirmed"), null, null, null);
        try (ForgetfulClient client = new ForgetfulClient(site)) {
            client.send(EncodedMessage.of(header, Map.of(), new byte[1]).bytes());
        }
    }
}
