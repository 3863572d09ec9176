package dev.detent.it.servers.site;

import static dev.detent.it.servers.site.Site.DATABASE;
import static dev.detent.it.servers.site.Site.LOOPBACK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.detent.it.fixtures.Ports;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

final class Payara extends AppServer {
    private final int adminPort = Ports.reserve();
    private final Path domain = folder.resolve("domain1");

    Payara(Path home, Path folder, Page page) {
        super(home, folder, page);
    }

    @Override
    void install() throws Exception {
        copy(home.resolve("glassfish/domains/domain1"), domain);
        confine();
        start();
        Path script = Files.writeString(
                folder.resolve("detent.asadmin"),
                page.engineBlock()
                        + page.block("Factories and destinations")
                        + page.block("Container sign-on")
                        + page.block("Recovery")
                        + """
                        create-jdbc-connection-pool --restype javax.sql.XADataSource \
                        --datasourceclassname org.h2.jdbcx.JdbcDataSource --steadypoolsize 0 \
                        --isconnectvalidatereq=true --validationmethod table --validationtable DUAL \
                        --property 'user=sa:password=sa:URL="%s"' ledger
                        create-jdbc-resource --connectionpoolid ledger jdbc/ledger
                        """.formatted(DATABASE.url()));
        String printed = run(asadmin("--host=" + LOOPBACK, "--port=" + adminPort, "multimode", "--file=" + script));
        // The exit code is only that of the last command.
        if (Pattern.compile("Command \\S+ failed").matcher(printed).find()) {
            throw new IOException(printed);
        }
    }

    @Override
    public void start() throws IOException {
        launch(asadmin("start-domain", "--verbose", "--domaindir=" + folder), "startup time");
    }

    @Override
    void deploy(Path application) throws Exception {
        administer("deploy", application.toString());
    }

    @Override
    void undeploy(Path application) throws Exception {
        administer("undeploy", nameOf(application));
    }

    @Override
    Map<String, String> beanBindings(List<String> beans) {
        return Map.of("glassfish-ejb-jar.xml", forEachBean(page.block("Message-driven beans"), "ejb", beans));
    }

    /** As shipped, Payara listens on every interface, looks for a cluster and reports to its makers. */
    private void confine() throws IOException {
        String options = Stream.concat(jvmOptions().stream(), Stream.of(UNVERIFIED))
                .map(option -> "<jvm-options>" + option + "</jvm-options>")
                .collect(joining());
        edit("<hazelcast-runtime-configuration ", "<phone-home-runtime-configuration enabled='false'/>$0");
        edit("<hazelcast-config-specific-configuration", "$0 enabled='false' clustering-enabled='false'");
        edit("<connector-service ", "<jms-service type='DISABLED'/>$0");
        edit("<(iiop-listener|jmx-connector) ", "$0enabled='false' ");
        edit("0\\.0\\.0\\.0", LOOPBACK);
        edit("<network-listener (?!.*address=)", "$0address='" + LOOPBACK + "' ");
        edit("port=\"8080\"", "port='" + httpPort + "'");
        edit("port=\"4848\"", "port='" + adminPort + "'");
        edit("port=\"8181\"", "$0 enabled='false'");
        edit(";AUTO_SERVER=TRUE", "");
        edit("org\\.apache\\.felix\\.shell\\.remote,", "");
        edit("<jvm-options>-Xmx512m</jvm-options>", options);
    }

    private void edit(String regex, String replacement) throws IOException {
        Path file = domain.resolve("config/domain.xml");
        String before = Files.readString(file);
        String after = before.replaceAll(regex, replacement);
        if (after.equals(before)) {
            throw new IOException(file + " has no " + regex);
        }
        Files.writeString(file, after);
    }

    /** As {@code asadmin} would, without the start of its JVM. */
    private void administer(String command, String operand) throws Exception {
        String report = get(adminPort, "__asadmin/" + command + "?DEFAULT=" + URLEncoder.encode(operand, UTF_8));
        if (report.contains("FAILURE")) {
            throw new IOException(report);
        }
    }

    private ProcessBuilder asadmin(String... arguments) {
        ProcessBuilder command =
                new ProcessBuilder(home.resolve("glassfish/bin/asadmin").toString());
        command.command().addAll(List.of(arguments));
        // The tool keeps a cache in the user's home.
        command.environment().put("AS_EXTRA_JAVA_OPTS", SHORT_LIVED + " -Duser.home=" + folder);
        return command;
    }
}
