package dev.detent.jms;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.frame.Request;
import jakarta.jms.Session;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the client tells the engine for its statistics and diagnosis. */
class ReportsTest extends OutageFixture {
    @Test
    void emptyReceivesAreGatheredUntilTheConsumerCloses() throws Exception {
        consume(Session.AUTO_ACKNOWLEDGE);
        for (int millis = 1; millis <= 5; millis++) {
            assertThat(consumer.receive(millis)).isNull();
        }
        consumer.close();
        roundTrip();

        List<Request.EmptyGets> reports = peer.seen(Request.EmptyGets.class);
        assertThat(reports).hasSizeLessThan(5).last().extracting("longestWait").isEqualTo(5);
        assertThat(reports.stream().mapToInt(Request.EmptyGets::gets).sum()).isEqualTo(5);
        assertThat(reports.stream().mapToInt(Request.EmptyGets::totalWait).sum())
                .isEqualTo(15);
    }

    @Test
    void aPauseIsReportedAgainAfterAReconnection() throws Exception {
        InboundConnection supply = new InboundConnection(connectWithReconnection(""));
        supply.reportPause("The bean Orders", "queue orders", () -> "by hand");
        Request.Paused first = peer.next(Request.Paused.class);
        peer.cut();
        comeBack();

        assertThat(peer.next(Request.Paused.class)).isEqualTo(first);
    }
}
