package dev.detent.it.rights;

import static dev.detent.it.rights.Operation.admin;

import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import jakarta.jms.XAConnection;
import java.util.ArrayList;
import java.util.List;
import javax.transaction.xa.XAResource;

/** Every operation, and the right that it needs. */
final class Table {
    private static final String DEPTH = "DIS QL(@.Q) CURDEPTH";
    private static final String MONITOR = "MONITOR QMGR";
    private static final String ADMIN = "ADMIN QMGR";
    private static final String RECEIVER = "DEFINE CHANNEL(@.C) CHLTYPE(RCVR)";
    private static final String SUBSCRIPTION = "DEFINE SUB(@.S) TOPICSTR('@/t')";
    private static final String RECORD = "OBJTYPE(QUEUE) GROUP(@)";
    private static final String GRANTED = "SET AUTHREC PROFILE(@.Q) " + RECORD + " AUTHADD(PUT)";
    private static final int QUEUE = 2016;

    private Table() {}

    static List<Operation> all() {
        List<Operation> all = new ArrayList<>(messaging());
        all.addAll(displays());
        all.addAll(definitions());
        all.addAll(actions());
        all.addAll(routes());
        return all;
    }

    private static List<Operation> messaging() {
        return List.of(
                new Operation("send", "PUT QUEUE @.Q")
                        .jms((connection, scene) -> send(connection, session -> session.createQueue(scene.fill("@.Q"))))
                        .http("POST messages {'queue':'@.Q','text':'x'}")
                        .lineAlways("send -q @.Q x")
                        .changes(DEPTH),
                new Operation("send by an alias", "PUT QUEUE @.A")
                        .given("DEFINE QALIAS(@.A) TARGET(@.Q)")
                        .jms((connection, scene) -> send(connection, session -> session.createQueue(scene.fill("@.A"))))
                        .changes(DEPTH),
                new Operation("send to a remote queue", "PUT QUEUE @.R")
                        .given("DEFINE QL(@.X) USAGE(XMITQ); DEFINE QREMOTE(@.R) RNAME(FAR) RQMNAME(@.X)")
                        .jms((connection, scene) -> send(connection, session -> session.createQueue(scene.fill("@.R"))))
                        .changes("DIS QL(@.X) CURDEPTH"),
                new Operation("send to another engine", "PUT QUEUE @.** + PUT RQMNAME @.X")
                        .given("DEFINE QL(@.X) USAGE(XMITQ)")
                        .jms((connection, scene) ->
                                send(connection, session -> session.createQueue(scene.fill("queue://@.X/@.Q"))))
                        .changes("DIS QL(@.X) CURDEPTH"),
                new Operation("send by a name for this engine", "PUT RQMNAME @.HERE + PUT QUEUE @.Q")
                        .given("DEFINE QREMOTE(@.HERE) RQMNAME(BANK)")
                        .jms((connection, scene) ->
                                send(connection, session -> session.createQueue(scene.fill("queue://@.HERE/@.Q"))))
                        .changes(DEPTH),
                new Operation("send to a queue that is made on first use", "PUT QUEUE @.NEW")
                        .jms((connection, scene) ->
                                send(connection, session -> session.createQueue(scene.fill("@.NEW"))))
                        .changes("DIS QL(@.NEW) CURDEPTH"),
                new Operation("publish", "PUB TOPICSTR @")
                        .given(SUBSCRIPTION + " DEST(@.Q)")
                        .jms((connection, scene) -> send(connection, session -> session.createTopic(scene.fill("@/t"))))
                        .http("POST messages {'topic':'@/t','text':'x'}")
                        .line("send -t @/t x")
                        .changes(DEPTH),
                new Operation("publish below a topic object", "PUB TOPIC @.T")
                        .given("DEFINE TOPIC(@.T) TOPICSTR('@/');" + SUBSCRIPTION + " DEST(@.Q)")
                        .jms((connection, scene) -> send(connection, session -> session.createTopic(scene.fill("@/t"))))
                        .changes(DEPTH),
                new Operation("receive", "GET QUEUE @.Q")
                        .jms((connection, scene) -> receive(connection, scene.fill("@.Q")))
                        .line("receive -q @.Q --count 1")
                        .shows(Scene.BODY)
                        .changes(DEPTH),
                new Operation("receive by an alias", "GET QUEUE @.A")
                        .given("DEFINE QALIAS(@.A) TARGET(@.Q)")
                        .jms((connection, scene) -> receive(connection, scene.fill("@.A")))
                        .shows(Scene.BODY)
                        .changes(DEPTH),
                new Operation("browse", "ALLADM,GET QUEUE @.Q + BROWSE QUEUE @.Q")
                        .jms((connection, scene) -> {
                            Session session = connection.createSession();
                            return ((Message) session.createBrowser(session.createQueue(scene.fill("@.Q")))
                                            .getEnumeration()
                                            .nextElement())
                                    .getBody(String.class);
                        })
                        .http("GET message/body?queue=@.Q&id=$ID")
                        .lineAlways("browse -q @.Q")
                        .showsBody(),
                new Operation("an administrator's view of a body", ADMIN + " + VIEW QMGR")
                        .http("GET message/body?queue=@.Q&id=$ID")
                        .line("browse -q @.Q")
                        .showsBody(),
                new Operation("search in bodies", ADMIN + " + BROWSE QUEUE @.Q")
                        .http("GET messages?queue=@.Q&text=secret")
                        .shows("$ID"),
                new Operation("export", ADMIN + " + BROWSE QUEUE @.Q")
                        .lineAlways("export -q @.Q @.jsonl")
                        .shows("Exported 1"),
                new Operation("backup", ADMIN + " + VIEW QMGR")
                        .lineAlways("backup @.copy")
                        .shows("@.copy"),
                new Operation("subscribe", "SUB TOPICSTR @/t")
                        .jms((connection, scene) -> {
                            Session session = connection.createSession();
                            return session.createSharedDurableConsumer(
                                    session.createTopic(scene.fill("@/t")), scene.fill("@.S"));
                        })
                        .changes("DIS SUB(@.S) SUBUSER"),
                new Operation("unsubscribe", "SUB TOPICSTR @/t")
                        .given(SUBSCRIPTION)
                        .jms((connection, scene) -> {
                            connection.createSession().unsubscribe(scene.fill("@.S"));
                            return "";
                        })
                        .changes("DIS SUB(@.S) SUBUSER"),
                new Operation("commit another's branch", "PUT QUEUE @.Q + RECOVER QMGR")
                        .given(Scene::branch)
                        .jms((connection, scene) -> {
                            connection.createXASession().getXAResource().commit(scene.xid, false);
                            return "";
                        })
                        .changes(DEPTH),
                new Operation("scan as a recovery login", "RECOVER QMGR")
                        .given(Scene::branch)
                        .jms((connection, scene) -> List.of(
                                connection.createXASession().getXAResource().recover(XAResource.TMSTARTRSCAN)))
                        .shows("$XID"));
    }

