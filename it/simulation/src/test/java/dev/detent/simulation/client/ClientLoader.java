package dev.detent.simulation.client;

import jakarta.jms.XAConnectionFactory;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;

/**
 * Loads the real client with all that a seed could not decide led to {@link Seams}. The client itself thus needs no
 * indirection on its hot path. If it gains another kind of clock, wait or thread, that belongs in these tables.
 */
final class ClientLoader extends ClassLoader {
    private static final ClientLoader INSTANCE = new ClientLoader();

    private static final Set<String> CALLS = Set.of(
            "java/lang/System.nanoTime",
            "java/lang/System.currentTimeMillis",
            "java/lang/Thread.currentThread",
            "java/lang/Thread.start",
            "java/util/UUID.randomUUID",
            "java/util/concurrent/BlockingQueue.poll",
            "java/util/concurrent/ThreadLocalRandom.nextLong",
            "java/util/concurrent/locks/LockSupport.parkNanos",
            "dev/detent/jms/transport/Background.after",
            "dev/detent/jms/transport/Background.run",
            "dev/detent/jms/protocol/Dispatcher$DispatchThread.start",
            "dev/detent/jms/transport/Place.connect");

    /** The order of a hash table would follow identity hashes, which differ from run to run. */
    private static final Map<String, String> TYPES = Map.of(
            "java/util/HashMap", "java/util/LinkedHashMap",
            "java/util/HashSet", "java/util/LinkedHashSet",
            "java/util/concurrent/locks/ReentrantLock", Type.getInternalName(StrandLock.class));

    private ClientLoader() {
        super(ClientLoader.class.getClassLoader());
    }

    /** Its connections may be made and used only on a strand. */
    static XAConnectionFactory factory(String url) throws ReflectiveOperationException {
        return (XAConnectionFactory) INSTANCE.loadClass("dev.detent.jms.DetentConnectionFactory")
                .getConstructor(String.class)
                .newInstance(url);
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith("dev.detent.jms.")) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : findClass(name);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try (InputStream original = getResourceAsStream(name.replace('.', '/') + ".class")) {
            ClassWriter writer = new ClassWriter(0);
            new ClassReader(original)
                    .accept(new Redirector(new ClassRemapper(writer, new SimpleRemapper(Opcodes.ASM9, TYPES))), 0);
            byte[] bytes = writer.toByteArray();
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    private static final class Redirector extends ClassVisitor {
        Redirector(ClassVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] thrown) {
            MethodVisitor method =
                    new Calls(super.visitMethod(access & ~Opcodes.ACC_SYNCHRONIZED, name, type, signature, thrown));
            return (access & Opcodes.ACC_SYNCHRONIZED) == 0 ? method : new SynchronizedMethod(method);
        }
    }

    private static final class Calls extends MethodVisitor {
        private static final String SEAMS = Type.getInternalName(Seams.class);

        Calls(MethodVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String type, boolean onInterface) {
            if (owner.equals("java/util/concurrent/ConcurrentHashMap") && name.equals("newKeySet")) {
                callSeam(name, "()Ljava/util/Set;");
            } else if (CALLS.contains(owner + "." + name)) {
                callSeam(name, opcode == Opcodes.INVOKESTATIC ? type : "(Ljava/lang/Object;" + type.substring(1));
            } else {
                super.visitMethodInsn(opcode, owner, name, type, onInterface);
            }
        }

        @Override
        public void visitInsn(int opcode) {
            switch (opcode) {
                case Opcodes.MONITORENTER -> callSeam("enter", "(Ljava/lang/Object;)V");
                case Opcodes.MONITOREXIT -> callSeam("exit", "(Ljava/lang/Object;)V");
                default -> super.visitInsn(opcode);
            }
        }

        private void callSeam(String name, String type) {
            super.visitMethodInsn(Opcodes.INVOKESTATIC, SEAMS, name, type, false);
        }
    }

    /** Puts the body of an instance method into a {@code synchronized (this)} block. */
    private static final class SynchronizedMethod extends MethodVisitor {
        private final Label body = new Label();

        SynchronizedMethod(MethodVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public void visitCode() {
            super.visitCode();
            onThis(Opcodes.MONITORENTER);
            visitLabel(body);
        }

        @Override
        public void visitInsn(int opcode) {
            if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
                onThis(Opcodes.MONITOREXIT);
            }
            super.visitInsn(opcode);
        }

        @Override
        public void visitMaxs(int stack, int locals) {
            Label handler = new Label();
            visitTryCatchBlock(body, handler, handler, null);
            visitLabel(handler);
            visitFrame(Opcodes.F_FULL, 1, new Object[] {"java/lang/Object"}, 1, new Object[] {"java/lang/Throwable"});
            onThis(Opcodes.MONITOREXIT);
            visitInsn(Opcodes.ATHROW);
            super.visitMaxs(stack + 2, locals);
        }

        private void onThis(int opcode) {
            visitVarInsn(Opcodes.ALOAD, 0);
            visitInsn(opcode);
        }
    }
}
