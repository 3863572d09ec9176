package dev.detent.wire.message;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.Address;
import dev.detent.wire.Encoder;
import dev.detent.wire.Id;
import dev.detent.wire.Names;
import java.util.Map;
import org.junit.jupiter.api.Test;

class UserStampTest {
    private static final UserStamp ANN = new UserStamp("ann");

    @Test
    void aStampIsAPropertyThatCountsTowardsNoLimit() {
        EncodedMessage message = encode(Map.of("a", 1), ANN);

        assertThat(message.properties()).isEqualTo(Map.of("a", 1, "JMSXUserID", "ann"));
        assertThat(message.hasStamp(ANN)).isTrue();
        assertThat(message.hasStamp(new UserStamp("bob"))).isFalse();
        assertThat(message.hasStamp(UserStamp.NONE)).isFalse();
        assertThat(message.contentLength())
                .isEqualTo(message.with(UserStamp.NONE).contentLength());
    }

    @Test
    void aSecondOneCannotHideBehindTheTrueOne() {
        EncodedMessage forged = encode(Map.of("JMSXUserID", "ceo"), ANN);

        assertThat(forged.hasStamp(ANN)).isFalse();
        assertThat(forged.namesOneUser()).isFalse();
        assertThat(forged.with(ANN).hasStamp(ANN)).isTrue();
    }

    @Test
    void aTemporaryNameIsBoundToItsUser() {
        assertThat(Names.isTemporaryOfAnother(Names.ofTemporary("01", "ann"), "ann"))
                .isFalse();
        assertThat(Names.isTemporaryOfAnother(Names.ofTemporary("01", "ann"), "bob"))
                .isTrue();
    }

    private static EncodedMessage encode(Map<String, Object> properties, UserStamp stamp) {
        Header header =
                new Header(BodyKind.NONE, true, 4, new Id(1, 1, 1), 0, 0, 0, Address.queue("q"), null, null, null);
        Encoder out = new Encoder(64);
        EncodedMessage.writeEnvelope(header, properties, stamp, out);
        return new EncodedMessage(out.toBytes());
    }
}
