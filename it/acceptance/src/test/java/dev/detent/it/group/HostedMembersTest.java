package dev.detent.it.group;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.jms.DetentConnectionFactory;
import dev.detent.ra.Beans;
import dev.detent.ra.DetentResourceAdapter;
import dev.detent.ra.inbound.Container;
import dev.detent.ra.inbound.DetentActivationSpec;
import dev.detent.ra.inbound.TestBean;
import dev.detent.runtime.Condition;
import dev.detent.server.RunningEngine;
import dev.detent.server.Server;
import jakarta.jms.JMSContext;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import javax.management.JMException;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;

/** Members that live inside an application, or inside its server. */
class HostedMembersTest extends GroupFixture {
    @Test
    void anEmbeddedStandbysClientsUseTheActiveMemberAndThenTheirOwn() throws Exception {
        Server first = active("first");
        DetentConnectionFactory factory = closeLater(factory(embeddedUrl()));
        JMSContext inside = closeLater(factory.createContext());
        send(inside, "through the other");
        awaitStandby(first);
        JMSContext outside = client(first.url());
        assertThat(drain(outside)).containsExactly("through the other");

        first.close();
        send(inside, "at home");

        assertThat(drain(outside)).containsExactly("at home");
    }

    @Test
    void anAdapterStartsWithNoActiveMemberAndItsBeanCarriesOnThroughTakeovers() throws Exception {
        Server first = active("first");
        deposeOwner();
        awaitCondition(first, Condition.STANDBY);
        List<String> texts = new CopyOnWriteArrayList<>();
        deploy(new TestBean(message -> texts.add(message.getBody(String.class))));
        first.close();

        vacateStore();
        Server second = member("second");
        JMSContext client = client(second.url());
        send(client, "one");
        eventually(() -> texts.contains("one"));

        deposeOwner();
        vacateStore();
        send(client, "two");
        eventually(() -> texts.contains("two"));

        second.close();
        send(client(RunningEngine.read(folder.resolve("hosted")).url()), "three");
        eventually(() -> texts.contains("three"));
    }

    @Test
    void aDeposedMemberGivesBackTheHeapThatItsStateTook() throws Exception {
        long before = ownersInHeap();
        DetentConnectionFactory factory = closeLater(factory(embeddedUrl()));
        send(closeLater(factory.createContext()), "indexed");
        assertThat(ownersInHeap()).isPositive();

        deposeOwner();

        eventually(() -> ownersInHeap() <= before);
    }

    /** It collects the garbage first. */
    private static long ownersInHeap() throws JMException {
        String histogram = (String) ManagementFactory.getPlatformMBeanServer()
                .invoke(
                        new ObjectName("com.sun.management:type=DiagnosticCommand"),
                        "gcClassHistogram",
                        new Object[] {null},
                        new String[] {String[].class.getName()});
        return histogram
                .lines()
                .filter(line -> line.endsWith(" dev.detent.core.Broker"))
                .mapToLong(line -> Long.parseLong(line.strip().split("\\s+", 3)[1]))
                .sum();
    }

    private void deploy(TestBean bean) throws Exception {
        Container container = closeLater(new Container());
        DetentResourceAdapter adapter = Beans.configure(new DetentResourceAdapter(), "url=" + embeddedUrl());
        adapter.start(container);
        closeLater(adapter::stop);
        DetentActivationSpec specification =
                Beans.configure(new DetentActivationSpec(), "destination=queue:///orders", "retryInterval=1");
        specification.setResourceAdapter(adapter);
        adapter.endpointActivation(bean, specification);
    }

    private String embeddedUrl() {
        return storeSettings().entrySet().stream()
                .map(setting -> setting.getKey() + "=" + setting.getValue())
                .collect(Collectors.joining(
                        "&", "detent:embedded:" + folder.resolve("hosted") + "?sib.trm.linger=60s&", ""));
    }
}
