package dev.detent.runtime.backup;

import dev.detent.admin.Progress;
import dev.detent.store.Log;
import dev.detent.store.file.Image;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Advances a progress by the bytes of each batch that is read, and by one for each body. */
record MeteredImage(Image image, Progress progress) implements Image {
    @Override
    public UUID store() {
        return image.store();
    }

    @Override
    public boolean isBackup() {
        return image.isBackup();
    }

    @Override
    public @Nullable Instant takenAt() {
        return image.takenAt();
    }

    @Override
    public boolean isCheckpointDamaged() {
        return image.isCheckpointDamaged();
    }

    @Override
    public void readHistory(Reader reader) throws IOException {
        image.readHistory(metered(reader));
    }

    @Override
    public void readCheckpoint(Reader reader) throws IOException {
        image.readCheckpoint(metered(reader));
    }

    @Override
    public void readTail(Reader reader) throws IOException {
        image.readTail(metered(reader));
    }

    @Override
    public List<byte[]> read(List<Log.Extent> extents) throws IOException {
        progress.advance(extents.size());
        return image.read(extents);
    }

    @Override
    public String placeOf(long position) {
        return image.placeOf(position);
    }

    @Override
    public void close() throws IOException {
        image.close();
    }

    private Reader metered(Reader reader) {
        return new Reader() {
            @Override
            public void batch(long position, ByteBuffer batch) {
                progress.advance(batch.remaining());
                reader.batch(position, batch);
            }

            @Override
            public void gap() {
                reader.gap();
            }

            @Override
            public void damagedBatch(long position, ByteBuffer batch, int checksum) {
                reader.damagedBatch(position, batch, checksum);
            }
        };
    }
}
