package dev.detent.runtime;

import dev.detent.wire.Address;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;

/** The ground for scripted tests of links: two engines, and no link yet. */
abstract class BusFixture {
    static final Address IN_AT_B = Address.queue("IN").at("B");
    static final String DEAD_LETTERS = MachineFixture.DEAD_LETTERS.name();

    /** The defaults of {@code sib.trm.linger} and {@code sib.trm.retry}, together and with some to spare. */
    static final long NEXT_SEARCH = 34_000;

    final Bus bus = new Bus(1);
    Site a;
    Site b;

    @BeforeEach
    void startEngines() throws IOException {
        a = bus.add("A");
        b = bus.add("B");
    }

    void link() {
        bus.link(a, b, "", "");
    }

    /** Commits the notes with these numbers at A, and lets them cross as far as they can without time passing. */
    void send(int from, int to) {
        a.commit(from, to, number -> new Note(number, IN_AT_B));
        bus.settle();
    }

    Cable cable() {
        return bus.cables.get(bus.cables.size() - 1);
    }

    static List<Integer> numbers(int from, int to) {
        return IntStream.range(from, to).boxed().toList();
    }
}
