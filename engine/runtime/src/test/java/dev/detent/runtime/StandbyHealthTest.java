package dev.detent.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.store.shared.Member;
import dev.detent.store.shared.Membership;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StandbyHealthTest {
    private record View(List<Member> members, boolean isJoining) implements Membership {}

    @ParameterizedTest
    @CsvSource({"ACTIVE, false, true", "ACTIVE, true, false", "ABSENT, false, false"})
    void aStandbyIsSettledOnlyWithAnActiveMemberAndAVote(Member.Role other, boolean joining, boolean settled) {
        Group group = new Group("self", new View(List.of(new Member("other", "", other, 0, 1)), joining));

        assertThat(group.healthOfStandby().isSettled()).isEqualTo(settled);
    }
}
