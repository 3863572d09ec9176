package dev.detent.bridge.broker;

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

/**
 * Loads a provider's client apart from the bridge's own libraries: the two share only the JDK and the JMS API. A client
 * that was built for {@code javax.jms} is renamed to {@code jakarta.jms} as it loads, so one bridge serves both kinds.
 */
final class ProviderLoader extends URLClassLoader {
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
                byte[] code = JakartaRenamer.rename(in.readAllBytes());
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
}
