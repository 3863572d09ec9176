package dev.detent.bridge.broker;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import jakarta.jms.Message;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.List;
import java.util.jar.Manifest;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/**
 * Loads a provider's client apart from the bridge's own libraries: the two share only the JDK and the JMS API. A client
 * that was built for {@code javax.jms} is renamed to {@code jakarta.jms} as it loads, so one bridge serves both kinds.
 */
final class ProviderLoader extends URLClassLoader {
    private static final Remapper TO_JAKARTA = new Remapper(Opcodes.ASM9) {
        @Override
        public String map(String internalName) {
            return internalName.replaceFirst("^javax/jms/", "jakarta/jms/");
        }

        /** For the names that a client passes to {@code Class.forName}. */
        @Override
        public Object mapValue(Object value) {
            return value instanceof String text
                    ? text.replaceFirst("^javax(?=\\.jms\\.[A-Z]\\w+$)", "jakarta")
                    : super.mapValue(value);
        }
    };

    static {
        registerAsParallelCapable();
    }

    ProviderLoader(List<Path> classPath) {
        super("provider", classPath.stream().map(ProviderLoader::urlOf).toArray(URL[]::new), getPlatformClassLoader());
    }

    private static URL urlOf(Path path) {
        try {
            return path.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (name.startsWith("jakarta.jms.")) {
            return Message.class.getClassLoader().loadClass(name);
        }
        URL resource = findResource(name.replace('.', '/') + ".class");
        if (resource == null) {
            throw new ClassNotFoundException(name);
        }
        try {
            URLConnection connection = resource.openConnection();
            URL origin = resource;
            if (connection instanceof JarURLConnection jar) {
                origin = jar.getJarFileURL();
                describePackage(name, jar);
            }
            try (InputStream in = connection.getInputStream()) {
                byte[] code = renamed(in.readAllBytes());
                return defineClass(name, code, 0, code.length, new CodeSource(origin, (CodeSigner[]) null));
            }
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    /** Clients read their own versions from their packages. */
    private synchronized void describePackage(String className, JarURLConnection jar) throws IOException {
        String name = className.substring(0, Math.max(0, className.lastIndexOf('.')));
        Manifest manifest = getDefinedPackage(name) == null ? jar.getManifest() : null;
        if (manifest != null) {
            definePackage(name, manifest, jar.getJarFileURL());
        }
    }

    private static byte[] renamed(byte[] code) {
        String text = new String(code, ISO_8859_1);
        if (!text.contains("javax/jms/") && !text.contains("javax.jms.")) {
            return code;
        }
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(code).accept(new ClassRemapper(writer, TO_JAKARTA), 0);
        return writer.toByteArray();
    }
}
