package dev.detent.bench.client.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.detent.bench.client.message.Bodies;
import dev.detent.bench.client.message.Fields;
import dev.detent.bench.client.message.Texts;
import dev.detent.bench.client.round.Shape;
import org.junit.jupiter.api.Test;

class ContentTest {
    private final byte[] body = new Bodies(64).stamped(3, 70_000);

    @Test
    void aTextStandsForItsBodyUnlessItIsDamaged() {
        Texts texts = new Texts(body.length);
        String text = texts.text(body);

        assertThat(text).hasSize(body.length);
        assertThat(texts.body(text)).isEqualTo(body);
        assertThatIllegalStateException().isThrownBy(() -> texts.body(text.substring(0, 63) + "!"));
        assertThatIllegalStateException().isThrownBy(() -> texts.body(text.substring(0, 9)));
    }

    @Test
    void catchesAFieldThatIsMissingOrOfAnotherType() {
        Fields fields = new Fields(1);
        fields.check(0, body, 70_000);

        assertThatIllegalStateException().isThrownBy(() -> fields.check(0, body, 70_000L));
        assertThatIllegalStateException().isThrownBy(() -> fields.check(0, body, null));
    }

    @Test
    void catchesAMessageThatTheSelectorShouldHaveRefused() {
        Route route = new Route("q", Route.Kind.QUEUE, MessageForm.KEYED, Shape.flow(4, 2, body.length));

        assertThatIllegalStateException()
                .isThrownBy(() -> new ConsumerCheck(route, 1, (taken, count) -> {}).take(body))
                .withMessageContaining("its selector refuses");
    }
}
