package dev.detent.jms.destination;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.jms.DetentObjectFactory;
import dev.detent.wire.Start;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StartTextTest {
    private static final ZoneId LONDON = ZoneId.of("Europe/London");

    @ParameterizedTest
    @CsvSource({
        "2027-07-01T09:30:00Z,                          2027-07-01T09:30:00Z",
        "2027-07-01T09:30:00.123999+02:00,              2027-07-01T07:30:00.123Z",
        "2027-07-01 09:30:00+02,                        2027-07-01T07:30:00Z",
        "2027-07-01T09:30-0330,                         2027-07-01T13:00:00Z",
        "2027-07-01T09:30[Asia/Tokyo],                  2027-07-01T00:30:00Z",
        "2027-07-01T09:30,                              2027-07-01T08:30:00Z",
        "2027-07-01 09:30:00.0,                         2027-07-01T08:30:00Z",
        "2027-07-01,                                    2027-06-30T23:00:00Z",
        "1800000000000,                                 2027-01-15T08:00:00Z",
        // This local time comes twice.
        "2027-10-31T01:55,                              2027-10-31T00:55:00Z",
        "2027-10-31T01:55Z[Europe/London],              2027-10-31T01:55:00Z",
        // And this one never.
        "2027-03-28T01:30,                              2027-03-28T01:00:00Z"
    })
    void aTimeIsTheFirstInstantAtWhichTheClockReadsItOrLater(String text, Instant expected) {
        assertThat(StartText.parse(text, LONDON)).isEqualTo(Start.at(expected.toEpochMilli()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "newest",
                "2027-02-30",
                "2027-07-01T25:00",
                "2027-07-01T09:30[Nowhere/Land]",
                "P0-1",
                "oldest&x=1",
                "1800000000000000",
                "99999999999999999999"
            })
    void anythingElseIsRefusedWithTheFormsThatWork(String text) {
        assertThatThrownBy(() -> new DetentTopic("rows?from=" + text))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("from=" + text + " is not a start. Give oldest");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rows?from=oldest",
                "rows?FROM=2027-07-01T09:30+02:00",
                "topic://rows?targetClient=1&from=P0000002a-0000000000000007&ccsid=1208"
            })
    void aTopicKeepsItsStartInJndiAndWhenSerialised(String name) throws Exception {
        DetentTopic topic = new DetentTopic(name);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(topic);
        }

        Object read = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        Object found = new DetentObjectFactory().getObjectInstance(topic.getReference(), null, null, null);

        assertThat(topic.from()).isNotNull();
        assertThat(List.of((DetentTopic) read, (DetentTopic) found)).allSatisfy(copy -> {
            assertThat(copy).isEqualTo(new DetentTopic("rows"));
            assertThat(copy.from()).isEqualTo(topic.from());
        });
    }

    @Test
    void onlyATopicHasAStartAndOnlyOne() {
        assertThatThrownBy(() -> new DetentQueue("rows?from=oldest")).hasMessageContaining("Only a topic");
        assertThatThrownBy(() -> new DetentTopic("topic://rows?from=1&from=2")).hasMessageContaining("twice");
        assertThat(new DetentTopic("why?because").getTopicName()).isEqualTo("why?because");
    }
}
