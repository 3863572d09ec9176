package dev.detent.runtime;

import dev.detent.store.shared.Member;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.frame.Response;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The engines that share this one's store.
 *
 * @param self tells this member's clocks from those of the others, also after a restart; empty if the store is its own
 */
record Group(String self, Supplier<List<Member>> members) {
    static final Group NONE = new Group("", List::of);

    boolean isShared() {
        return !self.isEmpty();
    }

    /** The likeliest to serve come first. */
    List<String> addresses() {
        return members.get().stream()
                .sorted(Comparator.comparing(Member::role).thenComparing(Member::id))
                .map(Member::address)
                .filter(address -> !address.isEmpty())
                .distinct()
                .limit(Response.Members.MAX_ADDRESSES)
                .toList();
    }

    List<Map<String, String>> rows() {
        return members.get().stream()
                .sorted(Comparator.comparing(Member::id))
                .map(Group::rowOf)
                .toList();
    }

    AdminResult answer(AdminCommand command) {
        if (command.verb() != AdminCommand.Verb.DISPLAY) {
            throw new Refusal(Refusal.Code.INVALID_REQUEST, command.verb() + " does not apply to " + command.subject());
        }
        return AdminResult.of(rows());
    }

    private static Map<String, String> rowOf(Member member) {
        Map<String, String> row = new LinkedHashMap<>();
        row.put("MEMBER", member.id());
        row.put("ADDRESS", member.address());
        row.put("ROLE", member.role().name());
        row.put("LAG", member.lagBytes() < 0 ? "" : Long.toString(member.lagBytes()));
        return row;
    }
}
