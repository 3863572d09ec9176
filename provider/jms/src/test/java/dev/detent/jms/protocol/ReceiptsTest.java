package dev.detent.jms.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.Mark;
import dev.detent.wire.Receipt;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ReceiptsTest {
    @Test
    void theRingAgreesWithAListAsItGrowsWrapsAndShrinks() {
        Random random = new Random(1);
        Receipts receipts = new Receipts(1);
        List<Receipt> model = new ArrayList<>();
        for (int turn = 0; turn < 200; turn++) {
            for (int left = random.nextInt(turn % 20 == 0 ? 40_000 : 50); left > 0; left--) {
                Receipt receipt = new Receipt(random.nextLong(Long.MAX_VALUE), 1 + random.nextInt(3));
                receipts.add(receipt.key(), receipt.deliveryCount(), random.nextBoolean());
                model.add(receipt);
            }
            int settled = random.nextInt(model.size() + 1);
            receipts.dropThrough(receipts.first() + settled - 1);
            model.subList(0, settled).clear();
            int kept = model.size() - random.nextInt(model.size() / 4 + 1);
            receipts.dropAfter(receipts.first() + kept - 1);
            model.subList(kept, model.size()).clear();

            assertThat(receipts.renumber()).isEqualTo(model);
            assertThat(receipts.mark(receipts.last())).isEqualTo(new Mark(1, model.size()));
        }
    }
}
