package dev.detent.fuzz;

import dev.detent.wire.Bounds;
import dev.detent.wire.Decoder;
import dev.detent.wire.MalformedException;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.FrameBuffer;
import dev.detent.wire.frame.Frames;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The input is one frame's fields, or a stream of frames, from a client or from an engine. */
final class FrameTarget extends Target {
    @Override
    List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        Stream.concat(Frames.requests().stream(), Frames.responses().stream())
                .forEach(frame -> seeds.add(Frames.fields(frame)));
        seeds.add(Frames.stream(Frames.requests()));
        seeds.add(Frames.stream(Frames.responses()));
        return seeds;
    }

    @Override
    boolean take(byte[] input) {
        List<Boolean> accepted = List.of(
                takeFields(input, Request::read),
                takeFields(input, Response::read),
                takeStream(input, Request::read),
                takeStream(input, Response::read));
        return accepted.contains(true);
    }

    private static boolean takeFields(byte[] input, Function<Decoder, Frame> reader) {
        byte[] written;
        try {
            written = Frames.fields(reader.apply(new Decoder(input)));
        } catch (MalformedException e) {
            return explained(e);
        }
        Decoder again = new Decoder(written);
        Frame frame = reader.apply(again);
        require(again.remaining() == 0 && Arrays.equals(Frames.fields(frame), written), "It reads back", frame);
        return true;
    }

    private static boolean takeStream(byte[] input, Function<Decoder, Frame> reader) {
        List<Frame> atOnce = cut(input, Math.max(1, input.length), reader);
        List<Frame> trickled = cut(input, 1 + input.length % 7, reader);
        require(Arrays.equals(Frames.stream(atOnce), Frames.stream(trickled)), "Arrival changes no frame", atOnce);
        return !atOnce.isEmpty();
    }

    private static List<Frame> cut(byte[] input, int step, Function<Decoder, Frame> reader) {
        FrameBuffer<Frame> buffer = new FrameBuffer<>(reader, Bounds.REQUEST_BYTES);
        List<Frame> frames = new ArrayList<>();
        try {
            for (int at = 0; at < input.length; at += step) {
                buffer.add(ByteBuffer.wrap(input, at, Math.min(step, input.length - at)));
                for (Frame frame; (frame = buffer.next()) != null; ) {
                    frames.add(frame);
                }
            }
        } catch (MalformedException e) {
            explained(e);
        }
        return frames;
    }
}
