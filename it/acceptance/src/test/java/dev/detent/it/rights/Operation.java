package dev.detent.it.rights;

import dev.detent.admin.mqsc.Notation;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import jakarta.jms.XAConnection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * A row of the table: what it needs, how each interface asks for it, and how to tell that it happened. In its texts
 * {@code @} stands for a name that is new in each case. The queue {@code @.Q} always exists, and holds a message.
 */
final class Operation {
    /** The ways in. */
    enum Door {
        JMS,
        COMMAND,
        MQSC,
        PCF,
        JMX,
        HTTP,
        COMMAND_LINE
    }

    /** What a JMS application does. It returns what it saw. */
    interface Use {
        Object run(XAConnection connection, Scene scene) throws Exception;
    }

    interface Setup {
        void run(Scene scene) throws Exception;
    }

    final String title;

    /** As {@link Bank#grant} takes them. The user without the right lacks only the last. */
    final List<String> grants;

    final Map<Door, String> texts = new EnumMap<>(Door.class);
    Verb verb;
    Subject subject;
    Use use;
    Object[] pcf;
    Setup setup = scene -> {};

    /** MQSC whose output changes if, and only if, the operation is carried out. */
    String effect;

    /** What the answer has if, and only if, it is allowed. */
    String shows;

    /** Whether a lone engine with no links turns it down for another reason than rights. */
    boolean failsAnyway;

    boolean viewsBody;
    boolean alwaysOnCommandLine;

    private String name;
    private String attributes;

    Operation(String title, String grants) {
        this.title = title;
        this.grants = List.of(grants.split(" \\+ ", -1));
    }

    /** The command is {@code VERB SUBJECT name ATTRIBUTE(value)...}, with {@code -} for no name. */
    static Operation admin(String command, String grants) {
        String[] words = (command + " ").split(" ", 4);
        Operation operation = new Operation(command, grants);
        operation.verb = Verb.valueOf(words[0]);
        operation.subject = Subject.valueOf(words[1]);
        operation.name = words[2].equals("-") ? "" : words[2];
        operation.attributes = words[3];
        return operation;
    }

    AdminCommand command(Scene scene) {
        return new AdminCommand(verb, subject, scene.fill(name), Notation.parse(attributes(scene)));
    }

    String attributes(Scene scene) {
        return scene.fill(attributes);
    }

    Operation mqsc(String text) {
        return by(Door.MQSC, text);
    }

    /** The command's number, then pairs of a parameter and its value. Without it, PCF carries the MQSC. */
    Operation pcf(Object... command) {
        pcf = command;
        return this;
    }

    /** {@code METHOD ROUTE JSON}. Without it, an admin command goes to the route that takes any. */
    Operation http(String request) {
        return by(Door.HTTP, request);
    }

    Operation line(String words) {
        return by(Door.COMMAND_LINE, words);
    }

    /** For a command that reaches the engine in a way of its own. */
    Operation lineAlways(String words) {
        alwaysOnCommandLine = true;
        return line(words);
    }

    Operation jms(Use application) {
        use = application;
        return this;
    }

    Operation given(String mqsc) {
        return given(scene -> scene.bank.mqsc(scene.fill(mqsc)));
    }

    Operation given(Setup more) {
        Setup earlier = setup;
        setup = scene -> {
            earlier.run(scene);
            more.run(scene);
        };
        return this;
    }

    Operation changes(String mqsc) {
        effect = mqsc;
        return this;
    }

    Operation shows(String text) {
        shows = text;
        return this;
    }

    Operation showsBody() {
        viewsBody = true;
        return shows(Scene.BODY);
    }

    Operation failsAnyway() {
        failsAnyway = true;
        return this;
    }

    boolean goesThrough(Door door) {
        return switch (door) {
            case JMS -> use != null;
            case COMMAND -> verb != null;
            case PCF -> pcf != null || texts.containsKey(Door.MQSC);
            case JMX -> verb != null && (Doors.hasJmxOperation(this) || texts.containsKey(Door.MQSC));
            case HTTP -> verb != null || texts.containsKey(door);
            case MQSC, COMMAND_LINE -> texts.containsKey(door);
        };
    }

    private Operation by(Door door, String text) {
        texts.put(door, text);
        return this;
    }
}
