package dev.detent.store;

import java.io.IOException;

/** Work that uses the disk. */
interface IoTask {
    void run() throws IOException;
}
