package dev.detent.jms.message;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rule that a property's name is an identifier of the selector language. */
public final class PropertyNames {
    private static final List<String> RESERVED =
            List.of("NULL", "TRUE", "FALSE", "NOT", "AND", "OR", "BETWEEN", "LIKE", "IN", "IS", "ESCAPE");

    private PropertyNames() {}

    /** Throws {@link IllegalArgumentException} for a name that breaks the rule. */
    public static void check(@Nullable String name) {
        if (name == null || name.isEmpty()) {
            throw new IllegalArgumentException("A property's name may not be null or empty");
        }
        for (int i = 0; i < name.length(); ) {
            int c = name.codePointAt(i);
            if (!(i == 0 ? Character.isJavaIdentifierStart(c) : Character.isJavaIdentifierPart(c))) {
                throw new IllegalArgumentException(
                        "The property name " + name + " is not a Java identifier: see index " + i);
            }
            i += Character.charCount(c);
        }
        // Only as the specification spells them: the Joram suite names a property "true".
        if (RESERVED.contains(name)) {
            throw new IllegalArgumentException("The property name " + name + " is a reserved word of selectors");
        }
    }
}