    private static List<Operation> displays() {
        String ofQueue = "DSP QUEUE @.Q";
        return List.of(
                admin("DISPLAY ENGINE -", "DSP QMGR")
                        .mqsc("DIS QMGR")
                        .pcf(2)
                        .http("GET engine")
                        .shows("BANK"),
                admin("DISPLAY QUEUE @.Q", ofQueue)
                        .mqsc("DIS QL(@.Q)")
                        .pcf(13, QUEUE, "@.Q")
                        .shows("@.Q"),
                admin("DISPLAY ANY_QUEUE @.Q", ofQueue)
                        .mqsc("DIS Q(@.Q)")
                        .http("GET queue-definitions?name=@.Q")
                        .shows("QLOCAL"),
                admin("DISPLAY QUEUE_STATUS @.Q", ofQueue)
                        .mqsc("DIS QS(@.Q)")
                        .pcf(41, QUEUE, "@.Q")
                        .http("GET queues?name=@.Q")
                        .shows("@.Q"),
                admin("DISPLAY QUEUE_HANDLE @.Q", ofQueue)
                        .given(Scene::consumer)
                        .mqsc("DIS QS(@.Q) TYPE(HANDLE)")
                        .http("GET consumers?name=@.Q")
                        .shows("CONN"),
                admin("DISPLAY QUEUE_STATISTICS @.Q", ofQueue)
                        .mqsc("DIS GETSTATS(@.Q)")
                        .shows("GETS"),
                admin("DISPLAY SELECTOR_STATISTICS @.Q", ofQueue)
                        .given(Scene::consumer)
                        .mqsc("DIS SELSTATS(@.Q)")
                        .shows("GETS"),
                admin("DISPLAY MESSAGE @.Q MSGID('$ID')", ofQueue).shows("AVAILABLE"),
                new Operation("explain", ofQueue)
                        .http("GET message/explanation?queue=@.Q&id=$ID")
                        .line("explain @.Q $ID")
                        .shows("has no consumer"),
                admin("DISPLAY ALIAS @.A", "DSP QUEUE @.A")
                        .given("DEFINE QALIAS(@.A)")
                        .mqsc("DIS QA(@.A)")
                        .shows("QALIAS"),
                admin("DISPLAY MODEL @.M", "DSP QUEUE @.M")
                        .given("DEFINE QMODEL(@.M)")
                        .mqsc("DIS QM(@.M)")
                        .shows("QMODEL"),
                admin("DISPLAY REMOTE @.R", "DSP QUEUE @.R")
                        .given("DEFINE QREMOTE(@.R)")
                        .mqsc("DIS QR(@.R)")
                        .shows("QREMOTE"),
                admin("DISPLAY TOPIC @.T", "DSP TOPIC @.T")
                        .given("DEFINE TOPIC(@.T) TOPICSTR('@/t')")
                        .mqsc("DIS TOPIC(@.T)")
                        .pcf(174, 2092, "@.T")
                        .http("GET topic-definitions?name=@.T")
                        .shows("@/t"),
                admin("DISPLAY TOPIC_STATUS @/t", "DSP TOPICSTR @")
                        .mqsc("DIS TPS('@/t')")
                        .http("GET topics?name=@/t")
                        .shows("SUBCOUNT"),
                admin("DISPLAY SUBSCRIPTION @.S", "DSP TOPICSTR @")
                        .given(SUBSCRIPTION)
                        .mqsc("DIS SUB(@.S)")
                        .shows("@/t"),
                admin("DISPLAY SUBSCRIPTION_STATUS @.S", "DSP TOPICSTR @")
                        .given(SUBSCRIPTION)
                        .mqsc("DIS SBS(@.S)")
                        .http("GET subscriptions?name=@.S")
                        .shows("@/t"),
                admin("DISPLAY PROCESS @.P", "DSP PROCESS @.P")
                        .given("DEFINE PROCESS(@.P) APPLICID(@.RUN)")
                        .mqsc("DIS PRO(@.P)")
                        .pcf(7, 2012, "@.P")
                        .shows("@.RUN"),
                admin("DISPLAY CHANNEL @.C", "DSP CHANNEL @.C")
                        .given(RECEIVER)
                        .mqsc("DIS CHL(@.C)")
                        .shows("RCVR"),
                admin("DISPLAY CHANNEL_STATUS @.C", "DSP CHANNEL @.C")
                        .given(RECEIVER + "; STOP CHANNEL(@.C)")
                        .mqsc("DIS CHS(@.C)")
                        .http("GET links?name=@.C")
                        .shows("STOPPED"),
                admin("DISPLAY CONNECTION *", MONITOR)
                        .mqsc("DIS CONN(*) ALL")
                        .http("GET connections")
                        .shows("CONNAME"),
                admin("DISPLAY BRANCH $XID", MONITOR)
                        .given(Scene::branch)
                        .mqsc("DIS INDOUBT('$XID')")
                        .http("GET transactions")
                        .line("xa list")
                        .shows("PREPARED"),
                admin("DISPLAY USER founder", MONITOR).line("user list").shows("GROUPS"),
                admin("DISPLAY SETTING *", MONITOR).http("GET settings").shows("store.segment-size"),
                admin("DISPLAY APPLICATION_STATISTICS *", MONITOR)
                        .mqsc("DIS APSTATS(*)")
                        .shows("GETS"),
                admin("DISPLAY HOLDER *", MONITOR),
                admin("DISPLAY PENDING_WORK *", MONITOR),
                admin("DISPLAY USAGE *", MONITOR),
                admin("DISPLAY SUPPORT jvm", MONITOR + " + " + ADMIN),
                admin("DISPLAY STALLED_GROUP *", MONITOR),
                admin("DISPLAY PAUSED_ENDPOINT *", MONITOR),
                admin("DISPLAY LOGIN_BLOCK *", MONITOR),
                admin("DISPLAY MEMBER *", MONITOR).http("GET members"),
                admin("DISPLAY AUTHREC @.Q", MONITOR)
                        .given(GRANTED)
                        .mqsc("DIS AUTHREC PROFILE(@.Q)")
                        .pcf(87, 1228, 17, 3067, "@.Q", 1016, 1)
                        .line("rights list")
                        .shows("@.Q"),
                admin("DISPLAY ENTAUTH @.Q " + RECORD, MONITOR)
                        .given(GRANTED)
                        .mqsc("DIS ENTAUTH OBJNAME(@.Q) " + RECORD)
                        .pcf(88, 3068, "@", 1118, 2, 1016, 1, 3046, "@.Q")
                        .shows("@.Q"));
    }

