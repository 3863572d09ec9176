package dev.detent.admin.mqsc;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.admin.mqsc.Compatibility.Kind;
import dev.detent.admin.mqsc.Compatibility.Row;
import dev.detent.wire.admin.Attribute;
import dev.detent.wire.admin.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompatibilityTest {
    private static final Path PAGE = Path.of("../../docs/mqsc.md");
    private static final String HEADING = "### Commands that are refused\n";
    private static final String COMMAND = "mvn -pl engine/admin -am test -Dtest=CompatibilityTest -Dregenerate"
            + " -Dsurefire.failIfNoSpecifiedTests=false";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            DEFINE QL(A) CLUSTER(' ') CLUSNL('') INDXTYPE(MSGID) NOHARDENBO | DONE        | 1 | ``
            DEFINE QL(A) CRDATE(2020-01-01) CURDEPTH(7) FORCE               | DONE        | 1 | ``
            DEFINE QL(A) CLUSTER(+AUTOCL+)                                  | PARTLY_DONE | 1 | CLUSTER other than blank
            DEFINE QL(A) CUSTOM('CAPEXPRY(600)')                            | DONE        | 1 | ``
            DEFINE QL(A) CUSTOM('OTHER(1)')                                 | FAILED      | 0 | the form CAPEXPRY(600)
            DEFINE QL(A) CMDSCOPE(QM2)                                      | FAILED      | 0 | CMDSCOPE other than
            DELETE QL(A) QSGDISP(SHARED)                                    | FAILED      | 0 | queue-sharing
            DELETE QL(A) AUTHREC(YES) NOPURGE                               | DONE        | 1 | ``
            DEFINE TOPIC(T) TOPICSTR('t') WILDCARD(BLOCK)                   | PARTLY_DONE | 1 | SUB(DISABLED)
            DEFINE SUB(S) TOPICSTR('t') DEST(Q) WSCHEMA(CHAR)               | FAILED      | 0 | WSCHEMA
            DEFINE SUB(S) TOPICSTR('t') SUBLEVEL(5)                         | FAILED      | 0 | SUBLEVEL other than 1
            DEFINE SUB(S) TOPICSTR('t') DESTCORL(000000000000000000000000)  | DONE        | 1 | ``
            ALTER SUB(SYSTEM.DEFAULT.SUB) TOPICSTR('') DEST(' ')            | DONE        | 0 | Nothing to do
            ALTER SUB(SYSTEM.DEFAULT.SUB) DEST(Q)                           | FAILED      | 0 | no default object
            ALTER QMGR CHLAUTH(DISABLED) CONNAUTH(' ') MAXUMSGS(10000)      | DONE        | 1 | ``
            ALTER QMGR CONNAUTH(LDAP) DEADQ(Q)                              | PARTLY_DONE | 1 | detent user add
            ALTER QMGR SSLFIPS(YES)                                         | PARTLY_DONE | 1 | no revocation
            RESUME QMGR CLUSTER(C)                                          | FAILED      | 0 | whole engine
            REINSTATE QMGR                                                  | DONE        | 1 | no message is set aside
            SET AUTHREC PROFILE(**) OBJTYPE(LISTENER) GROUP(G) AUTHADD(DSP) | DONE        | 0 | no object of that type
            DEF CHL(C) CHLTYPE(SDR) CONNAME('h(1)') XMITQ(X) SHORTRTY(5)    | DONE        | 1 | ``
            DEF CHL(C) CHLTYPE(SVRCONN) SHARECNV(1)                         | FAILED      | 0 | needs no channel
            DEF CHL(C) CHLTYPE(RCVR) PUTAUT(CTX)                            | FAILED      | 0 | PUTAUT other than DEF
            ALTER CHL(C) CHLTYPE(SDR) PASSWORD('x')                         | FAILED      | 0 | link.password
            STOP CHL(C) STATUS(INACTIVE)                                    | FAILED      | 0 | until START CHANNEL
            RESET CHL(C) SEQNUM(1)                                          | DONE        | 1 | channel reset
            DEF QR(R) RNAME(Q) RQMNAME(B) DEFPSIST(YES)                     | DONE        | 1 | ``
            DEFINE SUB(S) TOPICSTR('t') SUBSCOPE(QMGR)                      | FAILED      | 0 | on a topic object
            STOP LISTENER(L) IGNSTATE(YES)                                  | FAILED      | 0 | --port
            DELETE SERVICE(S)                                               | DONE        | 0 | Nothing to do
            DIS QL(*) WHERE(CLUSTER EQ C)                                   | FAILED      | 0 | WHERE on CLUSTER
            """)
    void acceptsOnlyWhatIsOfNoConsequence(String command, Outcome outcome, int sent, String said) throws IOException {
        Recorder engine = new Recorder();

        Reply reply = Mqsc.run(engine, command);

        assertThat(reply.outcome()).isEqualTo(outcome);
        assertThat(reply.text()).contains(said);
        assertThat(engine.commands).hasSize(sent);
    }

    @Test
    void hasNoRowForWhatDetentSupports() {
        for (Noun noun : Noun.values()) {
            List<String> own = Schema.attributesOf(noun.subject).stream()
                    .map(Attribute::name)
                    .toList();
            assertThat(Compatibility.attributesOf(noun).keySet()).as("%s", noun).noneMatch(own::contains);
            assertThat(noun.verbs).allMatch(verb -> Compatibility.judgeCommand(verb, noun.name()) == null);
        }
    }

    @Test
    void namesOnlyObjectsThatExist() {
        List<String> nouns = Arrays.stream(Noun.values()).map(Noun::name).toList();

        assertThat(Compatibility.rows())
                .filteredOn(row -> !row.kind().isAboutCommands())
                .flatMap(Row::owners)
                .isSubsetOf(nouns);
    }

    @Test
    void thePageEndsWithTheTable() throws IOException {
        String page = Files.readString(PAGE).replace("\r\n", "\n");
        assertThat(page).contains(HEADING);
        String commands = "| Verbs | Objects | Why |";
        String values = "| Objects | Attributes, with the values that are accepted | Why |";
        String attributes = "| Objects | Attributes | Why |";
        String current = page.substring(0, page.indexOf(HEADING))
                + String.join(
                        "\n",
                        table(HEADING.strip(), commands, Kind.REJECT),
                        table("### Commands of no consequence", commands, Kind.SKIP),
                        table("### Attributes that refuse their command", values, Kind.REFUSED),
                        table("### Attributes that are refused by themselves", values, Kind.REPORTED),
                        table("### Attributes of no consequence", attributes, Kind.IGNORED),
                        table("### Read-only attributes", attributes, Kind.SHOWN));

        if (Boolean.getBoolean("regenerate")) {
            Files.writeString(PAGE, current);
        } else {
            assertThat(page)
                    .withFailMessage("docs/mqsc.md is stale. Run: %s", COMMAND)
                    .isEqualTo(current);
        }
    }

    private static String table(String heading, String columns, Kind kind) {
        return heading + "\n\n" + columns + "\n|---|---|---|\n"
                + Compatibility.rows().stream()
                        .filter(row -> row.kind() == kind)
                        .map(CompatibilityTest::line)
                        .collect(joining());
    }

    private static String line(Row row) {
        String items = row.items().replaceAll(row.kind() == Kind.IGNORED ? "\\([^)]*\\)" : "\\(-\\)", "");
        return "| `%s` | `%s` | %s |\n".formatted(String.join(" ", row.owners()), items, row.advice());
    }
}
