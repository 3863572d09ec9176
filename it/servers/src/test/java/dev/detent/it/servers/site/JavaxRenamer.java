package dev.detent.it.servers.site;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/** Turns a Jakarta EE 10 application into a Java EE 8 one, so that the suite needs no second copy of its beans. */
final class JavaxRenamer extends Remapper {
    private JavaxRenamer() {
        super(Opcodes.ASM9);
    }

    /** In place, and in the archives inside it too. */
    static void rewrite(Path archive) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(archive);
                Stream<Path> tree = Files.walk(zip.getPath("/"))) {
            for (Path file : tree.filter(Files::isRegularFile).toList()) {
                switch (file.toString().replaceFirst(".*\\.", "")) {
                    case "class" -> Files.write(file, renamedClass(Files.readAllBytes(file)));
                    case "xml" -> Files.writeString(file, renamedDescriptor(Files.readString(file)));
                    case "jar", "war" -> rewrite(file);
                    default -> {}
                }
            }
        }
    }

    @Override
    public String map(String internalName) {
        return renamed(internalName);
    }

    @Override
    public Object mapValue(Object constant) {
        return constant instanceof String text ? renamed(text) : super.mapValue(constant);
    }

    private static byte[] renamedClass(byte[] original) {
        ClassWriter renamed = new ClassWriter(0);
        new ClassReader(original).accept(new ClassRemapper(renamed, new JavaxRenamer()), 0);
        return renamed.toByteArray();
    }

    private static String renamedDescriptor(String xml) {
        return renamed(xml.replace("https://jakarta.ee/xml/ns/jakartaee", "http://xmlns.jcp.org/xml/ns/javaee")
                .replace("ejb-jar_4_0.xsd", "ejb-jar_3_2.xsd")
                .replaceFirst("(<ejb-jar [^>]*version=)\"4.0\"", "$1\"3.2\""));
    }

    private static String renamed(String text) {
        return text.replace("jakarta", "javax");
    }
}
