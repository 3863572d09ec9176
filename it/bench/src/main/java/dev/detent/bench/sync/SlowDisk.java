package dev.detent.bench.sync;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.objectweb.asm.ClassReader;

/** Gives one provider's brokers the {@link SyncAgent}, and reads its count. */
public final class SlowDisk {
    private final Duration delay;
    private final Path counter;
    private final Path jar;

    public SlowDisk(Duration delay, Path scratch) throws IOException {
        this.delay = delay;
        counter = Files.write(Files.createTempFile(scratch, "", ".syncs"), new byte[Long.BYTES]);
        jar = Files.createTempFile(scratch, "", ".jar");
        Manifest manifest = new Manifest();
        Attributes attributes = manifest.getMainAttributes();
        attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        attributes.putValue("Premain-Class", SyncAgent.class.getName());
        attributes.put(Attributes.Name.CLASS_PATH, home(SyncAgent.class) + " " + home(ClassReader.class));
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    }

    public String jvmFlag() {
        return "-javaagent:" + jar + "=" + delay.toNanos() + "," + counter;
    }

    /** Those delayed so far. */
    public long syncs() throws IOException {
        return ByteBuffer.wrap(Files.readAllBytes(counter)).getLong();
    }

    /** Throws unless each of some sends that needed a sync had a delayed one, and waited for it. */
    public void requireFelt(String who, long sends, long syncs, double shortestMicros) {
        if (syncs < sends || shortestMicros * 1e3 < (double) delay.toNanos()) {
            throw new IllegalStateException(String.format(
                    Locale.ROOT,
                    "%s's syncs are not delayed: %d lone persistent sends had %d delayed syncs, and one took %.0f us",
                    who,
                    sends,
                    syncs,
                    shortestMicros));
        }
    }

    private static String home(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation().toString();
    }
}
