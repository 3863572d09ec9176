package dev.detent.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import jakarta.jms.BytesMessage;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JsonOptionTest extends CommandFixture {
    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    @Test
    void everyQuantityIsANumberAndNoNameIs() throws Exception {
        administer(Verb.DEFINE, Subject.QUEUE, "42", Map.of("DESCR", "42"));
        send("42", session.createTextMessage("one"));
        send("42", session.createTextMessage("two"));
        session.createConsumer(session.createTopic("news"));
        session.createConsumer(session.createQueue("42"), "a = 1").receiveNoWait();

        JsonNode status = json("status", 0);
        JsonNode stats = json("stats", 0);
        JsonNode queues = json("queue list", 0);

        assertThat(status.at("/engine/MESSAGES").intValue()).isEqualTo(2);
        assertThat(status.at("/subscriptions/0/TOPIC").textValue()).isEqualTo("news");
        assertThat(stats.get("selectors").findValuesAsText("QUEUE")).contains("42");
        assertThat(queues.at("/0/CURDEPTH").intValue()).isEqualTo(2);
        assertThat(queues.at("/0/MAXDEPTH").textValue()).isEqualTo("NOLIMIT");
        List<String> numerals = new ArrayList<>();
        List.of(status, stats, queues).forEach(document -> findNumeralsInStrings("", document, numerals));
        assertThat(numerals).containsOnly("QUEUE", "DESCR");
    }

    @Test
    void messagesKeepTheirTypesAndCannotCommandATerminal() throws Exception {
        String queue = "SYSTEM.DEAD.LETTER.QUEUE";
        String hostile = "\"é\u009b2J\u001b\n";
        Message text = session.createTextMessage(hostile);
        text.setIntProperty("amount", 250);
        BytesMessage bytes = session.createBytesMessage();
        bytes.writeBytes(new byte[] {1, 2, 3});
        MapMessage map = session.createMapMessage();
        map.setDouble("odd", Double.NaN);
        for (Message message : List.of(text, bytes, map, session.createObjectMessage("never read"))) {
            send(queue, message);
        }

        String printed =
                run("browse --data data --json --queue", queue).exitsWith(0).out();

        assertThat(printed).matches("[ -~\n]*");
        JsonNode messages = JSON.readTree(printed);
        assertThat(messages.findValuesAsText("type")).containsExactly("text", "bytes", "map", "object");
        assertThat(messages.findValuesAsText("body")).containsExactly(hostile, "AQID", "", "null");
        assertThat(messages.at("/0/properties/amount").intValue()).isEqualTo(250);
        JsonNode letters = json("dead-letters list --count 2", 0);
        assertThat(letters.findValuesAsText("ID")).containsExactly(text.getJMSMessageID(), bytes.getJMSMessageID());
        assertThat(letters.at("/1/SIZE").intValue()).isEqualTo(3);
    }

    @Test
    void anEmptyAnswerIsJsonToo() throws Exception {
        for (String command :
                List.of("diagnose", "xa list", "user list", "rights list", "block list", "dead-letters list")) {
            assertThat(json(command, 0)).as(command).isEqualTo(JSON.createArrayNode());
        }
        assertThat(json("settings", 0).findValuesAsText("SETTING")).contains("port");
        assertThat(json("explain SYSTEM.DEAD.LETTER.QUEUE ID:" + "0".repeat(48), 5)
                        .get("found"))
                .hasToString("false");
    }

    private JsonNode json(String command, int exitCode) throws Exception {
        return JSON.readTree(run(command, "--json").exitsWith(exitCode).out());
    }

    private static void findNumeralsInStrings(String key, JsonNode value, List<String> keys) {
        if (value.isTextual() && value.textValue().matches("\\d+")) {
            keys.add(key);
        } else if (value.isArray()) {
            value.forEach(element -> findNumeralsInStrings(key, element, keys));
        }
        value.properties().forEach(member -> findNumeralsInStrings(member.getKey(), member.getValue(), keys));
    }
}
