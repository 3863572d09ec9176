package dev.detent.bench.sync;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.detent.bench.process.Waits;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Runs in a broker, and makes it sleep after each sync. It changes the callers, since one of the JDK's methods is
 * native. Its argument is the delay in nanoseconds, a comma, and the file in which to count the syncs.
 */
public final class SyncAgent implements ClassFileTransformer {
    private static final Set<String> SYNCS = Set.of(
            "java/nio/channels/FileChannel.force",
            "java/nio/channels/AsynchronousFileChannel.force",
            "java/nio/MappedByteBuffer.force",
            "java/io/FileDescriptor.sync");
    private static final VarHandle LONG = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private static long delayNanos;

    @SuppressWarnings("NullAway.Init") // Set before any class is changed.
    private static ByteBuffer counter;

    private SyncAgent() {}

    public static void premain(String argument, Instrumentation instrumentation) throws IOException {
        String[] parts = argument.split(",", 2);
        delayNanos = Long.parseLong(parts[0]);
        try (FileChannel file = FileChannel.open(Path.of(parts[1]), READ, WRITE)) {
            counter = file.map(FileChannel.MapMode.READ_WRITE, 0, Long.BYTES);
        }
        instrumentation.addTransformer(new SyncAgent());
    }

    /** The changed classes call this. */
    public static void afterSync() {
        Waits.untilNanoTime(System.nanoTime() + delayNanos);
        long unused = (long) LONG.getAndAdd(counter, 0, 1L);
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
        // The JDK's own classes cannot see this one.
        if (loader == null || loader == ClassLoader.getPlatformClassLoader()) {
            return null;
        }
        ClassReader reader = new ClassReader(bytes);
        ClassWriter writer = new ClassWriter(reader, 0);
        Rewriter rewriter = new Rewriter(writer);
        reader.accept(rewriter, 0);
        return rewriter.changed ? writer.toByteArray() : null;
    }

    private static final class Rewriter extends ClassVisitor {
        boolean changed;

        Rewriter(ClassVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public MethodVisitor visitMethod(
                int access, String name, String descriptor, String signature, String[] exceptions) {
            return new MethodVisitor(api, super.visitMethod(access, name, descriptor, signature, exceptions)) {
                @Override
                public void visitMethodInsn(int opcode, String owner, String method, String type, boolean isInterface) {
                    super.visitMethodInsn(opcode, owner, method, type, isInterface);
                    if (SYNCS.contains(owner + "." + method)) {
                        changed = true;
                        super.visitMethodInsn(
                                Opcodes.INVOKESTATIC, Type.getInternalName(SyncAgent.class), "afterSync", "()V", false);
                    }
                }
            };
        }
    }
}
