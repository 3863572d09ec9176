package dev.detent.jms.error;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Why a group of engines could not be reached. */
public final class NoActiveMember extends IOException {
    private static final long serialVersionUID = 1L;

    private final transient List<Map<String, String>> members;

    public NoActiveMember(String attempts, List<Map<String, String>> members, @Nullable Throwable cause) {
        super(attempts, cause);
        this.members = members;
    }

    /** The members as a standby saw them. It tells only the holder of its admin token; for others this is empty. */
    public List<Map<String, String>> members() {
        return members;
    }
}
