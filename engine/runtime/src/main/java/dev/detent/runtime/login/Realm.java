package dev.detent.runtime.login;

import dev.detent.wire.Login;
import java.util.concurrent.Executor;

/** Vouches for users who are not in the engine's store. */
public interface Realm {
    int THREADS = 8;

    /** Where to call {@link #check}. */
    Executor threads();

    /** It may block, and is interrupted when its time is up. */
    Verdict check(Login login);
}
