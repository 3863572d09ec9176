package dev.detent.bench;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** The hardware and software that a run's figures belong to. */
final class Machine {
    private Machine() {}

    static String describe(Path stores) throws IOException {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        return String.format(
                Locale.ROOT,
                "%d %s cores, %.0f GiB of memory, %s %s, stores on %s; %s %s.",
                system.getAvailableProcessors(),
                system.getArch(),
                system.getTotalMemorySize() / (double) (1 << 30),
                system.getName(),
                system.getVersion(),
                Files.getFileStore(stores).type(),
                System.getProperty("java.vm.name"),
                Runtime.version());
    }
}
