package dev.detent.runtime;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;

/** The clocks of the machine. */
public interface HostClocks {
    /**
     * One boot of the operating system.
     *
     * @param id empty where the system does not tell
     * @param uptime in milliseconds
     */
    record Boot(String id, long uptime) {}

    long nanoTime();

    long wallMillis();

    Boot boot();

    HostClocks SYSTEM = new HostClocks() {
        @Override
        public long nanoTime() {
            return System.nanoTime();
        }

        @Override
        public long wallMillis() {
            return System.currentTimeMillis();
        }

        @Override
        public Boot boot() {
            try {
                String id = Files.readString(Path.of("/proc/sys/kernel/random/boot_id"));
                String seconds = Files.readString(Path.of("/proc/uptime")).split(" ", 2)[0];
                return new Boot(
                        id.strip(), new BigDecimal(seconds).movePointRight(3).longValue());
            } catch (IOException notLinux) {
                return new Boot("", 0);
            }
        }
    };
}
