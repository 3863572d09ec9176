package dev.detent.it.servers.site;

import static dev.detent.it.servers.site.Site.SERVER;

import dev.detent.it.servers.app.Jndi;
import dev.detent.it.servers.app.Ledger;
import jakarta.jms.JMSDestinationDefinition;
import jakarta.jms.MessageListener;
import java.io.File;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.asset.EmptyAsset;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.JavaArchive;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** Builds modules, with the descriptors that the server's page asks for. */
public final class Archives {
    private Archives() {}

    public static WebArchive war(String name, Class<?>... classes) {
        WebArchive war = ShrinkWrap.create(WebArchive.class, name + ".war")
                .addClasses(Jndi.class, Ledger.class)
                .addClasses(classes)
                .addAsWebInfResource(EmptyAsset.INSTANCE, "beans.xml");
        add(war, "WEB-INF/", beanBindings(classes));
        add(war, "WEB-INF/", SERVER.referenceBindings());
        add(war, "META-INF/", definitionBindings(classes));
        return war;
    }

    /** For tests that run inside the server. */
    public static WebArchive testWar(String name, Class<?>... classes) {
        return war(name, classes).addAsLibrary(jarOf(Assertions.class));
    }

    public static JavaArchive ejbJar(String name, Class<?>... classes) {
        JavaArchive jar = ShrinkWrap.create(JavaArchive.class, name + ".jar")
                .addClasses(classes)
                .addAsManifestResource(EmptyAsset.INSTANCE, "beans.xml");
        add(jar, "META-INF/", beanBindings(classes));
        add(jar, "META-INF/", definitionBindings(classes));
        return jar;
    }

    static File jarOf(Class<?> type) {
        return new File(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    private static Map<String, String> beanBindings(Class<?>... classes) {
        List<String> beans = Stream.of(classes)
                .filter(type -> MessageListener.class.isAssignableFrom(type))
                .map(Class::getSimpleName)
                .toList();
        return beans.isEmpty() ? Map.of() : SERVER.beanBindings(beans);
    }

    private static Map<String, String> definitionBindings(Class<?>... classes) {
        boolean defines = Stream.of(classes).anyMatch(type -> type.isAnnotationPresent(JMSDestinationDefinition.class));
        return defines ? SERVER.definitionBindings() : Map.of();
    }

    private static void add(Archive<?> archive, String folder, Map<String, String> descriptors) {
        descriptors.forEach((file, text) -> archive.add(new StringAsset(text), folder + file));
    }
}
