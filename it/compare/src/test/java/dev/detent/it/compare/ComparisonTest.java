package dev.detent.it.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.detent.jms.DetentConnectionFactory;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.junit.EmbeddedActiveMQExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Random programs see the same on Detent as on Artemis. {@code -Dseeds=500} runs more of them. */
class ComparisonTest {
    private static final int USUAL_SEEDS = 25;
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    /** No prefetch, and nothing that returns before the broker has acted on it. */
    private static final String ARTEMIS_URL =
            "vm://0?consumerWindowSize=0&blockOnNonDurableSend=true&blockOnAcknowledge=true";

    @RegisterExtension
    static final EmbeddedActiveMQExtension ARTEMIS = new EmbeddedActiveMQExtension(inVmOnly());

    private static int programs;

    static LongStream seeds() {
        return LongStream.rangeClosed(1, Long.getLong("seeds", USUAL_SEEDS));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void detentAgreesWithArtemis(long seed) throws JMSException {
        compare(seed, UnaryOperator.identity(), PATIENCE);
    }

    @ParameterizedTest
    @EnumSource
    void noticesADefect(Defect defect) {
        assertThatExceptionOfType(Transcript.Disagreement.class).isThrownBy(() -> {
            for (long seed = 1; seed <= USUAL_SEEDS; seed++) {
                compare(seed, defect::in, Duration.ofSeconds(2));
            }
        });
    }

    @Test
    void theProgramsDoAllThatTheyAreMeantTo() throws JMSException {
        List<String> lines = new ArrayList<>();
        for (long seed = 1; seed <= USUAL_SEEDS; seed++) {
            lines.addAll(onArtemis(seed, nextPrefix()).lines());
        }
        List<String> wanted = new ArrayList<>(List.of(
                "commit",
                "roll back",
                "acknowledge",
                "recover",
                "browse",
                "unsubscribe",
                "handover",
                "redelivered",
                "receive some",
                "getText",
                "getObject:",
                "getChar",
                "readChar",
                "readUnsignedByte",
                "NumberFormatException",
                "MessageFormatException",
                "MessageEOFException"));
        List.of(Source.Kind.values()).forEach(kind -> wanted.add("from " + kind + "-"));
        Misuse.ALL.forEach(misuse -> wanted.add("try " + misuse.name() + ": ja"));

        assertThat(wanted).allMatch(words -> lines.stream().anyMatch(line -> line.contains(words)));
    }

    private static void compare(long seed, UnaryOperator<ConnectionFactory> change, Duration patience)
            throws JMSException {
        String prefix = nextPrefix();
        Transcript reference = onArtemis(seed, prefix);
        try (DetentConnectionFactory detent = new DetentConnectionFactory("detent:embedded:memory")) {
            new Program(seed, prefix, new Transcript(reference, patience)).runOn(change.apply(detent));
        }
    }

    private static Transcript onArtemis(long seed, String prefix) throws JMSException {
        Transcript transcript = new Transcript();
        try (ActiveMQConnectionFactory artemis = new ActiveMQConnectionFactory(ARTEMIS_URL)) {
            new Program(seed, prefix, transcript).runOn(artemis);
        }
        return transcript;
    }

    private static String nextPrefix() {
        return "program" + ++programs + "-";
    }

    private static Configuration inVmOnly() {
        try {
            return new ConfigurationImpl()
                    .setPersistenceEnabled(false)
                    .setSecurityEnabled(false)
                    .setJMXManagementEnabled(false)
                    .addAcceptorConfiguration("in-vm", "vm://0")
                    .addAddressSetting(
                            "#",
                            new AddressSettings().setAutoDeleteQueues(false).setAutoDeleteAddresses(false));
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
