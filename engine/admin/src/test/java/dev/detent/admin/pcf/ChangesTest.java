package dev.detent.admin.pcf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Refusal;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangesTest extends PcfFixture {
    @Test
    void aCommandBecomesOneAdminCommandAndGetsOneReply() throws IOException {
        serve(create().number(1006, 1)
                .number(15, 999_999_999)
                .number(10, 1)
                .number(23, 0)
                .text(2019, "b"));

        assertThat(engine.changes)
                .containsExactly(new AdminCommand(
                        Verb.DEFINE,
                        Subject.QUEUE,
                        "Q",
                        Map.of(
                                "REPLACE",
                                "YES",
                                "MAXDEPTH",
                                "NOLIMIT",
                                "PUT",
                                "DISABLED",
                                "SHARE",
                                "NO",
                                "BOQNAME",
                                "b")));
        assertThat(replies).hasSize(1);
        assertThat(reply(0)).containsExactly(2, 36, 1, CREATE, 1, 1, 0, 0, 0);
        assertThat(replies.get(0).properties())
                .containsEntry("JMS_IBM_Encoding", bigEndian ? 273 : 546)
                .containsEntry("JMS_IBM_Format", "MQADMIN ");
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "1, 2", "1, 3", "16, 3"})
    void bothTypesAndAllVersionsAreTaken(int type, int version) throws IOException {
        assertSucceeds(create().set(0, type).set(2, version));
    }

    @ParameterizedTest
    @CsvSource({"1208, UTF-8", "819, ISO-8859-1", "37, IBM037", "500, IBM500", "1047, IBM1047", "1252, windows-1252"})
    void textIsReadInItsCharacterSet(int ccsid, String charset) throws IOException {
        byte[] text = "Café  ".getBytes(charset);
        assertSucceeds(create().text(2013, ccsid, text));
        for (Object declared : new Object[] {ccsid, charset}) {
            properties.put("JMS_IBM_Character_Set", declared);
            assertSucceeds(command(CHANGE)
                    .text(NAME, 1208, new byte[] {'Q'})
                    .number(TYPE, 1)
                    .text(2013, 0, text));
        }

        assertThat(engine.changes)
                .hasSize(3)
                .allMatch(change -> change.attributes().equals(Map.of("DESCR", "Café")));
    }

    @Test
    void aZeroByteEndsAString() throws IOException {
        byte[] name = "orders \0\0old".getBytes(UTF_8);
        name[name.length - 1] = (byte) 0xFF;
        assertSucceeds(command(9).text(NAME, 0, name));

        assertThat(engine.changes).extracting(AdminCommand::name).containsExactly("orders");
    }

    @Test
    void aBadValueIsNamed() throws IOException {
        assertFails(create().number(15, -5), 4005, 1012, 15);
        assertFails(create().number(10, 7), 4005, 1012, 10);
        assertFails(create().number(276, -2), 4005, 1012, 276);
        assertFails(create().text(2119, "COLOUR(RED)"), 3355, 1012, 2119);
        assertFails(create().text(2119, "CAPEXPRY(5)").number(276, 6), 3355, 1012, 2119);
        assertFails(command(CREATE).text(NAME, "A").number(TYPE, 3).number(15, 1), 3014, 1012, 15);
        assertFails(command(12).text(NAME, "Q*"), 4008, 1012, NAME);
        assertThat(engine.changes).isEmpty();
    }

    @Test
    void whatIsOfNoConsequenceIsAcceptedAndListed() throws IOException {
        assertSucceeds(create().number(34, 1).number(8, 0).number(57, 2).text(2029, "   "));

        assertThat(engine.changes.get(0).attributes()).isEmpty();
        assertThat((String) replies.get(0).properties().get(Replies.EXPLANATION))
                .endsWith("DISTL, HARDENBO, INDXTYPE, CLUSTER");
    }

    @Test
    void whatBearsOnDeliveryOrAccessIsRefusedWhole() throws IOException {
        assertFails(create().text(2029, "SALES"), 4005, 1012, 2029);
        assertFails(create().text(2138, "COPIES"), 4005, 1012, 2138);
        assertFails(command(1).text(2125, "LDAP"), 4005, 1012, 2125);
        assertFails(command(1).number(248, 1), 4005, 1012, 248);
        assertFails(command(205).text(3067, "Q"), 3007);
        assertThat(engine.changes).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"INVALID_DESTINATION, 2085", "EXISTS, 4001", "IN_USE, 4004", "NOT_EMPTY, 2055", "LIMIT, 2102"})
    void aRefusalHasMqsReasonAndTheEnginesWords(Refusal.Code code, int reason) throws IOException {
        engine.refusal = new Refusal(code, "Because");

        assertFails(create(), reason);
        assertThat(replies.get(0).properties()).containsEntry(Replies.EXPLANATION, "Because");
    }
}
