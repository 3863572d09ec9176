package dev.detent.simulation.client;

import dev.detent.runtime.Machine;
import dev.detent.runtime.Site;
import dev.detent.simulation.Event;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The sockets between the clients and one engine or group. */
final class Network {
    final Machine machine;
    final Strands strands;

    private final Site site;
    private final Random random;
    private final List<Socket> sockets = new ArrayList<>();

    Network(Site site) {
        this.site = site;
        this.machine = site.machine;
        this.random = machine.random;
        this.strands = new Strands(machine, this::step);
    }

    Socket connect(String hostAndPort) throws IOException {
        if (!machine.isUp()) {
            throw new IOException("Connection refused");
        }
        String host = hostAndPort.substring(0, hostAndPort.indexOf(':'));
        Socket socket = new Socket(machine.connect(peer -> site.accept(host, peer)), strands);
        sockets.removeIf(Socket::isOver);
        sockets.add(socket);
        return socket;
    }

    void strike() {
        if (!sockets.isEmpty()) {
            machine.census.count(Event.DROPPED_CONNECTION);
            sockets.get(random.nextInt(sockets.size())).strike();
        }
    }

    void mend() {
        sockets.forEach(Socket::mend);
    }

    /** Runs one task of the engine, or moves some bytes to it. Returns whether there was any. */
    private boolean step() {
        int choices = 2 * sockets.size() + 1;
        int first = random.nextInt(choices);
        if (first >= sockets.size() && machine.scheduler.step()) {
            return true;
        }
        for (int i = 0; i < sockets.size(); i++) {
            if (sockets.get((first + i) % sockets.size()).step()) {
                return true;
            }
        }
        return machine.scheduler.step();
    }
}
