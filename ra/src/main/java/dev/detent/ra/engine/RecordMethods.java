package dev.detent.ra.engine;

import java.lang.System.Logger.Level;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.runtime.ObjectMethods;
import java.util.List;

/**
 * Java 17 keeps, for ever, the last record whose {@code equals}, {@code hashCode} or {@code toString} it linked, and with
 * it that record's class loader.
 */
final class RecordMethods {
    private RecordMethods() {}

    /** Links those methods for a class of the JDK's, which takes the record's place. */
    static void forgetLast() {
        try {
            for (String method : List.of("equals", "hashCode", "toString")) {
                ObjectMethods.bootstrap(
                        MethodHandles.publicLookup(),
                        method,
                        MethodHandle.class,
                        String.class,
                        "self",
                        MethodHandles.identity(String.class));
            }
        } catch (Throwable e) {
            System.getLogger(RecordMethods.class.getName()).log(Level.DEBUG, "This JDK links records otherwise", e);
        }
    }
}
