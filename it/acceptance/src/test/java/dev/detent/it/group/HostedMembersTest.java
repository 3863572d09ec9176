package dev.detent.it.group;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.jms.DetentConnectionFactory;
import dev.detent.ra.Beans;
import dev.detent.ra.DetentResourceAdapter;
import dev.detent.ra.inbound.Container;
import dev.detent.ra.inbound.DetentActivationSpec;
import dev.detent.ra.inbound.TestBean;
import dev.detent.runtime.Engine.Condition;
import dev.detent.server.Server;
import jakarta.jms.JMSContext;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Members that live inside an application, or inside its server. */
class HostedMembersTest extends GroupFixture {
    @Test
    void anEmbeddedStandbysClientsUseTheActiveMemberAndThenTheirOwn() throws Exception {
        Server first = active("first");
        DetentConnectionFactory factory = closeLater(new DetentConnectionFactory(embeddedUrl()));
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
        JMSContext client = client(second.url() + "?sib.trm.linger=60s");
        send(client, "one");
        eventually(() -> texts.contains("one"));

        deposeOwner();
        vacateStore();
        send(client, "two");
        eventually(() -> texts.contains("two"));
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
