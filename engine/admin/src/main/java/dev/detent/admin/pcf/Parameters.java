package dev.detent.admin.pcf;

import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A command's parameters. Each is taken out as it is understood, so that none can be overlooked. */
final class Parameters {
    private final Map<Integer, Parameter> byId = new LinkedHashMap<>();
    private @Nullable Parameter filter;

    void add(Parameter parameter) {
        if (parameter.structure().isFilter()) {
            if (filter != null) {
                throw new Failure(Reason.TOO_MANY_FILTERS, "A command takes one filter");
            }
            filter = parameter;
        } else if (byId.putIfAbsent(parameter.id(), parameter) != null) {
            boolean isString = parameter.structure() == Structure.STRING;
            throw Failure.ofParameter(
                    isString ? Reason.CFST_DUPLICATE_PARM : Reason.CFIN_DUPLICATE_PARM,
                    parameter.id(),
                    "it is given twice");
        }
    }

    boolean has(int id) {
        return byId.containsKey(id);
    }

    String takeText(int id) {
        Parameter parameter = take(id, Structure.STRING);
        if (parameter == null) {
            throw missing(id);
        }
        return parameter.text();
    }

    @Nullable
    Integer takeNumber(int id) {
        Parameter parameter = take(id, Structure.INTEGER);
        return parameter == null ? null : parameter.number();
    }

    int takeRequiredNumber(int id) {
        Integer number = takeNumber(id);
        if (number == null) {
            throw missing(id);
        }
        return number;
    }

    /** Whether a parameter that may be 0 or 1 is given as 1. */
    boolean takeSwitch(int id, Reason badValue) {
        Integer value = takeNumber(id);
        if (value != null && value != 0 && value != 1) {
            throw Failure.ofParameter(badValue, id, "it must be 0 or 1");
        }
        return value != null && value == 1;
    }

    /** A single integer passes for a list of one. */
    List<Integer> takeNumbers(int id) {
        Parameter parameter = byId.remove(id);
        if (parameter != null && parameter.structure().isText()) {
            throw parameter.unexpected();
        }
        return parameter == null ? List.of() : parameter.numbers();
    }

    /** A single string passes for a list of one. */
    List<String> takeTexts(int id) {
        Parameter parameter = byId.remove(id);
        if (parameter != null && !parameter.structure().isText()) {
            throw parameter.unexpected();
        }
        return parameter == null ? List.of() : parameter.texts();
    }

    @Nullable
    Parameter takeFilter() {
        Parameter taken = filter;
        filter = null;
        return taken;
    }

    /** Those that nothing has taken. A filter among them fails the command. */
    Collection<Parameter> rest() {
        if (filter != null) {
            throw filter.unexpected();
        }
        return byId.values();
    }

    void requireNoMore() {
        Iterator<Parameter> rest = rest().iterator();
        if (rest.hasNext()) {
            throw rest.next().unexpected();
        }
    }

    static Failure missing(int id) {
        return Failure.ofParameter(Reason.PARM_COUNT_TOO_SMALL, id, "this command needs it");
    }

    private @Nullable Parameter take(int id, Structure structure) {
        Parameter parameter = byId.remove(id);
        if (parameter != null && parameter.structure() != structure) {
            throw parameter.unexpected();
        }
        return parameter;
    }
}
