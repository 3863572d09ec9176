package dev.detent.server.cli.init;

import dev.detent.authority.Authority;
import dev.detent.authority.Credential;
import dev.detent.wire.HostAndPort;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Setting;
import dev.detent.wire.settings.Settings;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Plans the settings file of a new secured engine, and the keys and secrets that it lacks. */
final class InitialSettings {
    private static final String SETTINGS_FILE = "sib.properties";
    private static final int SECRET_BYTES = 24;

    /** An engine is not started in the folder where it was set up. */
    private static final Set<String> PATHS = Stream.of(
                    Registry.TLS_CERTIFICATE,
                    Registry.TLS_KEY,
                    Registry.TLS_TRUST,
                    Registry.STARTUP_SCRIPT,
                    Registry.JDBC_DRIVER_PATH,
                    Registry.JAAS_CLASS_PATH)
            .map(Setting::name)
            .collect(Collectors.toSet());

    private final NewFiles files;
    private final Path config;
    private final Map<String, String> lines = new TreeMap<>();

    InitialSettings(NewFiles files, Path config, Map<String, String> given) {
        this.files = files;
        this.config = config;
        given.forEach(
                (key, value) -> lines.put(key, key.endsWith(".file") || PATHS.contains(key) ? absolute(value) : value));
        lines.put(Registry.STORE_CREATE.name(), "false");
    }

    /** As they will be once the files are written. */
    Settings settings() {
        return Settings.load(lines, "the command line", null);
    }

    /** Whether it had to make an authority, since the settings name no certificate. */
    boolean addCertificate(List<String> hosts) {
        Settings settings = settings();
        if (!settings.get(Registry.TLS_CERTIFICATE).isEmpty()) {
            return false;
        }
        String name = settings.get(Registry.NAME).replaceAll("[^\\w.-]", "_");
        Authority authority = Authority.create("CN=Authority of " + name);
        Credential server = authority.server("CN=" + name, namesFor(hosts, settings));
        Path folder = config.resolve("tls");
        Path trusted = files.add(folder.resolve("ca.pem"), authority.own().certificatePem());
        files.add(folder.resolve("ca.key"), authority.own().keyPem());
        set(Registry.TLS_CERTIFICATE.name(), files.add(folder.resolve("server.pem"), server.certificatePem()));
        set(Registry.TLS_KEY.name(), files.add(folder.resolve("server.key"), server.keyPem()));
        if (!settings.isSet(Registry.TLS_TRUST)) {
            set(Registry.TLS_TRUST.name(), trusted);
        }
        return true;
    }

    void addRaftSecret() {
        Settings settings = settings();
        if (settings.get(Registry.STORE).equals("raft") && !settings.isSet(Registry.RAFT_SECRET)) {
            set(Registry.RAFT_SECRET.name() + ".file", files.add(config.resolve("raft.secret"), newSecret() + "\n"));
        }
    }

    /** The data folder leads to settings that are kept elsewhere. */
    Path addSettingsFile(Path data) throws IOException {
        Path file = files.add(config.resolve(SETTINGS_FILE), text(lines));
        if (!config.equals(data)) {
            files.add(data.resolve(SETTINGS_FILE), text(Map.of(Registry.PROPERTIES_FILE.name(), file.toString())));
        }
        return file;
    }

    static String newSecret() {
        byte[] bytes = new byte[SECRET_BYTES];
        new SecureRandom().nextBytes(bytes);
        return Base64.getUrlEncoder().encodeToString(bytes);
    }

    private void set(String key, Path file) {
        lines.put(key, file.toString());
    }

    /** One certificate serves all the members of a group. */
    private static List<String> namesFor(List<String> hosts, Settings settings) {
        List<String> names = new ArrayList<>(hosts.isEmpty() ? ownName() : hosts);
        names.addAll(List.of("localhost", "127.0.0.1", "::1", settings.get(Registry.BIND)));
        Stream.of((settings.get(Registry.RAFT_PEERS) + "," + settings.get(Registry.ADVERTISE)).split(","))
                .flatMap(peer -> HostAndPort.read(peer.substring(peer.indexOf('@') + 1), 1).stream())
                .forEach(address -> names.add(address.host()));
        return names.stream()
                .map(name -> name.replaceAll("^\\[|]$", ""))
                .filter(name -> !name.equals("0.0.0.0") && !name.equals("::"))
                .distinct()
                .toList();
    }

    private static List<String> ownName() {
        try {
            String name = InetAddress.getLocalHost().getHostName();
            return name.contains("_") ? List.of() : List.of(name); // A certificate cannot hold such a name.
        } catch (UnknownHostException e) {
            return List.of();
        }
    }

    private static String absolute(String paths) {
        return paths.isEmpty()
                ? paths
                : Stream.of(paths.split(File.pathSeparator))
                        .map(path -> Path.of(path).toAbsolutePath().normalize().toString())
                        .collect(Collectors.joining(File.pathSeparator));
    }

    private static String text(Map<String, String> settings) throws IOException {
        Properties properties = new Properties();
        properties.putAll(settings);
        StringWriter escaped = new StringWriter();
        properties.store(escaped, null);
        return escaped.toString()
                .lines()
                .filter(line -> !line.startsWith("#"))
                .sorted()
                .collect(Collectors.joining(
                        "\n", "# Made by `detent init`. `detent settings` lists all settings.\n", "\n"));
    }
}
