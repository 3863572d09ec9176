package dev.detent.store;

import java.io.IOException;

/** Work that uses the storage. */
public interface IoTask {
    void run() throws IOException;
}
