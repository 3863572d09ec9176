package dev.detent.server.cli.messages;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** A message property, written as {@code NAME=VALUE} or {@code NAME:TYPE=VALUE}. */
record Property(String name, Object value) {
    static final class Converter implements ITypeConverter<Property> {
        @Override
        public Property convert(String text) {
            String[] sides = text.split("=", 2);
            if (sides.length < 2) {
                throw new TypeConversionException("'" + text + "' is not NAME=VALUE or NAME:TYPE=VALUE");
            }
            String[] nameAndType = sides[0].split(":", 2);
            String type = nameAndType.length == 2 ? nameAndType[1] : "string";
            try {
                return new Property(nameAndType[0], parse(type, sides[1]));
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException("'" + sides[1] + "' is not of the type " + type);
            }
        }

        private static Object parse(String type, String value) {
            return switch (type) {
                case "string" -> value;
                case "int" -> Integer.valueOf(value);
                case "long" -> Long.valueOf(value);
                case "double" -> Double.valueOf(value);
                case "boolean" -> {
                    if (!value.equals("true") && !value.equals("false")) {
                        throw new IllegalArgumentException();
                    }
                    yield Boolean.valueOf(value);
                }
                default ->
                    throw new TypeConversionException("'" + type + "' is not string, int, long, double or boolean");
            };
        }
    }
}