    private static List<Operation> definitions() {
        List<Operation> all = new ArrayList<>();
        for (String kind : List.of(
                "QUEUE QLOCAL QUEUE",
                "ALIAS QALIAS QUEUE",
                "MODEL QMODEL QUEUE",
                "REMOTE QREMOTE QUEUE",
                "PROCESS PROCESS PROCESS",
                "CHANNEL CHANNEL CHANNEL CHLTYPE(RCVR)",
                "TOPIC TOPIC TOPIC TOPICSTR('@/t')")) {
            String[] words = (kind + " ").split(" ", -1);
            String subject = words[0] + " @.N ";
            String object = words[1] + "(@.N) ";
            String profile = " " + words[2] + " @.N";
            String define = "DEFINE " + object + words[3];
            String look = "DISPLAY " + object + "DESCR";
            String parent = words[0].equals("TOPIC") ? "CHG TOPICSTR @ + " : "";
            all.add(admin("DEFINE " + subject + words[3], parent + "ALLADM" + profile + " + CRT" + profile)
                    .mqsc(define)
                    .changes(look));
            all.add(admin("ALTER " + subject + "DESCR(NEW)", "CRT,DLT" + profile + " + CHG" + profile)
                    .given(define)
                    .mqsc("ALTER " + object + "DESCR(NEW)")
                    .changes(look));
            all.add(admin("DELETE " + subject, "CRT,CHG" + profile + " + DLT" + profile)
                    .given(define)
                    .mqsc("DELETE " + object)
                    .changes(look));
        }
        all.get(0).pcf(11, QUEUE, "@.N", 20, 1).line("queue define @.N");
        all.get(1).pcf(8, QUEUE, "@.N", 20, 1, 2013, "NEW").lineAlways("mqsc");
        all.get(2).pcf(12, QUEUE, "@.N").line("queue delete @.N");
        String sub = "DIS SUB(@.S) SUBUSER";
        String record = "DIS AUTHREC " + RECORD;
        String user = "USER @.U";
        all.addAll(List.of(
                admin("DEFINE QUEUE @.Q REPLACE DESCR(NEW)", "CRT QUEUE @.Q + CHG QUEUE @.Q")
                        .mqsc("DEFINE QL(@.Q) REPLACE DESCR(NEW)")
                        .changes("DIS QL(@.Q) DESCR"),
                admin("DEFINE QUEUE @.N LIKE(@.Q)", "CRT QUEUE @.N + DSP QUEUE @.Q")
                        .mqsc("DEFINE QL(@.N) LIKE(@.Q)")
                        .pcf(10, 3001, "@.Q", 3002, "@.N", 20, 1)
                        .changes("DIS QL(@.N) DESCR"),
                admin("ALTER ENGINE - DESCR(@)", "DSP,CTRL QMGR + CHG QMGR")
                        .mqsc("ALTER QMGR DESCR(@)")
                        .pcf(1, 2014, "@")
                        .changes("DIS QMGR DESCR"),
                admin("DEFINE SUBSCRIPTION @.S TOPICSTR('@/t')", "ALL TOPICSTR @ + CRT TOPICSTR @")
                        .mqsc(SUBSCRIPTION)
                        .changes(sub),
                admin("ALTER SUBSCRIPTION @.S SUBUSER(X)", "CRT TOPICSTR @ + CHG TOPICSTR @")
                        .given(SUBSCRIPTION)
                        .mqsc("ALTER SUB(@.S) SUBUSER(X)")
                        .changes(sub),
                admin("DELETE SUBSCRIPTION @.S", "CHG TOPICSTR @ + DLT TOPICSTR @")
                        .given(SUBSCRIPTION)
                        .mqsc("DELETE SUB(@.S)")
                        .changes(sub),
                admin("SET AUTHREC @.Q " + RECORD + " AUTHADD(PUT)", "ALL,MONITOR QMGR + ALL QUEUE @.Q + " + ADMIN)
                        .mqsc(GRANTED)
                        .pcf(90, 3067, "@.Q", 1016, 1, 1116, new int[] {11}, 3066, "@")
                        .line("rights grant put -q @.Q --group @")
                        .changes(record),
                admin("DELETE AUTHREC @.Q " + RECORD, "ALL,MONITOR QMGR + " + ADMIN)
                        .given(GRANTED)
                        .mqsc("DELETE AUTHREC PROFILE(@.Q) " + RECORD)
                        .pcf(89, 3067, "@.Q", 1016, 1, 3066, "@")
                        .changes(record),
                admin("DEFINE USER @.U HASH('$HASH')", "ALL,CRT QMGR + " + ADMIN)
                        .changes(user),
                admin("ALTER USER @.U ADMIN(YES)", "ALL QMGR + " + ADMIN)
                        .given(scene -> scene.bank.addUser(scene.fill("@.U")))
                        .line("user promote @.U")
                        .changes(user),
                admin("DELETE USER @.U", "ALL QMGR + " + ADMIN)
                        .given(scene -> scene.bank.addUser(scene.fill("@.U")))
                        .line("user remove @.U")
                        .changes(user)));
        return all;
    }

