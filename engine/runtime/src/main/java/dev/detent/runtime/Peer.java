package dev.detent.runtime;

/** The transport of one client's connection. The engine calls it on its loop. */
public interface Peer extends ByteSink {
    /** Who is there, for logs. */
    String name();

    void pauseReading(boolean paused);
}
