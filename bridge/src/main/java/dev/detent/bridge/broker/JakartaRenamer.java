package dev.detent.bridge.broker;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/** Turns a class that was built for {@code javax.jms} into one for {@code jakarta.jms}. */
final class JakartaRenamer extends Remapper {
    private JakartaRenamer() {
        super(Opcodes.ASM9);
    }

    static byte[] rename(byte[] code) {
        String text = new String(code, ISO_8859_1);
        if (!text.contains("javax/jms/") && !text.contains("javax.jms.")) {
            return code;
        }
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(code).accept(new ClassRemapper(writer, new JakartaRenamer()), 0);
        return writer.toByteArray();
    }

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
}
