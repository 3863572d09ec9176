package dev.detent.runtime;

import dev.detent.runtime.login.AdminToken;
import dev.detent.store.shared.Member;
import dev.detent.store.shared.Membership;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Option;
import dev.detent.wire.frame.Response;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.regex.Pattern;

/**
 * The engines that share this one's store.
 *
 * @param self tells this member's clocks from those of the others, also after a restart; empty if the store is its own
 */
public record Group(String self, Membership membership) {
    static final Group NONE = new Group("", List::of);

    private static final Pattern LOOPBACK = Pattern.compile("(127\\.[\\d.]+|localhost|\\[::1]):\\d+");

    public boolean isShared() {
        return !self.isEmpty();
    }

    /** Whether it is the {@link AdminToken#pass} of another member. */
    public boolean vouchesFor(String pass) {
        return isShared() && membership.vouchers().contains(AdminToken.voucherFor(pass));
    }

    Health healthOfStandby() {
        if (membership.members().stream().noneMatch(member -> member.role() == Member.Role.ACTIVE)) {
            return Health.NO_ACTIVE_MEMBER;
        }
        return membership.isJoining() ? Health.JOINING : Health.STANDBY;
    }

    /** The likeliest to serve come first. */
    public List<String> addresses() {
        return membership.members().stream()
                .sorted(Comparator.comparing(Member::role).thenComparing(Member::id))
                .map(Member::address)
                .filter(address -> !address.isEmpty())
                .distinct()
                .limit(Response.Members.MAX_ADDRESSES)
                .toList();
    }

    /** For a client that fails to find the active member, if its address may be why. Else empty. */
    public String warning() {
        return membership.members().stream()
                .filter(member -> member.role() == Member.Role.ACTIVE
                        && LOOPBACK.matcher(member.address()).matches())
                .map(member -> ". The active member's address is " + member.address()
                        + ", which leads to it only on its own host: see its settings bind and advertise")
                .findFirst()
                .orElse("");
    }

    public List<Map<String, String>> rows() {
        return membership.members().stream()
                .sorted(Comparator.comparing(Member::id))
                .map(Group::rowOf)
                .toList();
    }

    /** @param afterAnswer runs an action once the command's answer may leave */
    AdminResult answer(AdminCommand command, Executor afterAnswer) {
        try {
            switch (command.verb()) {
                case DISPLAY -> {
                    return AdminResult.of(rows());
                }
                case HANDOVER -> afterAnswer.execute(membership.handOver(command.name()));
                case REPLACE ->
                    membership.replace(command.name(), command.attributes().getOrDefault(Option.NEWCOMER, ""));
                default ->
                    throw new IllegalArgumentException(command.verb() + " does not apply to " + command.subject());
            }
            return AdminResult.DONE;
        } catch (IllegalArgumentException e) {
            throw new Refusal(Refusal.Code.INVALID_REQUEST, String.valueOf(e.getMessage()));
        }
    }

    private static Map<String, String> rowOf(Member member) {
        Map<String, String> row = new LinkedHashMap<>();
        row.put("MEMBER", member.id());
        row.put("ADDRESS", member.address());
        row.put("ROLE", member.role().name());
        row.put("LAG", member.lagBytes() < 0 ? "" : Long.toString(member.lagBytes()));
        row.put("MAXFORMAT", member.highestFormat() == 0 ? "" : Integer.toString(member.highestFormat()));
        return row;
    }
}
