package dev.detent.ra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.jms.DetentConnectionFactory;
import dev.detent.server.RunningEngine;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.settings.SettingsMXBean;
import jakarta.jms.JMSContext;
import jakarta.resource.spi.ResourceAdapterInternalException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.management.JMX;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HostingTest extends AdapterFixture {
    private static final String[] BOTH_CHOICES = {"detent:embedded:DIR", "detent://HOST:PORT"};

    @Test
    void theEngineRunsFromStartToStopWithNoPort() throws Exception {
        DetentResourceAdapter adapter = adapter(hostedUrl());
        assertThatThrownBy(() -> engine(0)).hasMessageContaining(folder.toString());
        assertThat(folder.resolve("admin-token")).doesNotExist();
        Pool pool = pool(adapter);
        send(pool, "kept");

        Thread.currentThread().interrupt();
        adapter.stop();
        assertThat(Thread.interrupted()).isTrue();
        engine(0).close();
        adapter.start(Beans.CONTEXT);

        assertThat(drain(pool)).containsExactly("kept");
    }

    @Test
    void withAPortItServesRemoteClientsAndAdministrators() throws Exception {
        DetentResourceAdapter adapter = adapter(hostedUrl(), "port=0");
        send(pool(adapter), "from inside");
        String url = RunningEngine.read(folder).url();

        assertThat(url).startsWith("detent://127.0.0.1:");
        assertThat(administer(AdminCommand.display(AdminCommand.Subject.QUEUE, "orders"))
                        .get(0))
                .containsEntry("CURDEPTH", "1");
        try (JMSContext remote = new DetentConnectionFactory(url).createContext()) {
            assertThat(remote.createConsumer(orders).receiveBodyNoWait(String.class))
                    .isEqualTo("from inside");
        }
        assertThat(settings("engine").getValues())
                .containsEntry("http.port", "0")
                .containsEntry("memory.percent", "25");
        adapter.stop();
        assertThat(folder.resolve("admin-token")).doesNotExist();
    }

    @Test
    void aStartUpScriptIsAppliedAndAFaultyOneFailsTheStart() throws Exception {
        Path script = Files.writeString(folder.resolve("queues.mqsc"), "DEFINE QLOCAL('orders') PUT(SOMETIMES)");
        String[] properties = {"url=detent:embedded:memory", "customProperties=startup.script=" + script};
        assertThatThrownBy(() -> adapter(properties))
                .isInstanceOf(ResourceAdapterInternalException.class)
                .hasMessageContainingAll("queues.mqsc", "line 1, column 29");

        Files.writeString(script, "DEFINE QLOCAL('orders') PUT(DISABLED)");
        Pool pool = pool(adapter(properties));

        assertThatThrownBy(() -> send(pool, "refused")).hasMessageContaining("PUT(DISABLED)");
    }

    /** The address is one for documentation, and is refused before any socket is made. */
    @Test
    void itDoesNotListenBeyondLoopbackUnprotected() {
        assertThatThrownBy(() -> adapter(hostedUrl(), "port=0", "bind=192.0.2.1"))
                .isInstanceOf(ResourceAdapterInternalException.class)
                .hasMessageContainingAll("Refusing to listen", "security=off");
    }

    @Test
    void aFolderThatAnotherEngineHasFailsTheStart() throws Exception {
        engine(0);
        assertThatThrownBy(() -> adapter(hostedUrl())).hasMessageContainingAll("Cannot host", folder.toString());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            url=tcp://host              | port=               | detent:embedded:DIR
            url=detent:embedded:memory?client-id=a | port=     | the property clientId
            url=detent:embedded:memory  | port=0              | needs an engine with a data folder
            url=detent://127.0.0.1:1    | port=7414           | names a remote one
            url=detent:embedded:memory  | heartbeatTimeout=0  | property heartbeatTimeout is '0'
            url=detent:embedded:memory  | customProperties=sib.trm.retry=soon | sib.trm.retry
            url=detent:embedded:memory  | propertiesFile=/missing/sib.properties | /missing/sib.properties
            """)
    void aMistakeFailsTheStartAndIsNamed(String url, String other, String complaint) {
        assertThatThrownBy(() -> adapter(url, other))
                .isInstanceOf(ResourceAdapterInternalException.class)
                .hasMessageContaining(complaint);
    }

    @ParameterizedTest
    @ValueSource(strings = {"url=", "port=0"})
    void withNoUrlItFailsToStartAndNamesBothChoices(String property) {
        assertThatThrownBy(() -> adapter(property))
                .isInstanceOf(ResourceAdapterInternalException.class)
                .hasMessageContainingAll(BOTH_CHOICES);
    }

    @Test
    void inWildFlyOnlyABareCopyStartsWithNoUrlAndItHostsNothing() throws Exception {
        asInWildFly();
        assertThatThrownBy(() -> adapter("userName=alice")).hasMessageContainingAll(BOTH_CHOICES);
        DetentResourceAdapter adapter = adapter();

        assertThatThrownBy(pool(adapter).factory::createConnection).hasMessageContainingAll(BOTH_CHOICES);
        assertThat(ManagementFactory.getPlatformMBeanServer().queryNames(new ObjectName("dev.detent:*"), null))
                .isEmpty();
    }

    @Test
    void theUrlMayComeFromAnySource() throws Exception {
        Path file = Files.writeString(folder.resolve("other.properties"), "url=detent:embedded:memory\r\n");
        for (String source : new String[] {"customProperties=url=detent:embedded:memory", "propertiesFile=" + file}) {
            DetentResourceAdapter adapter = adapter(source);
            assertThat(drain(pool(adapter))).isEmpty();
            adapter.stop();
        }
        setProperty("detent.url", "detent:embedded:memory");
        assertThat(drain(pool(adapter()))).isEmpty();
    }

    @Test
    void aPropertyBeatsTheFileAndJmxSaysSo() throws Exception {
        Files.writeString(folder.resolve("sib.properties"), "sib.trm.linger=11\nsib.trm.retry=12\n");
        adapter(hostedUrl(), "trmLinger=21", "heartbeatInterval=", "password=sesame");

        assertThat(settings("adapter").getValues())
                .containsEntry("sib.trm.linger", "21s")
                .containsEntry("sib.trm.retry", "12s")
                .doesNotContainValue("sesame");
        assertThat(settings("adapter").getSources().get("sib.trm.linger")).contains("resource adapter");
        assertThat(settings("adapter").getSources().get("sib.trm.retry")).contains("sib.properties");
    }

    @Test
    void copiesShareTheEngineUntilTheLastStops() throws Exception {
        DetentResourceAdapter first = adapter(hostedUrl(), "port=0");
        DetentResourceAdapter second = adapter(hostedUrl(), "port=0");
        send(pool(first), "shared");

        first.stop();
        assertThat(drain(pool(second))).containsExactly("shared");
        second.stop();
        engine(0);
    }

    @Test
    void aCopyWithNoPropertiesStandsForTheConfiguredOne() throws Exception {
        asInWildFly();
        DetentResourceAdapter bare = adapter();
        DetentResourceAdapter configured = adapter(hostedUrl());
        send(pool(bare), "borrowed");

        bare.stop();
        assertThat(drain(pool(configured))).containsExactly("borrowed");
    }

    @Test
    void aBareCopyDoesNotChooseBetweenTwoEngines() throws Exception {
        adapter(hostedUrl());
        adapter("url=detent:embedded:memory");

        assertThatThrownBy(pool(adapter()).factory::createConnection)
                .hasMessageContainingAll("detent:embedded:memory", folder.toString(), "property url");
    }

    @Test
    void aBareCopyPrefersTheConfiguredEngineToOneThatItOverrides() throws Exception {
        setProperty("detent.url", "detent:embedded:memory");
        DetentResourceAdapter early = adapter();
        DetentResourceAdapter configured = adapter(hostedUrl());
        send(pool(early), "early");
        send(pool(adapter()), "late");

        assertThat(drain(pool(configured))).containsExactly("early", "late");
    }

    @Test
    void aClientIdForEveryConnectionIsRefusedFromAnySource() {
        setProperty("detent.client-id", "billing");

        assertThatThrownBy(() -> adapter(hostedUrl())).hasMessageContainingAll("detent.client-id", "property clientId");
    }

    private void asInWildFly() {
        setProperty("jboss.home.dir", folder.toString());
    }

    private void setProperty(String name, String value) {
        System.setProperty(name, value);
        closeLater(() -> System.clearProperty(name));
    }

    private static SettingsMXBean settings(String owner) throws Exception {
        ObjectName name = new ObjectName("dev.detent:type=Settings,name=detent,owner=" + owner);
        return JMX.newMXBeanProxy(ManagementFactory.getPlatformMBeanServer(), name, SettingsMXBean.class);
    }
}
