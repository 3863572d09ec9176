package dev.detent.wire.admin;

import dev.detent.wire.AdminCommand;
import dev.detent.wire.Decoder;
import dev.detent.wire.Encoder;
import dev.detent.wire.Refusal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What came of a command.
 *
 * @param rows each a map from attribute to value. With a refusal they tell what a long command did before it.
 * @param resumeAt null once the command is over. A long one takes several turns, so that it holds up nothing else.
 */
public record AdminResult(
        List<Map<String, String>> rows,
        @Nullable Refusal refusal,
        @Nullable String resumeAt) {
    public static final AdminResult DONE = of(List.of());

    public static AdminResult of(List<Map<String, String>> rows) {
        return new AdminResult(rows, null, null);
    }

    public static AdminResult refused(Refusal refusal) {
        return new AdminResult(List.of(), refusal, null);
    }

    public static AdminResult read(Decoder in) {
        return new AdminResult(
                in.list(AdminCommand::readRow),
                in.bool() ? new Refusal(in.constant(Refusal.Code.values()), in.text()) : null,
                in.optionalText());
    }

    public void write(Encoder out) {
        out.list(rows, AdminCommand::writeRow).bool(refusal != null);
        if (refusal != null) {
            out.constant(refusal.code()).text(refusal.reason());
        }
        out.optionalText(resumeAt);
    }

    public List<Map<String, String>> rowsOrThrow() {
        if (refusal != null) {
            throw refusal;
        }
        return rows;
    }
}
