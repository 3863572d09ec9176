package dev.detent.admin.mqsc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SyntaxTest {
    private static final String SCRIPT = "* © someone\nDEFINE QLOCAL(ORDERS) +\n  DESCR('It''s né') MAXDEPTH(5)\n";
    private static final AdminCommand ORDERS =
            new AdminCommand(Verb.DEFINE, Subject.QUEUE, "ORDERS", Map.of("DESCR", "It's né", "MAXDEPTH", "5"));

    @ParameterizedTest
    @ValueSource(
            strings = {
                SCRIPT,
                "DEFINE\u00A0QLOCAL(ORDERS) +\u00A0\n\u00A0DESCR('It''s né') MAXDEPTH(5)",
                "def ql(orders) descr('It''s né') maxdepth(005);",
                "  DEFINE\tQLOCAL ( 'ORDERS' ),,MAXDEPTH (5) , DESCR ('It''s né') NOREPLACE ; ",
                "DEFINE QLOCAL(ORDERS)DESCR('It''s né')MAXDEPTH('5')",
                "DEF+\n   INE QLO-\nCAL(ORDERS) DESCR('It'+\n  's-\n né') MAXDEPTH(5)",
                "DEFINE QLOCAL(ORDERS) + \t\n*  CRDATE(2020-01-01) +\n\n   * it's (not\n DESCR('It''s né') +\n* x\nMAXDEPTH(5)",
                "* a comment does not continue +\n   * nor this -\nDEFINE QLOCAL(ORDERS) DESCR('It''s né') MAXDEPTH(5)",
                "DEFINE QLOCAL(ORDERS) DESCR('It''s né') MAXDEPTH(5) +\n;\n;\nquit\nDELETE QLOCAL(ORDERS)"
            })
    void readsEverySpellingAlike(String script) {
        Recorder run = Recorder.run(script);

        assertThat(run.commands).containsExactly(ORDERS);
        assertThat(run.clean).isTrue();
    }

    static Stream<byte[]> savedElsewhere() {
        String windows = SCRIPT.replace("\n", "\r\n");
        return Stream.of(
                windows.getBytes(UTF_8),
                SCRIPT.replace('\n', '\r').getBytes(UTF_8),
                ("\uFEFF" + windows).getBytes(UTF_8),
                ("\uFEFF" + windows).getBytes(UTF_16LE),
                ("\uFEFF" + windows).getBytes(UTF_16BE),
                (windows.strip() + "\u001A").getBytes(UTF_8));
    }

    @ParameterizedTest
    @MethodSource("savedElsewhere")
    void givesTheSameOutputHoweverTheFileWasSaved(byte[] script) {
        Recorder run = Recorder.run(script);

        assertThat(run.commands).containsExactly(ORDERS);
        assertThat(run.out).hasToString(Recorder.run(SCRIPT).out.toString());
    }

    @Test
    void readsFilesThatWereJoinedWithTheirMarks() {
        String file = "\uFEFF" + SCRIPT + "\u001A";

        assertThat(Recorder.run(file + file).commands).containsExactly(ORDERS, ORDERS);
    }

    @Test
    void refusesUndecodableBytesInACommandButNotInAComment() {
        Recorder run = Recorder.run((SCRIPT + "DEFINE QLOCAL(PLAIN)").getBytes(ISO_8859_1));

        assertThat(run.commands).extracting(AdminCommand::name).containsExactly("PLAIN");
        assertThat(run.out).contains("line 3, column 17: expected text in UTF-8");
    }

    @Test
    void keepsAnIndentedAsteriskThatIsPartOfAValue() {
        Recorder run = Recorder.run("ALTER QMGR DESCR('a +\n  * b')\nDIS QL(A+\n  *)");

        assertThat(run.commands.get(0).attributes()).containsEntry("DESCR", "a * b");
        assertThat(run.commands.get(1).name()).isEqualTo("A*");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            DEFI QL(A)                            | 1, column 1: expected a command, such as DEFINE
            DEL QL(A)                             | 1, column 1: expected a command, such as DELETE
            DEFINE                                | 1, column 7: expected the type of an object after DEFINE
            DEFINE QLOCL(A)                       | 1, column 8: expected the type of an object, such as QLOCAL
            DEFINE QL                             | 1, column 10: expected a name of 1 to 1024 characters
            DEFINE QL(A B)                        | 1, column 13: expected ')' after one value
            DEFINE QL(A                           | 1, column 12: expected ')'
            DEFINE QL("a")                        | 1, column 11: expected single quotes around a value with '"'
            DEFINE QL(${NAME})                    | 1, column 11: expected single quotes around a value with '$'
            DEFINE QL(A) DESCR(‘x’)               | 1, column 20: expected single quotes around a value with U+2018
            DEFINE QL(A) DESCR('x)                | 1, column 20: expected a closing quote
            DEFINE QL(A) +~* c~   MAXDEPT(5)      | 3, column 4: expected a keyword of DEFINE QLOCAL, such as MAXDEPTH
            DEFINE QL(A) +~   PUT(MAYBE)          | 2, column 8: expected ENABLED or DISABLED for PUT
            DEFINE QL(A) MAXDEPTH(-1)             | 1, column 23: expected a number from 0 to 999999999
            DEFINE QL(A) MAXDEPTH                 | 1, column 22: expected a value in brackets after MAXDEPTH
            DEFINE QL(A) SHARE(YES)               | 1, column 19: expected no brackets after SHARE
            DEFINE QL(A) HARDENBO(YES)            | 1, column 22: expected no brackets after HARDENBO
            DEFINE QL(A) DISTL(MAYBE)             | 1, column 20: expected YES or NO for DISTL
            DEFINE QL(A) CLUSTER                  | 1, column 21: expected a value in brackets after CLUSTER
            DEFINE QL(A) REPLACE NOREPLACE        | 1, column 22: expected REPLACE or NOREPLACE, not both
            DEFINE QA(A) TARGQ(B) TARGET(B)       | 1, column 23: expected TARGET only once
            DEFINE QL(A); DEFINE QL(B)            | 1, column 15: expected the end of the line after ';'
            DEFINE QL(A) +                        | 1, column 14: expected another line
            DEFINE QL(A) )                        | 1, column 14: expected a keyword, not ')'
            ALTER QL(A) REPLACE                   | 1, column 13: expected a keyword of ALTER QLOCAL
            ALTER QMGR(A)                         | 1, column 11: expected no brackets after QMGR
            CLEAR QL(A) PURGE                     | 1, column 13: expected CMDSCOPE or QSGDISP, not PURGE
            MOVE QL(A)                            | 1, column 11: expected TOQLOCAL(name)
            RESOLVE INDOUBT('1:0a:0b') ACTION(GO) | 1, column 35: expected COMMIT, BACKOUT or FORGET
            DIS QL(*) WHERE(CURDEPTH > 0)         | 1, column 26: expected LT, GT
            DIS QL(*) WHERE(CURDEPT GT 0)         | 1, column 17: expected an attribute of QLOCAL, such as CURDEPTH
            DIS QL(*) WHERE(CURDEPTH GT)          | 1, column 16: expected one attribute, operator and value
            END NOW                               | 1, column 4: expected nothing after END
            """)
    void saysWhereASyntaxErrorIsAndChangesNothing(String script, String error) {
        Recorder run = Recorder.run(script.replace('~', '\n'));

        assertThat(run.out).contains("AMQ8405I: Syntax error at line " + error, "One command has a syntax error.");
        assertThat(run.commands).isEmpty();
        assertThat(run.clean).isFalse();
    }

    @Test
    void answersAnyJumbleOfItsOwnWordsWithoutFailing() {
        List<String> starts = List.of("", "DEF QL(A) ", "DIS QS(*) ", "DIS CONN(*) WHERE", "ALT QMGR ", "MOVE QL(A) ");
        List<String> words = List.of(
                "DEFINE~DIS~QL~SUB~TYPE~WHERE~CUSTOM~CLUSTER~ALL~EQ~PASSWORD~(~(~)~)~'~'~;~,~+~-~*~\n~\r~ ~ ~5~\uD83D\uDE00"
                        .split("~"));
        Random random = new Random(1);
        for (int i = 0; i < 5000; i++) {
            StringBuilder script = new StringBuilder(starts.get(random.nextInt(starts.size())));
            random.ints(random.nextInt(10), 0, words.size()).forEach(word -> script.append(words.get(word)));

            assertThat(Recorder.run(script.toString()).out).as("%s", script).contains(" read.\n");
        }
    }
}
