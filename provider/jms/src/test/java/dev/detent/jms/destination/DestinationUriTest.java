package dev.detent.jms.destination;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.detent.wire.Address;
import jakarta.jms.Queue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DestinationUriTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            queue:///DEV.QUEUE.1                     | DEV.QUEUE.1
            queue:///a/b                             | a/b
            queue://QM1/a/b                          | queue://QM1/a/b
            queue://orders                           | orders
            queue:///A?targetClient=1&CCSID=1208     | A
            queue:///A?priority=-2&expiry=-2&        | A
            a/b?priority=1                           | a/b?priority=1
            """)
    void aQueueIsKnownByItsName(String written, String name) {
        assertThat(new DetentQueue(written).getQueueName()).isEqualTo(name);
    }

    @Test
    void aTopicKeepsItsLevels() {
        assertThat(new DetentTopic("topic://prices/+/gold?failIfQuiesce=1").getTopicName())
                .isEqualTo("prices/+/gold");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            queue:///A?persistence=1                 | persistence=1
            queue:///A?targetClient=1&expiry=5000    | expiry=5000
            queue:///A?mdWriteEnabled=true           | mdWriteEnabled
            topic://A                                | wrong kind
            """)
    void whatWouldBeIgnoredIsRefusedByName(String written, String named) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new DetentQueue(written))
                .withMessageContaining(named);
    }

    @Test
    void anotherProvidersQueueMayGiveAUriAsItsName() throws Exception {
        Queue foreign = () -> "queue:///A";
        assertThat(DetentDestination.addressOf(foreign)).isEqualTo(Address.queue("A"));
    }
}
