package dev.detent.ra.property;

import static dev.detent.ra.Beans.configure;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.jms.destination.DetentQueue;
import dev.detent.ra.DetentResourceAdapter;
import dev.detent.ra.outbound.AdministeredQueue;
import dev.detent.ra.outbound.AdministeredTopic;
import dev.detent.ra.outbound.DetentManagedConnectionFactory;
import dev.detent.ra.outbound.DetentManagedQueueConnectionFactory;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Setting;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.resource.spi.InvalidPropertyException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableTest {
    private static final Path PAGE = Path.of("../docs/adapter-properties.md");
    private static final String COMMAND =
            "mvn -pl ra -am test -Dtest=TableTest -Dsurefire.failIfNoSpecifiedTests=false -Dregenerate";

    private static final Map<BeanKind, String> HEADINGS = Map.of(
            BeanKind.ADAPTER, "The adapter",
            BeanKind.FACTORY, "Connection factories",
            BeanKind.ACTIVATION, "Activation specifications",
            BeanKind.DESTINATION, "Destinations");

    @Test
    void thePageEndsWithTheTable() throws IOException {
        String page = Files.readString(PAGE).replace("\r\n", "\n");
        String current = page.substring(0, page.indexOf("\n## "))
                + Stream.of(BeanKind.values()).map(TableTest::section).collect(joining());

        if (Boolean.getBoolean("regenerate")) {
            Files.writeString(PAGE, current);
        } else {
            assertThat(page)
                    .withFailMessage("%s is stale. Run: %s", PAGE, COMMAND)
                    .isEqualTo(current);
        }
    }

    @Test
    void everyOtherNameLeadsToAPropertyThatIsUsed() {
        for (Row row : Table.ROWS) {
            if (row.effect() == Row.Effect.AS) {
                assertThat(row.beans())
                        .allSatisfy(
                                bean -> assertThat(Table.row(bean, row.target()).effect())
                                        .isIn(Row.Effect.USED, Row.Effect.SETS));
            }
        }
    }

    @Test
    void everySibSettingHasAnAdapterPropertyThatIsNullByDefault() throws IOException {
        List<String> sib = Registry.all().stream()
                .filter(setting -> (setting.name() + setting.aliases()).contains("sib."))
                .map(Setting::name)
                .toList();

        assertThat(sib).hasSizeGreaterThanOrEqualTo(8);
        assertThat(Table.ROWS.stream()
                        .filter(row -> row.beans().contains(BeanKind.ADAPTER))
                        .map(Row::target))
                .containsAll(sib);
        assertThat(new DetentResourceAdapter().getTrmRetry()).isNull();
        assertThat(Files.readString(Path.of("target/rar/META-INF/ra.xml")))
                .contains("<config-property-name>trmRetry<")
                .doesNotContain("config-property-value");
    }

    @Test
    void theFactoriesThatWsadminAndMqWriteAreAccepted() throws InvalidPropertyException {
        Values sib = factory(
                        "busName=bus",
                        "nonPersistentMapping=ExpressNonPersistent",
                        "persistentMapping=ReliablePersistent",
                        "readAhead=Default",
                        "target=",
                        "targetType=BusMember",
                        "targetSignificance=preferred",
                        "providerEndPoints=host:7276:BootstrapBasicMessaging, other, :7277, [::1]:7276",
                        "targetTransport=BINDING_THEN_CLIENT",
                        "connectionProximity=Bus",
                        "authDataAlias=",
                        "shareDataSourceWithCMP=FALSE",
                        "clientID= billing ")
                .check();
        Values mq = factory(
                        "queueManager=QM1",
                        "hostName=mq.example",
                        "port=1414",
                        "channel=APP.SVRCONN",
                        "transportType=CLIENT",
                        "CCSID=819",
                        "sslFipsRequired=false",
                        "username=app")
                .check();

        assertThat(sib.text("clientId")).isEqualTo("billing");
        assertThat(mq.settings().get(Registry.USER)).isEqualTo("app");
        assertThat(mq.settings().isSet(Registry.PORT)).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sslCipherSuite=TLS_AES_128_GCM_SHA256             | sslCipherSuite is not supported. TLS comes from a detents:// URL
            securityExit=com.example.Exit                     | securityExit is not supported
            ccdtURL=file:///ccdt.json                         | ccdtURL is not supported
            authDataAlias=app                                 | authDataAlias is not supported
            sslFipsRequired=true                              | sslFipsRequired is 'true', but must be false
            targetTransportChain=InboundSecureMessaging       | must be InboundBasicMessaging
            remoteServerAddress=h:7286:BootstrapSecureMessaging | must be a list of HOST:PORT:BootstrapBasicMessaging
            providerEndpoints=a:7276,b:7286:OurOwnChain       | providerEndpoints is
            remoteProtocol=OurOwnChain                        | must be InboundBasicMessaging
            sslType=CENTRAL                                   | sslType is 'CENTRAL', but must be NONE
            secExit=com.example.Exit                          | secExit is not supported
            url=tcp://host                                    | detent://HOST:PORT
            url=detent:embedded:memory?client-id=a            | the property clientId
            customProperties=client-id=a                      | the property clientId
            nonPersistentMapping=AssuredPersistent            | send it as persistent
            targetType=Member                                 | must be BusMember, Custom or ME
            port=65536                                        | port is '65536', but must be a whole number from 0 to 65535
            CCSID=99999999999999999999                        | CCSID is
            customProperties=call.timeout=soon                | call.timeout
            """)
    void aFactoryWithAWrongPropertyIsNotMade(String property, String complaint) {
        assertThatThrownBy(() -> factory(property).createConnectionFactory(null))
                .isInstanceOf(InvalidPropertyException.class)
                .hasMessageContaining(complaint);
    }

    @Test
    void everyFaultIsNamedAtOnceOnOneLine() {
        assertThatThrownBy(factory("clientId=a", "clientID=b", "readAhead=x\ny")::check)
                .hasMessageContainingAll("another value than clientID", "readAhead is 'x?y'");
    }

    @Test
    void everyClassThatTheDescriptorNamesExists() throws IOException {
        List<String> names = Pattern.compile("-class>([\\w.]+)<")
                .matcher(Files.readString(Path.of("target/rar/META-INF/ra.xml")))
                .results()
                .map(found -> found.group(1))
                .toList();

        assertThat(names).contains(DetentResourceAdapter.class.getName()).allSatisfy(Class::forName);
    }

    @Test
    void aSecretIsNeverShown() throws IOException {
        DetentManagedConnectionFactory factory = factory("password=sesame", "passwordEnv=X", "customProperties=sesame");

        assertThat(factory.toString()).doesNotContain("sesame");
        assertThatThrownBy(factory::check).message().contains("password").doesNotContain("sesame");
        assertThat(Files.readString(Path.of("target/rar/META-INF/ra.xml")))
                .containsPattern(">customProperties<.*\\R.*\\R.*confidential>true<");
    }

    @ParameterizedTest
    @CsvSource({"30, 30", "30s, 30", "1m30s, 90", "1h, 3600", "0,", "s,", "5ms,"})
    void aTimeMayHaveLibertysUnits(String text, String seconds) {
        assertThat(ValueFormat.parse("seconds").reader().apply(text)).isEqualTo(seconds);
    }

    @Test
    void factoriesAreEqualByKindAndProperties() {
        assertThat(factory("clientId=a"))
                .isEqualTo(factory("clientId=a", "url="))
                .hasSameHashCodeAs(factory("clientId=a"))
                .isNotEqualTo(factory("clientId=b"))
                .isNotEqualTo(configure(new DetentManagedQueueConnectionFactory(), "clientId=a"));
    }

    @ParameterizedTest
    @CsvSource({"name=orders", "queueName=orders", "baseQueueName=orders", "destinationName=queue:///orders"})
    void aQueueEqualsTheClientsOwnUnderEachOfItsNames(String property) {
        Object queue = configure(new AdministeredQueue(), property, "deliveryMode=Application", "expiry=APP");

        assertThat(queue).isEqualTo(new DetentQueue("orders")).hasToString("queue:///orders");
        assertThat(new DetentQueue("orders")).isEqualTo(queue).hasSameHashCodeAs(queue);
        assertThat(queue).isNotEqualTo(configure(new AdministeredTopic(), "name=orders"));
    }

    @Test
    void aDefinitionsNameBeatsTheOneThatAServerAdds() throws JMSException {
        assertThat(configure(new AdministeredTopic(), "destinationName=prices", "name=java:app/prices")
                        .getTopicName())
                .isEqualTo("prices");
    }

    @Test
    void aDestinationStaysUnusableIfAServerIgnoresItsSettersFailure() {
        AdministeredQueue queue = configure(new AdministeredQueue(), "name=orders");

        assertThatThrownBy(() -> queue.setTimeToLive("60000")).hasMessageContainingAll("timeToLive", "CAPEXPRY");
        assertThatThrownBy(queue::getQueueName)
                .isInstanceOf(InvalidDestinationException.class)
                .hasMessageContaining("timeToLive");
        assertThatThrownBy(new AdministeredQueue()::getQueueName).hasMessageContaining("needs the property name");
    }

    private static DetentManagedConnectionFactory factory(String... properties) {
        return configure(new DetentManagedConnectionFactory(), properties);
    }

    private static String section(BeanKind bean) {
        return "\n## " + HEADINGS.get(bean) + "\n\n| Property | From | Values | Effect |\n|---|---|---|---|\n"
                + Table.ROWS.stream()
                        .filter(row -> row.beans().contains(bean))
                        .map(TableTest::line)
                        .collect(joining());
    }

    private static String line(Row row) {
        String effect = switch (row.effect()) {
            case USED -> "";
            case AS -> "As `" + row.target() + "`. ";
            case SETS -> "Sets `" + row.target() + "`. ";
            case NONE -> "None. ";
            case REFUSED -> "**Refused.** ";
        };
        String values = row.effect() == Row.Effect.REFUSED ? "" : row.format().description();
        return "| `" + String.join("`, `", row.names()) + "` | " + row.origin() + " | " + values + " | "
                + (effect + row.note()).strip() + " |\n";
    }
}