    private static List<Operation> actions() {
        String clear = "CHG,DLT QUEUE @.Q + CLR QUEUE @.Q";
        String status = "DIS CHS(@.C) STATUS";
        String branch = "DIS INDOUBT('$XID') STATE";
        String resolve = "CHG,CTRL QMGR + CTRLX QMGR";
        String control = "CHG,CTRLX QMGR + CTRL QMGR";
        String channel = "CHG,CTRL CHANNEL @.C + CTRLX CHANNEL @.C";
        return List.of(
                admin("CLEAR QUEUE @.Q", clear)
                        .mqsc("CLEAR QL(@.Q)")
                        .pcf(9, QUEUE, "@.Q")
                        .changes(DEPTH),
                admin("DISCARD QUEUE @.Q", clear)
                        .http("POST messages/delete {'queue':'@.Q','all':true}")
                        .changes(DEPTH),
                admin("MOVE QUEUE @.Q TOQLOCAL(@.N)", "CHG QUEUE @.N + " + clear)
                        .given("DEFINE QL(@.N)")
                        .mqsc("MOVE QL(@.Q) TOQLOCAL(@.N)")
                        .http("POST messages/move {'queue':'@.Q','to':'@.N','all':true}")
                        .changes(DEPTH),
                admin("REDRIVE QUEUE @.DEAD", "CHG QUEUE @.Q + CLR QUEUE @.DEAD")
                        .given(Scene::deadLetter)
                        .http("POST messages/redrive {'queue':'@.DEAD','all':true}")
                        .changes(DEPTH),
                admin("RESET QUEUE_STATUS @.Q", "DSP QUEUE @.Q + CHG QUEUE @.Q")
                        .mqsc("RESET QSTATS(@.Q)")
                        .pcf(17, QUEUE, "@.Q"),
                admin("RESET QUEUE_STATISTICS @.Q", "DSP QUEUE @.Q + CHG QUEUE @.Q")
                        .mqsc("RESET GETSTATS(@.Q)")
                        .shows("GETS"),
                admin("RESET SELECTOR_STATISTICS @.Q", "DSP QUEUE @.Q + CHG QUEUE @.Q")
                        .given(Scene::consumer)
                        .mqsc("RESET SELSTATS(@.Q)")
                        .shows("GETS"),
                admin("RESET APPLICATION_STATISTICS *", MONITOR + " + CHG QMGR")
                        .mqsc("RESET APSTATS(*)")
                        .shows("GETS"),
                admin("STOP CONNECTION $CONN", control)
                        .given(Scene::consumer)
                        .mqsc("STOP CONN($CONN)")
                        .changes("DIS QL(@.Q) IPPROCS"),
                admin("STOP CHANNEL @.C", "CHG CHANNEL @.C + CTRL CHANNEL @.C")
                        .given(RECEIVER)
                        .mqsc("STOP CHL(@.C)")
                        .changes(status),
                admin("START CHANNEL @.C", "CHG CHANNEL @.C + CTRL CHANNEL @.C")
                        .given(RECEIVER + "; STOP CHL(@.C)")
                        .mqsc("START CHL(@.C)")
                        .changes(status),
                admin("RESET CHANNEL @.C", channel).given(RECEIVER).mqsc("RESET CHL(@.C)"),
                admin("COMMIT CHANNEL @.C", channel)
                        .given(RECEIVER)
                        .mqsc("RESOLVE CHL(@.C) ACTION(COMMIT)")
                        .failsAnyway(),
                admin("ROLLBACK CHANNEL @.C", channel)
                        .given(RECEIVER)
                        .mqsc("RESOLVE CHL(@.C) ACTION(BACKOUT)")
                        .failsAnyway(),
                admin("COMMIT BRANCH $XID", resolve)
                        .given(Scene::branch)
                        .mqsc("RESOLVE INDOUBT('$XID') ACTION(COMMIT)")
                        .line("xa commit $XID")
                        .changes(DEPTH),
                admin("ROLLBACK BRANCH $XID", resolve)
                        .given(Scene::branch)
                        .mqsc("RESOLVE INDOUBT('$XID') ACTION(BACKOUT)")
                        .changes(branch),
                admin("FORGET BRANCH $XID", resolve)
                        .given(Scene::branch)
                        .given("RESOLVE INDOUBT('$XID') ACTION(COMMIT)")
                        .mqsc("RESOLVE INDOUBT('$XID') ACTION(FORGET)")
                        .changes(branch),
                admin("SUSPEND ENGINE -", control).mqsc("SUSPEND QMGR").changes("DIS QMSTATUS STATUS"),
                admin("RESUME ENGINE -", control).mqsc("RESUME QMGR"),
                admin("STOP ENGINE -", control).mqsc("STOP QMGR").failsAnyway(),
                admin("REINSTATE ENGINE -", control).mqsc("REINSTATE QMGR"),
                admin("UPGRADE ENGINE -", ADMIN).mqsc("UPGRADE QMGR"),
                admin("HANDOVER MEMBER -", control).failsAnyway(),
                admin("REPLACE MEMBER a WITH(D)", ADMIN + " + VIEW QMGR").failsAnyway(),
                admin("DELETE LOGIN_BLOCK 192.0.2.1", "ALL,MONITOR QMGR + " + ADMIN)
                        .failsAnyway());
    }

