package dev.detent.jms.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.MessageFormatException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullAndEmptySource;

class DetentMapMessageTest {
    private final Post post = new Post();
    private final DetentMapMessage message = post.messages.createMap();

    @ParameterizedTest
    @NullAndEmptySource
    void anEntryNeedsAName(String name) {
        assertThatIllegalArgumentException().isThrownBy(() -> message.setInt(name, 1));
        assertThatIllegalArgumentException().isThrownBy(() -> message.setBytes(name, new byte[1], 0, 1));
    }

    @Test
    void keepsNamesInOrder() throws Exception {
        message.setInt("z", 1);
        message.setInt("any name.", 2);
        message.setInt("z", 3);
        assertThat(Collections.list(post.deliver(message).getMapNames())).containsExactly("z", "any name.");
    }

    @Test
    void aRefusedValueSetsNothing() throws Exception {
        assertThatThrownBy(() -> message.setObject("k", List.of())).isInstanceOf(MessageFormatException.class);
        assertThatIndexOutOfBoundsException().isThrownBy(() -> message.setBytes("k", new byte[2], 1, 2));
        assertThat(message.itemExists("k")).isFalse();
        assertThat(message.getString("k")).isNull();
    }

    @Test
    void sharesNoArrayWithTheApplication() throws Exception {
        byte[] bytes = {1, 2};
        message.setBytes("whole", bytes);
        message.setBytes("part", bytes, 1, 1);
        bytes[1] = 9;
        message.getBytes("whole")[0] = 9;
        ((byte[]) message.getBody(Map.class).get("whole"))[0] = 9;

        assertThat(message.getBytes("whole")).containsExactly(1, 2);
        assertThat(message.getBytes("part")).containsExactly(2);
    }
}
