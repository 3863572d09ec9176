package dev.detent.bench.process;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Commands that run on the same Java as this process. */
public final class Jvm {
    public static final String HOME = System.getProperty("java.home");
    public static final String CLASS_PATH = System.getProperty("java.class.path");

    private Jvm() {}

    public static ProcessBuilder command(List<String> flags, String classPath, Class<?> main, String... arguments) {
        ProcessBuilder java = command(flags);
        java.command().addAll(List.of("-cp", classPath, main.getName()));
        java.command().addAll(List.of(arguments));
        return java;
    }

    /** A command that still lacks what to run. */
    public static ProcessBuilder command(List<String> flags) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(HOME, "bin", "java").toString());
        command.addAll(flags);
        return new ProcessBuilder(command);
    }

    public static List<String> withHeap(String size, List<String> flags) {
        return Stream.concat(Stream.of("-Xms" + size, "-Xmx" + size), flags.stream())
                .filter(flag -> !flag.isEmpty())
                .toList();
    }
}
