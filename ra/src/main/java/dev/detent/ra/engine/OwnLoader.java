package dev.detent.ra.engine;

import jakarta.resource.ResourceException;

/** Runs code under the adapter's class loader, so that it neither reads nor keeps anything of a calling application. */
public final class OwnLoader {
    public interface Task<T> {
        T call() throws ResourceException;
    }

    private OwnLoader() {}

    public static <T> T call(Task<T> task) throws ResourceException {
        Thread thread = Thread.currentThread();
        ClassLoader callers = thread.getContextClassLoader();
        thread.setContextClassLoader(OwnLoader.class.getClassLoader());
        try {
            return task.call();
        } finally {
            thread.setContextClassLoader(callers);
        }
    }
}
