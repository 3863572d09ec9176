package dev.detent.it.servers.site;

import static dev.detent.it.servers.site.Site.DATABASE;
import static dev.detent.it.servers.site.Site.LOOPBACK;

import dev.detent.it.fixtures.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

final class WildFly extends AppServer {
    private final int managementPort = Ports.reserve();
    private final Path base = folder.resolve("standalone");
    private final Path deployments = base.resolve("deployments");

    WildFly(Path home, Path folder, Page page) {
        super(home, folder, page);
    }

    @Override
    void install() throws Exception {
        copy(home.resolve("standalone"), base);
        Path script = Files.writeString(
                folder.resolve("detent.cli"),
                page.block("The adapter")
                        + page.engineBlock()
                        + page.block("Factories and destinations")
                        + page.block("Message-driven beans")
                        + page.block("Container sign-on")
                        + page.block("Recovery")
                        + """
                        /subsystem=undertow/server=default-server/https-listener=https:remove
                        /subsystem=deployment-scanner/scanner=default:write-attribute(name=scan-interval, value=100)
                        /subsystem=deployment-scanner/scanner=default:write-attribute(name=auto-deploy-zipped, value=false)
                        /subsystem=ejb3/strict-max-bean-instance-pool=mdb-strict-max-pool:undefine-attribute(name=derive-size)
                        xa-data-source add --name=ledger --jndi-name=java:/jdbc/ledger --driver-name=h2 \
                        --user-name=sa --password=sa --xa-datasource-properties={"URL"=>"%s"} \
                        --validate-on-match=true --check-valid-connection-sql="SELECT 1"
                        """.formatted(DATABASE.url()));
        run(command(SHORT_LIVED, "bin/jboss-cli.sh", "--file=" + script));
        start();
    }

    @Override
    public void start() throws IOException {
        String options = String.join(" ", jvmOptions()) + " -Djboss.http.port=" + httpPort
                + " -Djboss.management.http.port=" + managementPort
                + " -Djava.net.preferIPv4Stack=true"
                + " -DRecoveryEnvironmentBean.periodicRecoveryPeriod=2"
                + " -DRecoveryEnvironmentBean.recoveryBackoffPeriod=1"
                + " -DJTAEnvironmentBean.orphanSafetyInterval=1000";
        launch(command(options, "bin/standalone.sh", "-b=" + LOOPBACK), "WFLYSRV0212");
    }

    @Override
    void deploy(Path application) throws IOException {
        Files.move(application, marker(application, ""));
        Files.createFile(marker(application, ".dodeploy"));
        Path failed = marker(application, ".failed");
        until(
                "the deployment",
                () -> Files.exists(marker(application, ".deployed"))
                        || failed.toFile().length() > 0);
        if (Files.exists(failed)) {
            String reason = Files.readString(failed);
            Files.delete(marker(application, ""));
            throw new IOException(reason);
        }
    }

    @Override
    void undeploy(Path application) throws IOException {
        if (Files.deleteIfExists(marker(application, ".deployed"))) {
            until("the undeployment", () -> Files.exists(marker(application, ".undeployed")));
            Files.delete(marker(application, ""));
        }
    }

    @Override
    Map<String, String> beanBindings(List<String> beans) {
        return Map.of();
    }

    @Override
    Map<String, String> referenceBindings() {
        return Map.of("jboss-web.xml", page.block("Resource references"));
    }

    @Override
    Map<String, String> definitionBindings() {
        return Map.of("MANIFEST.MF", page.block("Definitions in an application"));
    }

    private Path marker(Path application, String suffix) {
        return deployments.resolve(application.getFileName() + suffix);
    }

    private ProcessBuilder command(String options, String script, String argument) {
        ProcessBuilder command = new ProcessBuilder(home.resolve(script).toString(), argument);
        command.environment().put("JAVA_OPTS", options + " " + UNVERIFIED + " -Djboss.server.base.dir=" + base);
        return command;
    }
}
