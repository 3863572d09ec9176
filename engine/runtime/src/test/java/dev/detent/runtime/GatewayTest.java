package dev.detent.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.core.audit.Via;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.message.EncodedMessage;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The simulated loop runs only when it is told to, so to a caller in between it is hung. */
class GatewayTest extends MachineFixture {

    @Test
    void aFrontEndsCallGivesUpOnAHungEngineAndMayYetTakeEffect() throws IOException {
        start();
        Gateway gateway = new Gateway(machine.owner()).within(1);
        LocalClient client = new LocalClient(() -> gateway, Lifecycle.itself(Via.HTTP));

        assertThatThrownBy(() -> client.exchange(List.of(onQueue(Verb.DEFINE, Map.of("MAXDEPTH", "7")))))
                .isInstanceOf(IOException.class)
                .hasMessage("The engine did not answer within 1 ms, and may yet act");
        machine.settle();
        assertThatThrownBy(() -> client.send(new EncodedMessage(note(QUEUE).bytes())))
                .hasMessageContaining("may yet act");
        machine.settle();

        assertThat(queueRow()).containsEntry("MAXDEPTH", "7").containsEntry("CURDEPTH", "1");
    }
}
