package dev.detent.bridge.broker;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.bridge.config.Entry;
import dev.detent.bridge.config.ProviderSpec;
import dev.detent.jms.Forwarding;
import dev.detent.wire.Address;
import jakarta.jms.Message;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ForeignBrokerTest {
    private final ClassLoader usual = Thread.currentThread().getContextClassLoader();

    @AfterEach
    void restoreLoader() {
        Thread.currentThread().setContextClassLoader(usual);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            java.lang.Object    | which is not an XAConnectionFactory
            com.example.Missing | which none of the jars has
            java.lang.Runtime   | cannot be made
            jndi:Factory        | Cannot look up Factory
            """)
    void refusesAnUnfitFactory(String factory, String complaint) {
        ProviderSpec spec = new ProviderSpec(List.of(), entry("factory", factory), List.of(), List.of(), null, null);

        assertThatThrownBy(() -> new ForeignBroker(spec).connect()).hasMessageContaining(complaint);
    }

    @Test
    void setsPropertiesByTheirTypesInAnyCase() {
        Thread bean = new Thread();

        Beans.set(bean, entry("factory.NAME", "7"));
        Beans.set(bean, entry("factory.priority", "7"));
        Beans.set(bean, entry("factory.daemon", "True"));

        assertThat(List.of(bean.getName(), bean.getPriority(), bean.isDaemon())).containsExactly("7", 7, true);
        assertThatThrownBy(() -> Beans.set(bean, entry("factory.daemon", "yes")))
                .hasMessageContaining("line 3: factory.daemon must be");
        assertThatThrownBy(() -> Beans.set(bean, entry("factory.priority", "99")))
                .hasMessageContaining("was refused");
        assertThatThrownBy(() -> Beans.set(bean, entry("factory.colour", "red")))
                .hasMessageContaining("is no text");
    }

    @Test
    void sharesOnlyTheJmsApiWithAProvider() throws Exception {
        try (ProviderLoader loader = new ProviderLoader(List.of())) {
            assertThat(loader.loadClass(Message.class.getName())).isSameAs(Message.class);
            assertThatThrownBy(() -> loader.loadClass("io.netty.channel.Channel"))
                    .isInstanceOf(ClassNotFoundException.class);
        }
    }

    @ParameterizedTest
    @CsvSource({"1400, 600", "0, 1000", "2500, -500"})
    void aLifetimeShrinksWithTimeAndNeverGrows(long now, long left) {
        assertThat(NANOSECONDS.toMillis(ForeignBroker.nanosLeft(1000, 2000, now)))
                .isEqualTo(left);
        assertThat(ForeignBroker.nanosLeft(1000, 0, now)).isEqualTo(Forwarding.UNLIMITED);
    }

    @ParameterizedTest
    @CsvSource({
        "queue://QM1/A?targetClient=1, queue://QM1/A, A",
        "queue:///A, A, A",
        "topic://a/b, a/b, a/b",
        "a?, a?, a?"
    })
    void comparesIbmsNamesWithoutTheirTrimmings(String name, String plain, String local) {
        PortableDestination place = new PortableDestination(Address.Kind.QUEUE, name);

        assertThat(List.of(place.plain().name(), place.local().name())).containsExactly(plain, local);
    }

    private static Entry entry(String key, String value) {
        return new Entry(Path.of("bridge.ini"), 3, key, value);
    }
}
