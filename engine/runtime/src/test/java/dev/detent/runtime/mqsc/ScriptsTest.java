package dev.detent.runtime.mqsc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ScriptsTest {
    @AutoClose
    private final Console console = new Console();

    ScriptsTest() throws IOException {}

    @Test
    void showsChosenAttributesInTwoColumns() throws IOException {
        console.succeeds("DEF QL('orders') NOSHARE MAXDEPTH(7) DESCR('A description that needs a line of its own')");

        assertThat(console.succeeds("DIS Q('ord*') SHARE MAXDEPTH DESCR BOQNAME CURDEPTH DEFPSIST"))
                .startsWith("""
                        AMQ8409I: Display Queue details.
                           QUEUE(orders)                           TYPE(QLOCAL)
                           BOQNAME( )                              CURDEPTH(0)
                           DESCR(A description that needs a line of its own)
                           MAXDEPTH(7)                             NOSHARE
                        DTN0005I: Accepted, and of no consequence in Detent: DISPLAY of DEFPSIST.
                        """);
        assertThat(console.succeeds("DIS QL('orders')"))
                .containsPattern("CRDATE\\(\\d{4}-\\d\\d-\\d\\d\\)")
                .containsPattern("CRTIME\\(\\d\\d\\.\\d\\d\\.\\d\\d[+-]\\d\\d:\\d\\d\\)");
        assertThat(console.succeeds("DIS QL('o*')")).doesNotContain("MAXDEPTH");
        assertThat(console.succeeds("DIS QL('o*') ALL")).contains("MAXDEPTH(7)");
    }

    @Test
    void filtersByTypeAndCondition() throws IOException {
        console.succeeds("DEF QL(A1) MAXDEPTH(9)\nDEF QL(A2) MAXDEPTH(10)\nDEF QA(A3) TARGQ(A1)\nDEF QM(A4)");

        assertThat(console.succeeds("DIS Q(A*) WHERE(MAXDEPTH LT 10)"))
                .contains("QUEUE(A1)", "MAXDEPTH(9)")
                .doesNotContain("A2", "A3", "A4");
        assertThat(console.succeeds("DIS Q(A*) TYPE(QALIAS) TARGQ"))
                .containsOnlyOnce("QUEUE(")
                .contains("TARGET(A1)");
        assertThat(console.succeeds("DIS QS(A1) WHERE(UNCOM EQ NO)")).contains("UNCOM(NO)");
        assertThat(console.fails("DIS QS(A*) WHERE(UNCOM EQ YES)")).startsWith("AMQ8147E");
    }

    @Test
    void takesWhatIsLeftOutFromLikeOrTheDefaultObject() throws IOException {
        console.succeeds("""
                ALTER QLOCAL(SYSTEM.DEFAULT.LOCAL.QUEUE) MAXDEPTH(50)
                DEFINE QLOCAL(A) BOTHRESH(2)
                DEFINE QLOCAL(B) LIKE(A) MAXDEPTH(60)
                DEFINE QLOCAL(A) REPLACE
                """);

        assertThat(console.succeeds("DIS QL(A)")).contains("MAXDEPTH(50)", "BOTHRESH(10)");
        assertThat(console.succeeds("DIS QL(B)")).contains("MAXDEPTH(60)", "BOTHRESH(2)");
    }

    @Test
    void goesOnAfterEachRefusalOfTheEngine() throws IOException {
        String out = console.fails("""
                DEFINE QLOCAL(A)
                DEFINE QLOCAL(A)
                CLEAR QLOCAL(B)
                DELETE QLOCAL(B) IGNSTATE(YES)
                DELETE QLOCAL(A)
                """);

        assertThat(out.lines().map(line -> line.split("[: ]", 2)[0]))
                .containsExactly("AMQ8006I", "AMQ8150E", "AMQ8147E", "AMQ8007I", "AMQ8007I", "5", "No", "2");
    }

    @Test
    void displaysEveryKindOfObjectAndStatus() throws IOException {
        console.succeeds("""
                DEFINE QLOCAL(IN)
                DEFINE PROCESS(P) APPLICID('billing') APPLTYPE(UNIX)
                DEFINE TOPIC(T) TOPICSTR('price')
                DEFINE SUB(S) TOPICOBJ(T) TOPICSTR('fruit') DEST(IN)
                DEFINE SUB(S) CLIENTID('c') TOPICSTR('news') DESTCLAS(MANAGED) DEST(SYSTEM.MANAGED.DURABLE.1)
                """);

        assertThat(console.succeeds("DIS QMGR")).contains("QMNAME(detent)", "DEADQ( )");
        assertThat(console.succeeds("DIS QMSTATUS")).contains("STATUS(RUNNING)", "CONNS(0)");
        assertThat(console.succeeds("PING QMGR")).startsWith("AMQ8415I");
        assertThat(console.succeeds("DIS PRO(P)")).contains("APPLICID(billing)");
        assertThat(console.succeeds("DIS TOPIC(T) TOPICSTR")).contains("TOPICSTR(price)");
        assertThat(console.succeeds("DIS SUB(*) WHERE(DEST EQ IN) ALL")).contains("TOPICSTR(price/fruit)");
        assertThat(console.succeeds("DIS SBS(S) CLIENTID('c')"))
                .contains("TOPICSTR(news)", "NUMMSGS(0)")
                .doesNotContain("fruit");
        assertThat(console.succeeds("DIS TPS('price/#') WHERE(SUBCOUNT GT 0)")).contains("TOPICSTR(price/fruit)");
        assertThat(console.succeeds("DIS QS(IN) MONITOR")).contains("LPUTDATE( )", "QTIME( )");
        assertThat(console.succeeds("RESET QSTATS(IN)")).contains("QUEUE(IN)", "MSGSIN(0)");
        assertThat(console.succeeds("DIS INDOUBT(*)")).startsWith("DTN0011I");
        console.succeeds("DELETE SUB(S) CLIENTID('c')\nDELETE SUB(S)\nDELETE TOPIC(T)\nDELETE PROCESS(P)");
    }

    /** Written in the manner of {@code dmpmqcfg}: the manager first, SYSTEM objects restated, comments inside. */
    @Test
    void definesAllThatItCanOfADumpOfMq() throws IOException {
        String out = console.fails("""
                ALTER QMGR +
                *  ALTDATE(2026-03-01) +
                   CCSID(819) +
                   CHLAUTH(ENABLED) +
                   DEADQ('PAY.DLQ') +
                   SSLCRYP(' ') +
                   FORCE
                DEFINE QLOCAL('PAY.DLQ') +
                   DISTL(NO) +
                   MAXDEPTH(5000) +
                   REPLACE
                DEFINE QLOCAL('PAY.IN') +
                   CLUSTER('PAYMENTS') +
                *  CURDEPTH(12) +
                   DEFPSIST(YES) +
                   REPLACE
                DEFINE QLOCAL('SYSTEM.ADMIN.COMMAND.QUEUE') DEFSOPT(EXCL) MAXMSGL(9000) NOSHARE REPLACE
                DEFINE QLOCAL('SYSTEM.CLUSTER.TRANSMIT.QUEUE') USAGE(XMITQ) TRIGGER TRIGTYPE(NONE) REPLACE
                DEFINE QMODEL('SYSTEM.DEFAULT.MODEL.QUEUE') DEFTYPE(TEMPDYN) MAXDEPTH(5000) REPLACE
                DEFINE NAMELIST('SYSTEM.DEFAULT.NAMELIST') NAMES(' ') REPLACE
                DEFINE TOPIC('SYSTEM.BASE.TOPIC') TOPICSTR('') PUB(ENABLED) SUB(ENABLED) DURSUB(YES) +
                   PMSGDLV(ALLDUR) MDURMDL('SYSTEM.DURABLE.MODEL.QUEUE') REPLACE
                DEFINE TOPIC('SYSTEM.BROKER.DEFAULT.STREAM') TOPICSTR('') MCAST(DISABLED) REPLACE
                DEFINE SUB('SYSTEM.DEFAULT.SUB') TOPICSTR('') REPLACE
                SET AUTHREC PROFILE('@class') GROUP('pay') OBJTYPE(QUEUE) AUTHADD(NONE)
                """);

        assertThat(out.lines().filter(line -> line.matches("\\w+E: .*")))
                .map(line -> line.substring(0, line.indexOf(" is not")))
                .containsExactly(
                        "DTN0002E: Line 4: CHLAUTH other than DISABLED",
                        "DTN0002E: Line 13: CLUSTER other than blank",
                        "DTN0002E: Line 22: PMSGDLV other than ASPARENT or ALL");
        assertThat(console.succeeds("DIS QL(PAY.*)\nDIS QMGR DEADQ"))
                .contains("QUEUE(PAY.DLQ)", "QUEUE(PAY.IN)", "DEADQ(PAY.DLQ)");
    }
}
