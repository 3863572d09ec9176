package dev.detent.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/** The files of one folder. Several threads may use a disk at once, but a handle is used by one at a time. */
public interface Disk {
    /**
     * Creates the folder if need be, and holds it until the result is closed. This comes before any other use.
     *
     * @throws FolderLockedException if another engine has the folder
     */
    Closeable lock() throws IOException;

    /** The names of the files, sorted. */
    List<String> list() throws IOException;

    /** Makes an empty file, which must not exist yet. */
    Handle create(String name) throws IOException;

    Handle open(String name) throws IOException;

    /** Renames a file that is not open, replacing any other of the new name in one step. */
    void rename(String from, String to) throws IOException;

    /** Deletes a file if it exists. */
    void delete(String name) throws IOException;

    /** Makes earlier creations, renames and deletions durable. */
    void sync() throws IOException;

    long freeBytes() throws IOException;

    /** Where an operator finds the file. */
    String pathOf(String name);

    /** An open file. */
    interface Handle extends Closeable {
        long size() throws IOException;

        /** Fills the buffer, or throws {@link java.io.EOFException}. */
        void read(long offset, ByteBuffer into) throws IOException;

        /** Writes all that remains of the buffer. */
        void write(long offset, ByteBuffer from) throws IOException;

        /** Shortens the file, if it is longer. */
        void truncate(long size) throws IOException;

        /** Makes the contents and the size durable. */
        void sync() throws IOException;
    }
}