    /** Those that stand for no one command. */
    private static List<Operation> routes() {
        return List.of(
                new Operation("list messages", "DSP QUEUE @.Q + CLR QUEUE @.Q")
                        .http("GET messages?queue=@.Q")
                        .shows("$ID"),
                new Operation("show a message without its body", "DSP QUEUE @.Q + CLR QUEUE @.Q")
                        .http("GET message?queue=@.Q&id=$ID")
                        .shows("\"withheld\":true"),
                new Operation("metrics", "ALL QMGR + " + MONITOR)
                        .http("GET /metrics")
                        .shows("detent_"),
                new Operation("findings", MONITOR).http("GET findings"),
                new Operation("audit log", MONITOR + " + " + ADMIN)
                        .http("GET audit")
                        .shows("entries"),
                new Operation("MQSC by HTTP", "CLR QUEUE @.Q")
                        .http("POST mqsc {'command':'CLEAR QL(@.Q)'}")
                        .changes(DEPTH));
    }

    private interface Target {
        Destination in(Session session) throws JMSException;
    }

    private static Object send(XAConnection connection, Target target) throws JMSException {
        Session session = connection.createSession();
        session.createProducer(target.in(session)).send(session.createMessage());
        return "";
    }

    private static Object receive(XAConnection connection, String queue) throws JMSException {
        Session session = connection.createSession(Session.CLIENT_ACKNOWLEDGE);
        Message message = session.createConsumer(session.createQueue(queue)).receive(Bank.PATIENCE);
        message.acknowledge();
        return message.getBody(String.class);
    }
}
