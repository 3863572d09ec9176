package dev.detent.simulation.client;

import jakarta.jms.XAConnection;

/** A program that uses the real client. It runs in one process after another, each with one connection. */
final class Application {
    private final Office office;
    private final Manager manager;

    private Host host;
    private int clerksAtWork;
    private boolean finished;

    Application(Office office, Manager manager) {
        this.office = office;
        this.manager = manager;
        startProcess();
    }

    Host host() {
        return host;
    }

    boolean hasFinished() {
        return finished;
    }

    private void startProcess() {
        host = new Host(office.network);
        office.strands.start(host, () -> {
            try (XAConnection connection = office.connect()) {
                if (connection != null) {
                    work(connection);
                }
            }
            finished = office.closing;
            if (!finished) {
                startProcess();
            }
        });
    }

    private void work(XAConnection connection) {
        for (int i = office.random.nextInt(1, 3); i > 0; i--) {
            clerksAtWork++;
            Clerk clerk = new Clerk(office, manager, host, connection);
            office.strands.start(host, () -> {
                clerk.work();
                clerksAtWork--;
            });
        }
        office.strands.await(() -> clerksAtWork == 0, Strands.FOREVER);
    }
}
