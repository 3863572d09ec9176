package dev.detent.runtime.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.detent.wire.EmbeddedEngines.Lease;
import dev.detent.wire.settings.Settings;
import dev.detent.wire.settings.SettingsMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.management.JMException;
import javax.management.JMX;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsBeanTest {
    private static final String NAME = "orders, east";

    private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();

    @TempDir
    Path folder;

    @Test
    void eachOfTwoEnginesWithOneNameHasABeanWhileItRuns() throws Exception {
        Lease first = start("first", "1");
        Lease second = start("second", "2");
        try (first;
                second) {
            assertThat(beans())
                    .extracting(bean -> bean.getValues().get("sib.trm.retry"))
                    .containsExactlyInAnyOrder("1s", "2s");

            first.close();

            assertThat(beans()).singleElement().satisfies(bean -> {
                assertThat(bean.getValues())
                        .containsEntry("sib.trm.retry", "2s")
                        .containsEntry("password", "********");
                assertThat(bean.getSources())
                        .containsEntry("sib.trm.retry", "sib.trm.retry in the test")
                        .containsEntry("port", "default");
            });
        }
        assertThat(beans()).isEmpty();
    }

    @Test
    void aFailedStartLeavesNoBean() throws Exception {
        Files.createFile(folder.resolve("blocked"));

        assertThatIOException().isThrownBy(() -> start("blocked", "1"));

        assertThat(beans()).isEmpty();
    }

    private Lease start(String place, String retry) throws IOException {
        Map<String, String> given =
                Map.of("name", NAME, "store.segment-size", "64KiB", "sib.trm.retry", retry, "password", "sesame");
        return new EmbeddedEngineProvider().acquire(folder.resolve(place).toString(), Settings.of(given, "the test"));
    }

    private List<SettingsMXBean> beans() throws JMException {
        ObjectName pattern =
                new ObjectName("dev.detent:type=Settings,owner=engine,name=" + ObjectName.quote(NAME) + ",*");
        return server.queryNames(pattern, null).stream()
                .map(name -> JMX.newMXBeanProxy(server, name, SettingsMXBean.class))
                .toList();
    }
}
