package dev.detent.junit;

import dev.detent.store.Disk;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A folder on the heap, for one thread at a time. It is full at a quarter of the heap. */
final class HeapDisk implements Disk {
    private final Map<String, File> files = new TreeMap<>();

    HeapDisk copy() {
        HeapDisk copy = new HeapDisk();
        files.forEach((name, file) -> copy.files.put(name, new File(Arrays.copyOf(file.bytes, file.size))));
        return copy;
    }

    @Override
    public Closeable lock() {
        return () -> {};
    }

    @Override
    public List<String> list() {
        return List.copyOf(files.keySet());
    }

    @Override
    public Handle create(String name) throws IOException {
        File file = new File(new byte[0]);
        if (files.putIfAbsent(name, file) != null) {
            throw new FileAlreadyExistsException(name);
        }
        return file;
    }

    @Override
    public Handle open(String name) throws IOException {
        return existing(name);
    }

    @Override
    public void rename(String from, String to) throws IOException {
        files.put(to, existing(from));
        files.remove(from);
    }

    @Override
    public void delete(String name) {
        files.remove(name);
    }

    @Override
    public void sync() {}

    @Override
    public long freeBytes() {
        long used = files.values().stream().mapToLong(File::size).sum();
        return Math.max(0, Runtime.getRuntime().maxMemory() / 4 - used);
    }

    @Override
    public String pathOf(String name) {
        return name + " on the heap";
    }

    private File existing(String name) throws NoSuchFileException {
        File file = files.get(name);
        if (file == null) {
            throw new NoSuchFileException(name);
        }
        return file;
    }

    private static final class File implements Handle {
        /** All zeros past the size. */
        private byte[] bytes;

        private int size;

        File(byte[] bytes) {
            this.bytes = bytes;
            this.size = bytes.length;
        }

        @Override
        public long size() {
            return size;
        }

        @Override
        public void read(long offset, ByteBuffer into) throws IOException {
            if (offset + into.remaining() > size) {
                throw new EOFException("The file has only " + size + " bytes");
            }
            into.put(bytes, (int) offset, into.remaining());
        }

        @Override
        public void write(long offset, ByteBuffer from) {
            int end = Math.toIntExact(offset + from.remaining());
            if (end > bytes.length) {
                bytes = Arrays.copyOf(bytes, Math.max(end, bytes.length + bytes.length / 2));
            }
            from.get(bytes, (int) offset, from.remaining());
            size = Math.max(size, end);
        }

        @Override
        public void truncate(long length) {
            if (length < size) {
                size = (int) length;
                bytes = Arrays.copyOf(bytes, size);
            }
        }

        @Override
        public void sync() {}

        @Override
        public void close() {}
    }
}
