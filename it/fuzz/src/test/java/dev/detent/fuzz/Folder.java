package dev.detent.fuzz;

import dev.detent.store.Disk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Files by name, apart from any disk. */
record Folder(NavigableMap<String, byte[]> files) {
    static Folder of(Disk disk) throws IOException {
        NavigableMap<String, byte[]> files = new TreeMap<>();
        for (String name : disk.list()) {
            try (Disk.Handle file = disk.open(name)) {
                byte[] bytes = new byte[(int) file.size()];
                file.read(0, ByteBuffer.wrap(bytes));
                files.put(name, bytes);
            }
        }
        return new Folder(files);
    }

    Folder copy() {
        NavigableMap<String, byte[]> copies = new TreeMap<>(files);
        copies.replaceAll((name, bytes) -> bytes.clone());
        return new Folder(copies);
    }

    Disk writeTo(Disk disk) throws IOException {
        for (var file : files.entrySet()) {
            try (Disk.Handle handle = disk.create(file.getKey())) {
                handle.write(0, ByteBuffer.wrap(file.getValue()));
                handle.sync();
            }
        }
        disk.sync();
        return disk;
    }
}
