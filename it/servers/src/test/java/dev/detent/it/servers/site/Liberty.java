package dev.detent.it.servers.site;

import static dev.detent.it.servers.site.Site.DATABASE;
import static dev.detent.it.servers.site.Site.LOOPBACK;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.h2.Driver;

class Liberty extends AppServer {
    private final Path server = folder.resolve("servers/defaultServer");
    private final Path dropins = server.resolve("dropins");

    Liberty(Path home, Path folder, Page page) {
        super(home, folder, page);
    }

    @Override
    void install() throws Exception {
        Files.createDirectories(dropins);
        Files.write(server.resolve("jvm.options"), jvmOptions());
        Files.writeString(server.resolve("bootstrap.properties"), """
                command.port=-1
                com.ibm.ws.logging.console.log.level=INFO
                """);
        Files.writeString(
                server.resolve("server.xml"),
                "<server>\n"
                        + featuresAndAdapter()
                        + page.block("Factories and destinations")
                        + page.block("Container sign-on")
                        + page.block("Recovery")
                        + """
                        <featureManager>
                          <feature>jdbc-4.3</feature>
                        </featureManager>
                        <httpEndpoint id="defaultHttpEndpoint" host="%s" httpPort="%d" httpsPort="-1"/>
                        <executor coreThreads="32"/>
                        <applicationMonitor pollingRate="100ms"/>
                        <library id="h2"><file name="%s"/></library>
                        <dataSource jndiName="jdbc/ledger" type="javax.sql.XADataSource" validationTimeout="60s">
                          <jdbcDriver libraryRef="h2" javax.sql.XADataSource="org.h2.jdbcx.JdbcDataSource"/>
                          <properties URL="%s" user="sa" password="sa"/>
                        </dataSource>
                        </server>
                        """.formatted(LOOPBACK, httpPort, Archives.jarOf(Driver.class), DATABASE.url()));
        start();
    }

    /** What differs between editions: the page's features, those of the tests' applications, and the adapter. */
    String featuresAndAdapter() {
        return page.block("Features") + page.engineBlock() + """
                <featureManager>
                  <feature>servlet-6.0</feature>
                  <feature>enterpriseBeansLite-4.0</feature>
                </featureManager>
                """;
    }

    @Override
    public void start() throws IOException {
        ProcessBuilder command = new ProcessBuilder(home.resolve("bin/server").toString(), "run");
        command.environment().put("WLP_USER_DIR", folder.toString());
        launch(command, "CWWKF0011I");
    }

    @Override
    void deploy(Path application) throws Exception {
        Callable<String> printed = tail();
        Files.move(application, dropins.resolve(application.getFileName()));
        Pattern outcome = Pattern.compile("CWWKZ00(01I|02E|04E|12I)");
        until("the deployment", () -> outcome.matcher(printed.call()).find());
        if (!printed.call().contains("CWWKZ0001I")) {
            Files.delete(dropins.resolve(application.getFileName()));
            throw new IOException(printed.call());
        }
    }

    @Override
    void undeploy(Path application) throws IOException {
        Callable<String> printed = tail();
        if (Files.deleteIfExists(dropins.resolve(application.getFileName()))) {
            until("the undeployment", () -> printed.call().contains("CWWKZ0009I"));
        }
    }

    @Override
    public boolean startsBeansAfterTheirApplication() {
        return true;
    }

    @Override
    Map<String, String> beanBindings(List<String> beans) {
        return Map.of("ibm-ejb-jar-bnd.xml", forEachBean(page.block("Message-driven beans"), "message-driven", beans));
    }
}
