package dev.detent.it.bridge;

import org.junit.jupiter.api.Tag;

@Tag("system")
class ClassicTest extends CrossingFixture {
    ClassicTest() {
        super(Peer.CLASSIC);
    }
}
