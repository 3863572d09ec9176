package dev.detent.jms.protocol;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.jms.transport.ConnectionOptions;
import dev.detent.wire.Mark;
import dev.detent.wire.Parcel;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response.Deliver;
import dev.detent.wire.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PrefetchTest {
    private static final long QUICK = 1000;
    private static final long SLOW = MILLISECONDS.toNanos(100);

    private final List<Request> written = new ArrayList<>();
    private final Prefetch prefetch = new Prefetch(
            1,
            written::add,
            new Receipts(1),
            ConnectionOptions.of(
                    Settings.of(Map.of("prefetch.messages", "16", "prefetch.size", "1000KiB"), "the test"),
                    false,
                    () -> 0,
                    null));

    @Test
    void aQuickApplicationGrowsToTheLimitAndIsToppedUpAtHalf() {
        pace(QUICK, 10);
        prefetch.topUp();
        fill(16, 0, 0);

        take(7);
        assertThat(prefetch.topUp()).isFalse();
        take(1);
        assertThat(prefetch.topUp()).isTrue();

        assertThat(written).containsExactly(new Request.Credit(1, 16, 1_024_000), new Request.Credit(1, 8, 0));
    }

    @Test
    void largeMessagesAreToppedUpByBytes() {
        pace(QUICK, 10);
        prefetch.topUp();
        fill(1, 0, 2_000_000);

        take(1);
        prefetch.topUp();

        assertThat(written).endsWith(new Request.Credit(1, 1, 2_000_000));
    }

    @Test
    void aSlowApplicationFetchesOnDemand() {
        pace(SLOW, 1);
        assertThat(prefetch.fetchesAhead()).isFalse();

        pace(QUICK, 100);
        assertThat(prefetch.fetchesAhead()).isTrue();

        pace(SLOW, 10);
        assertThat(prefetch.fetchesAhead()).isFalse();
    }

    @Test
    void anUntouchedBufferIsHoarding() {
        fill(2, 0, 0);
        assertThat(prefetch.isHoarding(MILLISECONDS.toNanos(199))).isFalse();
        assertThat(prefetch.isHoarding(MILLISECONDS.toNanos(200))).isTrue();

        prefetch.take(MILLISECONDS.toNanos(150));
        assertThat(prefetch.isHoarding(MILLISECONDS.toNanos(200))).isFalse();
    }

    @Test
    void anApplicationThatSlowsDownIsHoardingThoughItKeepsTaking() {
        pace(QUICK, 10);
        fill(16, 0, 0);
        assertThat(prefetch.isHoarding(0)).isFalse();

        pace(SLOW, 10);

        assertThat(prefetch.isHoarding(0)).isTrue();
    }

    @Test
    void anExpiredMessageIsPassedOverAndReported() {
        fill(1, 10, 0);
        fill(1, 11, 0);

        assertThat(prefetch.peek(MILLISECONDS.toNanos(10)).key()).isEqualTo(11);
        prefetch.take(0);

        assertThat(written).containsExactly(new Request.Expired(new Mark(1, 1)));
        assertThat(prefetch.mark()).isEqualTo(new Mark(1, 2));
    }

    private void pace(long nanos, int messages) {
        for (int i = 0; i < messages; i++) {
            prefetch.paced(nanos);
        }
    }

    private void fill(int messages, long lifetime, int bytes) {
        for (int i = 0; i < messages; i++) {
            prefetch.add(new Deliver(1, 0, 0, true, lifetime, new Parcel(lifetime, 1, 0, new byte[bytes])), 0);
        }
    }

    private void take(int messages) {
        for (int i = 0; i < messages; i++) {
            assertThat(prefetch.peek(0)).isNotNull();
            prefetch.take(0);
        }
    }
}
