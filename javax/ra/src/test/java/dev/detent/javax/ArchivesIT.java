package dev.detent.javax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Reads the built archives. The class path has the adapter's jar and Java EE 8's interfaces, and none of Jakarta's. */
class ArchivesIT {
    private static final Pattern JAKARTA = Pattern.compile("jakarta[./]");

    private static Map<String, String> rar;

    @BeforeAll
    static void read() throws IOException {
        rar = files(Path.of("target/detent-javax.rar"));
    }

    @Test
    void theClientNamesNothingOfJakartas() throws IOException {
        Map<String, String> client = files(Path.of(System.getProperty("client")));

        assertThat(client.get("dev/detent/jms/DetentConnectionFactory.class")).contains("javax/jms/Connection");
        assertThat(namingJakarta(client)).isEmpty();
    }

    /** The table lists the values of {@code destinationType}, which may be spelt either way in either adapter. */
    @Test
    void theAdapterNamesNothingOfJakartasButInItsTableOfProperties() {
        assertThat(namingJakarta(rar)).containsExactly("detent-ra.jar/dev/detent/ra/property/table.txt");
    }

    @Test
    void theAdapterHasAllThatTheOriginalHas() throws IOException {
        List<String> missing = files(Path.of("../../ra/target/detent.rar")).keySet().stream()
                .filter(name -> !name.endsWith("/pom.xml") && !rar.containsKey(name))
                .toList();

        assertThat(missing).isEmpty();
    }

    @Test
    void theDescriptorIsOneOfConnectors17() {
        assertThat(rar.get("META-INF/ra.xml"))
                .contains("xmlns=\"http://xmlns.jcp.org/xml/ns/javaee\"", "/connector_1_7.xsd", "version=\"1.7\"")
                .contains("<messagelistener-type>javax.jms.MessageListener<")
                .doesNotContainIgnoringCase("jakarta");
    }

    /** No compiler has seen these classes beside Java EE 8's interfaces, which are not quite Jakarta's. */
    @Test
    void everyClassFitsTheOlderInterfaces() {
        JavaClasses classes = new ClassFileImporter().importPackages("dev.detent.jms", "dev.detent.ra");

        assertThat(classes.stream().flatMap(type -> type.getAccessesFromSelf().stream()))
                .filteredOn(use -> use.getTargetOwner().getName().startsWith("javax."))
                .isNotEmpty()
                .filteredOn(use -> use.getTarget().resolveMember().isEmpty())
                .as("members that Java EE 8 lacks")
                .isEmpty();
        assertThat(classes.stream()
                        .map(JavaClass::reflect)
                        .filter(type -> !Modifier.isAbstract(type.getModifiers()))
                        .flatMap(type -> Stream.of(type.getMethods())))
                .filteredOn(method -> Modifier.isAbstract(method.getModifiers()))
                .as("methods that only Java EE 8 asks for")
                .isEmpty();
    }

    private static List<String> namingJakarta(Map<String, String> files) {
        return files.keySet().stream()
                .filter(name -> JAKARTA.matcher(name + files.get(name)).find())
                .toList();
    }

    private static Map<String, String> files(Path archive) throws IOException {
        return files("", new ByteArrayInputStream(Files.readAllBytes(archive)));
    }

    /** Each file's bytes as text, by name. A jar counts as a folder. */
    private static Map<String, String> files(String folder, InputStream archive) throws IOException {
        Map<String, String> files = new TreeMap<>();
        ZipInputStream zip = new ZipInputStream(archive);
        for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
            String name = folder + entry.getName();
            if (name.endsWith(".jar")) {
                files.putAll(files(name + "/", zip));
            } else if (!entry.isDirectory()) {
                files.put(name, new String(zip.readAllBytes(), ISO_8859_1));
            }
        }
        return files;
    }
}
