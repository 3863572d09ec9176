package dev.detent.admin.mqsc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Administrator;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompletionTest {
    private static final Administrator ENGINE = commands -> List.of(
            AdminResult.of(List.of(Map.of("QUEUE", "ORDERS"), Map.of("QUEUE", "Oder's"), Map.of("QUEUE", "O\u202E"))));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            de                             | DEFINE DELETE
            def qm                         | QMODEL
            def ql(a) maxd                 | MAXDEPTH
            `def ql(a) descr('a b') nos`   | NOSHARE
            def ql(a) put(                 | ENABLED DISABLED
            def ql(a) distl(y              | YES
            dis qs(*) where(cur            | CURDEPTH
            dis qs(*) where(curdepth g     | GT GE
            dis qs(*) type(h               | HANDLE
            dis ql(o                       | `ORDERS) 'Oder''s')`
            `dis ql('OR`                   | `'ORDERS')`
            `def ql(a) descr('max`         | ``
            """)
    void offersWhatCouldComeNext(String typed, String words) throws IOException {
        assertThat(String.join(" ", Completion.after(typed, ENGINE))).isEqualTo(words);
    }
}
