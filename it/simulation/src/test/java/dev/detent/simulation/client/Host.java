package dev.detent.simulation.client;

import dev.detent.runtime.Machine;
import dev.detent.simulation.Event;
import dev.detent.wire.Transport;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The process of a client, with its own wall clock. Its threads outlive its death, but nothing hears of them. */
final class Host {
    private final Network network;
    private final List<Socket> sockets = new ArrayList<>();

    private long wallOffset = Machine.TRUE_WALL_OFFSET;
    private boolean dead;
    private int connectedInStart;

    Host(Network network) {
        this.network = network;
    }

    Transport connect(String place) throws IOException {
        if (dead) {
            throw new IOException("The process has died");
        }
        Socket socket = network.connect(place);
        sockets.add(socket);
        connectedInStart = network.machine.starts();
        return socket;
    }

    /** Which start of the engine it last reached. It may not have heard yet that this one has ended. */
    int connectedInStart() {
        return connectedInStart;
    }

    void strikeConnection() {
        sockets.get(sockets.size() - 1).strike();
    }

    void die() {
        network.machine.census.count(Event.CLIENT_DEATH);
        dead = true;
        sockets.forEach(Socket::close);
    }

    boolean isDead() {
        return dead;
    }

    void stepClock() {
        network.machine.census.count(Event.CLIENT_CLOCK_STEP);
        wallOffset = Machine.TRUE_WALL_OFFSET + Machine.anyStep(network.machine.random);
    }

    long wallMillis() {
        return network.machine.now() + wallOffset;
    }
}
