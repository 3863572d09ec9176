package dev.detent.ra.inbound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.detent.ra.Beans;
import dev.detent.ra.Relay;
import dev.detent.ra.outbound.AdministeredQueue;
import dev.detent.ra.outbound.DetentManagedConnectionFactory;
import jakarta.resource.spi.InvalidPropertyException;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpecificationTest extends InboundFixture {
    @BeforeEach
    void bind() {
        AdministeredQueue queue = new AdministeredQueue();
        queue.setName("orders");
        Names.BOUND.put("jms/Orders", queue);
        Names.BOUND.put("Inbox", queue);
        Names.BOUND.put("java:app/Prices", PRICES);
        Names.BOUND.put("jms/Text", "no destination");
    }

    @Test
    void aDestinationIsFoundInEveryWayThatServersPassIt() throws Exception {
        String table = """
                destinationLookup=jms/Orders                               | queue orders
                destinationLookup=java:app/Prices destination=other        | topic prices
                destinationLookup=java:app/Hidden destination=queue:///a   | queue a
                destinationJndiName=jms/Orders                             | queue orders
                destination=jms/Orders destinationType=javax.jms.Queue     | queue orders
                destination=Inbox                                          | queue orders
                destination=Inbox useJNDI=TRUE                             | queue orders
                destination=Inbox useJNDI=false                            | queue Inbox
                destination=jms/Orders useJNDI=false                       | queue jms/Orders
                destination=APP.IN                                         | queue APP.IN
                destination=a:b destinationType=jakarta.jms.Topic          | topic a:b
                destination=topic://prices/#                               | topic prices/#
                destinationName=Inbox                                      | queue Inbox
                """;
        for (String row : table.lines().toList()) {
            String[] cells = row.split(" +\\| ", -1);
            TestBean bean = deploy(new TestBean(), cells[0].split(" ", -1));
            assertThat(bean.control().getDestination()).as(row).isEqualTo(cells[1]);
            undeploy(bean);
        }
    }

    @ParameterizedTest
    @CsvSource({"destinationLookup", "destination"})
    void aNameThatIsBoundLaterIsWaitedFor(String property) throws Exception {
        send(ORDERS, "a");
        TestBean bean = deploy(new TestBean(), property + "=jms/Late");
        eventually(() -> assertThat(bean.control().getProblem()).contains("jms/Late"));

        Names.BOUND.put("jms/Late", ORDERS);
        eventually(() -> assertThat(bean.done).containsExactly("a"));
    }

    @Test
    void aConnectionFactoryInJndiGivesTheWayToTheEngine() throws Exception {
        try (Relay relay = new Relay(server.port())) {
            DetentManagedConnectionFactory factory = new DetentManagedConnectionFactory();
            factory.setResourceAdapter(adapter);
            factory.setUrl(relay.url());
            Names.BOUND.put("jms/Factory", factory.createConnectionFactory((managed, request) -> null));
            send(ORDERS, "a");
            TestBean bean = deploy(new TestBean(), "destination=orders", "connectionFactoryLookup=jms/Factory");

            eventually(() -> assertThat(bean.done).containsExactly("a"));
            assertThat(relay.openConnections()).isOne();
            undeploy(bean);
        }
    }

    @Test
    void aBeansOwnLoginBeatsItsFactorys() throws Exception {
        defineUser("alice");
        DetentManagedConnectionFactory factory =
                Beans.configure(new DetentManagedConnectionFactory(), "userName=alice", "password=alice's");
        factory.setResourceAdapter(adapter);
        Names.BOUND.put("jms/Factory", factory.createConnectionFactory((managed, request) -> null));

        TestBean plain = deploy(new TestBean(), "destination=topic://a", "connectionFactoryLookup=jms/Factory");
        TestBean other = deploy(
                new TestBean(), "destination=topic://a", "connectionFactoryLookup=jms/Factory", "userName=mallory");

        awaitState(plain, EndpointMXBean.State.ACTIVE);
        eventually(() -> assertThat(other.control().getProblem()).containsIgnoringCase("password"));
    }

    @ParameterizedTest
    @CsvSource({"destination=ordersId, 1", "destination=ordersId useJNDI=false, 0", "destination=Inbox, 0"})
    void aNameThatJndiLacksIsNotTakenForAQueuesOwnInSilence(String properties, int count) throws Exception {
        deploy(new TestBean(), properties.split(" ", -1));

        assertThat(warnings).hasSize(count).allMatch(text -> text.contains("listens to the queue ordersId"));
    }

    @Test
    void aWrongValueFailsValidationAndActivationAndIsNamed() throws Exception {
        String table = """
                maxConcurrency=0                     | maxConcurrency
                maxPoolDepth=many                    | maxPoolDepth
                maxConcurrency=2 maxSession=3        | maxSession
                maxBatchSize=0                       | maxBatchSize
                retryInterval=0                      | retryInterval
                failingMessageDelay=-1               | failingMessageDelay
                acknowledgeMode=Client-acknowledge   | acknowledgeMode
                subscriptionDurability=Forever       | subscriptionDurability
                destinationType=jakarta.jms.Mailbox  | destinationType
                readAhead=Sometimes                  | readAhead
                useServerSubject=true                | useServerSubject
                maxSequentialMessageFailure=5        | maxSequentialMessageFailure
                useJNDI=maybe                        | useJNDI
                messageSelector=price>>3             | messageSelector
                destination=queue://QM1/orders       | destination
                destination=topic://a?from=oldest    | destination
                destination=                         | destinationLookup
                messageRetention=NO                  | messageRetention
                useDestinationWildcard=true          | useDestinationWildcard
                subscriptionName=a\tb                | subscriptionName
                destination=topic://a destinationType=Queue                        | destination
                subscriptionScope=Instance subscriptionDurability=Durable          | subscriptionScope
                autoStopSequentialMessageFailure=2 maxSequentialDeliveryFailures=2 | maxSequentialDeliveryFailures
                """;
        for (String row : table.lines().toList()) {
            String[] cells = row.split(" +\\| ", -1);
            DetentActivationSpec wrong = specification(("destination=orders " + cells[0]).split(" ", -1));
            assertThatExceptionOfType(InvalidPropertyException.class)
                    .as(row)
                    .isThrownBy(wrong::validate)
                    .withMessageContaining("property " + cells[1] + " ");
            assertActivationFails(wrong, cells[1]);
        }
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            destinationLookup=jms/Text,                          destinationLookup
            destinationLookup=jms/Orders destinationType=Topic,  destinationType
            destination=orders connectionFactoryLookup=jms/Text, connectionFactoryLookup
            """)
    void aNameThatIsBoundToTheWrongThingFailsActivation(String properties, String named) throws Exception {
        assertActivationFails(specification(properties.split(" ", -1)), named);
    }

    private void assertActivationFails(DetentActivationSpec wrong, String property) throws Exception {
        TestBean bean = new TestBean();
        assertThatExceptionOfType(InvalidPropertyException.class)
                .isThrownBy(() -> adapter.endpointActivation(bean, wrong))
                .withMessageContaining("property " + property + " ");
        assertThat(bean.mbeans()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"retryInterval=5, 5000", "retryInterval=1m30s, 90000", "setupInterval=500, 500", "useJNDI=false, 30000"
    })
    void eachProductsIntervalKeepsItsUnit(String property, long millis) throws Exception {
        assertThat(EndpointSettings.of(
                                specification("destination=orders", property).check())
                        .retryInterval())
                .isEqualTo(Duration.ofMillis(millis));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            destinationJndiName=jms/Orders busName=Bus clientId= destinationType=javax.jms.Queue messageSelector= \
            acknowledgeMode=Auto-acknowledge subscriptionName= maxBatchSize=1 maxConcurrency=10 readAhead=Default \
            subscriptionDurability=NonDurable shareDurableSubscriptions=InCluster durableSubscriptionHome=node-Bus \
            target= targetType=BusMember targetSignificance=Preferred shareDataSourceWithCMP=false retryInterval=30 \
            consumerDoesNotModifyPayloadAfterGet=false forwarderDoesNotModifyPayloadAfterSet=false \
            alwaysActivateAllMDBs=false autoStopSequentialMessageFailure=0 failingMessageDelay=0
            destination=jms/Orders useJNDI=true queueManager=QM1 channel=APP.SVRCONN transportType=CLIENT \
            maxPoolDepth=10 maxMessages=1 poolTimeout=300000 startTimeout=10000 messageRetention=YES \
            readAheadClosePolicy=ALL maxSequentialDeliveryFailures=-1 cloneSupport=DISABLED failIfQuiesce=true
            """)
    void aDescriptorOfSibOrMqDeploysAsItIs(String descriptor) throws Exception {
        send(ORDERS, "a");
        TestBean bean = deploy(new TestBean(), descriptor.split(" ", -1));

        eventually(() -> assertThat(bean.done).containsExactly("a"));
    }
}
