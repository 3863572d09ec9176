import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Writes what application servers need to see of the property table: a getter and a setter for each property, and its
 * entry in ra.xml. Arguments: the table, the folder for sources, the template of ra.xml, ra.xml, the version.
 */
public final class Generate {
    private static final Pattern PLACEHOLDER = Pattern.compile("( *)<!-- properties of the (\\w+) -->\\R");

    private static final String BEAN = """
            package dev.detent.ra.property;

            import org.jspecify.annotations.Nullable;

            /** Generated from table.txt. */
            public abstract class %sProperties extends PropertyBean {
                private static final long serialVersionUID = 1L;

                protected %1$sProperties() {
                    super(BeanKind.%s);
                }
            %s}
            """;

    private static final String ACCESSORS = """

                public @Nullable String get%s()%3$s {
                    return read("%s");
                }

                public void set%1$s(@Nullable String value) {
                    write("%2$s", value);
                }
            """;

    private static final String ENTRY = """
            <config-property>
              <config-property-name>%s</config-property-name>
              <config-property-type>java.lang.String</config-property-type>
              <config-property-confidential>%s</config-property-confidential>
            </config-property>
            """;

    private record Property(String name, boolean secret) {}

    public static void main(String[] arguments) throws IOException {
        Map<String, List<Property>> names = propertiesByBean(Path.of(arguments[0]));
        for (String bean : names.keySet()) {
            Path file = Path.of(arguments[1], "dev/detent/ra/property", capital(bean) + "Properties.java");
            write(file, source(bean, names.get(bean)));
        }
        String descriptor = PLACEHOLDER
                .matcher(Files.readString(Path.of(arguments[2])))
                .replaceAll(found ->
                        entries(names.get(found.group(2))).indent(found.group(1).length()));
        write(Path.of(arguments[3]), descriptor.replace("@version@", arguments[4]));
    }

    private static Map<String, List<Property>> propertiesByBean(Path table) throws IOException {
        Map<String, List<Property>> names = new LinkedHashMap<>();
        for (String line : Files.readAllLines(table)) {
            if (!line.isBlank() && !line.startsWith("#")) {
                String[] cells = line.strip().split(" *\\| *");
                for (String bean : cells[0].split(" +")) {
                    for (String name : cells[1].split(" +")) {
                        names.computeIfAbsent(bean, first -> new ArrayList<>())
                                .add(new Property(name, cells[3].equals("secret")));
                    }
                }
            }
        }
        return names;
    }

    private static String source(String bean, List<Property> names) {
        // Queue and Topic declare two of a destination's getters themselves.
        String failures = bean.equals("destination") ? " throws jakarta.jms.JMSException" : "";
        String accessors = names.stream()
                .map(Property::name)
                .map(name -> ACCESSORS.formatted(capital(name), name, failures))
                .collect(Collectors.joining());
        return BEAN.formatted(capital(bean), bean.toUpperCase(Locale.ROOT), accessors);
    }

    /** Some servers ignore the case of a name, so a second spelling is left to its setter. */
    private static String entries(List<Property> names) {
        Set<String> listed = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        return names.stream()
                .filter(property -> listed.add(property.name()))
                .map(property -> ENTRY.formatted(property.name(), property.secret()))
                .collect(Collectors.joining());
    }

    private static String capital(String name) {
        return Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }

    /** Leaves an unchanged file alone, so that the compiler has nothing to do. */
    private static void write(Path file, String text) throws IOException {
        if (!Files.exists(file) || !Files.readString(file).equals(text)) {
            Files.createDirectories(file.getParent());
            Files.writeString(file, text);
        }
    }
}
