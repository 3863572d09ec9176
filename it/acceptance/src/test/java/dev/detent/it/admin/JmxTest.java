package dev.detent.it.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.detent.admin.jmx.AdministrationMXBean;
import dev.detent.admin.jmx.AdministrationMXBean.Page;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.server.Server;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.BranchId;
import jakarta.jms.Session;
import jakarta.jms.XAConnection;
import jakarta.jms.XASession;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import javax.management.JMException;
import javax.management.JMX;
import javax.management.MBeanInfo;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JmxTest extends EngineFixture {
    private static final MBeanServer BEANS = ManagementFactory.getPlatformMBeanServer();
    private static final String NAME = "dev.detent:type=Administration,name=QM1";

    private AdministrationMXBean jmx;
    private String token;

    @BeforeEach
    void findBean() throws JMException {
        jmx = JMX.newMXBeanProxy(BEANS, new ObjectName(NAME), AdministrationMXBean.class);
        token = server.access().token();
    }

    @Test
    void aQueueIsDefinedAlteredReadClearedAndDeleted() throws Exception {
        jmx.define("", token, "queue", "orders", "MAXDEPTH(5) DESCR('Today''s (new) orders') NOSHARE");
        jmx.alter("", token, "QUEUE", "orders", "BOQNAME('failed')");
        send("orders", 2);

        assertThat(jmx.queue("", token, "orders"))
                .containsAllEntriesOf(Map.of("MAXDEPTH", "5", "DESCR", "Today's (new) orders", "SHARE", "NO"))
                .containsAllEntriesOf(Map.of("BOQNAME", "failed", "CURDEPTH", "2", "ENQUEUED", "2"));
        assertThat(jmx.resetStatistics("", token, "ord*", "").getRows().get(0)).containsEntry("MSGSIN", "2");
        assertThatThrownBy(() -> jmx.delete("", token, "QUEUE", "orders", ""))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageStartingWith("NOT_EMPTY")
                .hasNoCause();
        jmx.clear("", token, "orders");
        assertThat(jmx.queue("", token, "orders")).containsEntry("CURDEPTH", "0");
        send("orders", 1);
        jmx.delete("", token, "QUEUE", "orders", "PURGE");
        assertThatThrownBy(() -> jmx.queue("", token, "orders")).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void badArgumentsAreExplained() {
        assertThatThrownBy(() -> jmx.display("", token, "LISTENER", "*", null))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("QUEUE_STATUS");
        assertThatThrownBy(() -> jmx.define("", token, "QUEUE", "q", "MAXDEPTH(5"))
                .isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> jmx.define("", token, "QUEUE", "q", "CLUSTER(SALES)"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("CLUSTER");
        assertThatThrownBy(() -> jmx.mqsc("", token, "DELETE QLOCAL(NONE)"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("NONE");
    }

    @Test
    void messagesAreMovedAndDeadLettersSentBack() throws Exception {
        jmx.mqsc("", token, "DEFINE QLOCAL(DEAD)");
        jmx.mqsc("", token, "DEFINE QLOCAL(OUT) BOTHRESH(1) BOQNAME(DEAD)");
        send("IN", 3);

        assertThat(jmx.move("", token, "IN", "OUT", "JMSPriority = 1", false))
                .isEqualTo(Map.of("MOVED", 1L, "SKIPPED", 0L));
        try (Session session = connection.createSession(Session.SESSION_TRANSACTED)) {
            session.createConsumer(session.createQueue("OUT")).receive(30_000);
            session.rollback();
        }
        await().until(() -> jmx.queue("", token, "DEAD").get("CURDEPTH").equals("1"));
        assertThat(jmx.redrive("", token, "DEAD", "")).containsEntry("MOVED", 1L);
        assertThat(jmx.move("", token, "IN", "OUT", "", true)).containsEntry("MOVED", 2L);
        assertThat(jmx.queue("", token, "OUT")).containsEntry("CURDEPTH", "3");
    }

    @Test
    void aBranchIsResolvedAndItsConnectionStopped() throws Exception {
        try (XAConnection xa = new DetentConnectionFactory(server.url()).createXAConnection()) {
            xa.setClientID("stuck");
            XASession session = xa.createXASession();
            Xid xid = BranchId.parse("1:01:02");
            session.getXAResource().start(xid, XAResource.TMNOFLAGS);
            session.createProducer(session.createQueue("orders")).send(session.createMessage());
            session.getXAResource().end(xid, XAResource.TMSUCCESS);
            session.getXAResource().prepare(xid);

            jmx.resolve("", token, rows("BRANCH").get(0).get("XID"), "commit");
            for (Map<String, String> row : rows("CONNECTION")) {
                if (row.get("CLIENTID").equals("stuck")) {
                    jmx.stopConnection("", token, row.get("CONN"));
                }
            }

            assertThat(jmx.queue("", token, "orders")).containsEntry("CURDEPTH", "1");
            await().until(() -> rows("CONNECTION").size() == 1);
        }
    }

    @Test
    void aLongListingComesInPages() throws Exception {
        defineQueues(3000);

        assertThat(jmx.display("", token, "QUEUE", "Q*", "").getRows()).hasSizeLessThan(3000);
        assertThat(rows("QUEUE_STATUS"))
                .extracting(row -> row.get("QUEUE"))
                .doesNotHaveDuplicates()
                .filteredOn(name -> name.startsWith("Q"))
                .hasSize(3000);
    }

    @Test
    void everyOperationNeedsAnAdministrator() throws Exception {
        MBeanInfo bean = BEANS.getMBeanInfo(new ObjectName(NAME));
        assertThat(bean.getAttributes()).isEmpty();
        assertThat(bean.getOperations()).hasSize(AdministrationMXBean.class.getMethods().length);
        for (MBeanOperationInfo operation : bean.getOperations()) {
            String[] types = Arrays.stream(operation.getSignature())
                    .map(MBeanParameterInfo::getType)
                    .toArray(String[]::new);
            Object[] arguments = Arrays.stream(types)
                    .map(type -> type.equals("boolean") ? false : "")
                    .toArray();

            assertThat(operation.getSignature())
                    .extracting(MBeanParameterInfo::getName)
                    .startsWith("user", "password");
            assertThat(operation.getReturnType()).matches("void|java.lang.String|javax.management.openmbean.*");
            assertThatThrownBy(() -> BEANS.invoke(new ObjectName(NAME), operation.getName(), arguments, types))
                    .as(operation.getName())
                    .hasCauseInstanceOf(SecurityException.class);
        }
    }

    @Test
    void onlyAnAdministratorsPasswordWillDo() throws Exception {
        assertThatThrownBy(() -> jmx.resume("anyone", "anything")).isInstanceOf(SecurityException.class);
        jmx.setUser("", token, "ann", PASSWORD, true);
        jmx.define("ann", PASSWORD, "QUEUE", "orders", "");
        assertThatThrownBy(() -> jmx.clear("ann", "wrong", "orders")).isInstanceOf(SecurityException.class);

        jmx.setUser("ann", PASSWORD, "ann", PASSWORD, false);
        assertThatThrownBy(() -> jmx.clear("ann", PASSWORD, "orders")).isInstanceOf(SecurityException.class);
    }

    @Test
    void twoEnginesOfOneNameHaveABeanEachUntilTheyStop(@TempDir Path otherData) throws Exception {
        ObjectName second = new ObjectName(NAME + ",instance=2");
        try (Server other = serve(otherData)) {
            AdministrationMXBean otherJmx = JMX.newMXBeanProxy(BEANS, second, AdministrationMXBean.class);
            otherJmx.define("", other.access().token(), "QUEUE", "elsewhere", "");

            assertThatThrownBy(() -> otherJmx.resume("", token)).isInstanceOf(SecurityException.class);
            assertThat(display(Subject.QUEUE, "elsewhere")).isEmpty();
        }
        assertThat(BEANS.isRegistered(second)).isFalse();
        stop();
        assertThat(BEANS.isRegistered(new ObjectName(NAME))).isFalse();
    }

    @Test
    void anEmbeddedEngineHasTheBean() throws Exception {
        defineUser("operator", "YES");
        stop();
        connect("detent:embedded:" + data + "?name=QM1", "operator", PASSWORD);

        jmx.alter("operator", PASSWORD, "ENGINE", "", "DESCR('Inside')");
        assertThat(jmx.mqsc("operator", PASSWORD, "DISPLAY QMGR DESCR")).contains("DESCR(Inside)");
        stop();
        assertThat(BEANS.isRegistered(new ObjectName(NAME))).isFalse();
    }

    private List<Map<String, String>> rows(String subject) throws IOException {
        List<Map<String, String>> rows = new ArrayList<>();
        String resumeAt = "";
        do {
            Page page = jmx.display("", token, subject, "*", resumeAt);
            rows.addAll(page.getRows());
            resumeAt = page.getResumeAt();
        } while (!resumeAt.isEmpty());
        return rows;
    }
}
