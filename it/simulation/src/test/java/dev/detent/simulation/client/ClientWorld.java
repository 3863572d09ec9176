package dev.detent.simulation.client;

import static dev.detent.simulation.Invariant.ONLY_THE_LAST_MESSAGE_REPEATS;

import dev.detent.runtime.Bus;
import dev.detent.runtime.Census;
import dev.detent.runtime.Machine;
import dev.detent.runtime.MachineFixture;
import dev.detent.simulation.Faults;
import dev.detent.simulation.Inspection;
import dev.detent.simulation.Trials;
import dev.detent.simulation.World;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;

/** Applications use the real client, through the JMS and XA APIs, under all the {@link Faults} and a bad network. */
public final class ClientWorld implements World {
    private static final int STEPS = 4000;

    /** Longer than any back-off. */
    private static final long LONGEST_WAIT = 6000;

    private final Office office;
    private final Machine machine;
    private final Strands strands;
    private final Random random;
    private final Faults faults;
    private final List<Application> applications = new ArrayList<>();

    public ClientWorld(long seed) throws IOException, ReflectiveOperationException {
        Bus bus = new Bus(new SplittableRandom(seed).nextLong());
        Map<String, String> settings = new HashMap<>(bus.random.nextInt(3) == 0 ? Machine.GROUP : Map.of());
        settings.put("cache.size", bus.random.nextBoolean() ? "2KiB" : "1MiB");
        boolean remembersClients = bus.random.nextInt(4) > 0;
        if (!remembersClients) {
            settings.put("reconnect.lease", "1s");
        }
        office = new Office(bus.add("A", settings, 4096 << bus.random.nextInt(3)), remembersClients);
        machine = office.machine;
        strands = office.strands;
        random = office.random;
        faults = new Faults(machine, strands::sleep);
    }

    @Override
    public List<Census> run() throws Exception {
        strands.run(new Host(office.network), () -> {
            drain(); // This makes the subscription.
            Manager manager = new Manager(office);
            for (int i = random.nextInt(1, 4); i > 0; i--) {
                applications.add(new Application(office, manager));
            }
            wreak();
            heal();
            strands.await(
                    () -> manager.isIdle() && applications.stream().allMatch(Application::hasFinished),
                    Strands.FOREVER);
            drain();
            office.books.audit();
            tryDeath();
        });
        new Trials(machine, faults).tryDepth();
        Inspection.checkAtRest(machine);
        return List.of(machine.census);
    }

    /** Faults come by the count of steps, and by time while everybody waits. */
    private void wreak() {
        strands.jerky = true;
        int stepsPerFault = 50 << random.nextInt(4);
        boolean engineFails = random.nextInt(5) > 0;
        long end = strands.steps() + STEPS;
        while (strands.steps() < end) {
            long step = strands.steps() + random.nextInt(2 * stepsPerFault);
            long time = machine.now() + random.nextInt(6000);
            while (strands.steps() < step && machine.now() < time) {
                long look = Math.min(step, strands.steps() + 100);
                strands.await(
                        () -> strands.steps() >= look || faults.haveStruck(),
                        TimeUnit.MILLISECONDS.toNanos(time - machine.now()));
                faults.react();
            }
            inject(engineFails);
        }
    }

    private void inject(boolean engineFails) {
        Host host = applications.get(random.nextInt(applications.size())).host();
        switch (random.nextInt(engineFails ? 32 : 14)) {
            case 0 -> host.die();
            case 1 -> host.stepClock();
            case 2, 3, 4, 5, 6 -> office.network.mend();
            case 7, 8, 9, 10, 11, 12, 13 -> office.network.strike();
            default -> faults.inject();
        }
    }

    private void heal() {
        strands.jerky = false;
        faults.heal();
        office.network.mend();
        office.closing = true;
    }

    private void drain() throws JMSException {
        try (Connection connection = office.connect()) {
            Session session = connection.createSession();
            connection.start();
            for (String source : office.destinations) {
                Office.consumer(session, source)
                        .setMessageListener(message -> strands.guard(() -> office.books.seen(message, source, null)));
            }
            Office.consumer(session, MachineFixture.DEAD_LETTERS.name())
                    .setMessageListener(message -> strands.guard(() -> office.books.seenDead(message)));
            strands.await(() -> machine.state().entries() == 0, TimeUnit.MILLISECONDS.toNanos(2 * LONGEST_WAIT));
        }
    }

    /** When the process of an automatic consumer dies, only its last message comes again. */
    private void tryDeath() throws JMSException {
        strands.sleep(LONGEST_WAIT); // Polls wait while a new owner keeps messages for their old consumers.
        int sent = random.nextInt(2, 10);
        int seen = random.nextInt(1, sent);
        Host doomed = new Host(office.network);
        strands.start(doomed, () -> {
            try (Connection connection = office.connect()) {
                Session session = connection.createSession();
                MessageProducer producer = session.createProducer(session.createQueue(Office.ORDERS));
                for (int i = 0; i < sent; i++) {
                    producer.send(session.createMessage());
                }
                MessageConsumer consumer = Office.consumer(session, Office.ORDERS);
                connection.start();
                for (int i = 0; i < seen; i++) {
                    consumer.receive();
                }
                doomed.die();
            }
        });
        strands.await(doomed::isDead, Strands.FOREVER);
        strands.sleep(1);
        try (Connection connection = office.connect()) {
            MessageConsumer consumer = Office.consumer(connection.createSession(), Office.ORDERS);
            connection.start();
            int left = 0;
            while (consumer.receiveNoWait() != null) {
                left++;
            }
            ONLY_THE_LAST_MESSAGE_REPEATS.check(left == sent - seen || left == sent - seen + 1, sent, seen, left);
        }
    }
}
