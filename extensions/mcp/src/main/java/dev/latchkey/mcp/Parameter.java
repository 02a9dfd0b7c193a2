package dev.latchkey.mcp;

import java.util.Map;

/** One parameter of a tool. It describes itself to clients, and checks what they send. */
sealed interface Parameter {
    String name();

    boolean required();

    /** Its JSON Schema. */
    Map<String, Object> schema();

    /** A text that must be given. */
    record Text(String name, String description) implements Parameter {
        @Override
        public boolean required() {
            return true;
        }

        @Override
        public Map<String, Object> schema() {
            return Map.of("type", "string", "description", description);
        }

        String in(Map<String, Object> arguments) {
            if (arguments.get(name) instanceof String text && !text.isBlank()) {
                return text;
            }
            throw new BadCallException("The argument \"" + name + "\" must be a string that is not blank");
        }
    }

    /** A whole number that has a default. */
    record Count(String name, String description, int min, int max, int byDefault) implements Parameter {
        @Override
        public boolean required() {
            return false;
        }

        @Override
        public Map<String, Object> schema() {
            return Map.of(
                    "type", "integer",
                    "description", description,
                    "minimum", min,
                    "maximum", max,
                    "default", byDefault);
        }

        /** As in JSON Schema, 5.0 is a whole number. Null counts as left out, since models write it for that. */
        int in(Map<String, Object> arguments) {
            Object given = arguments.get(name);
            if (given == null) {
                return byDefault;
            }
            if (given instanceof Number number && allows(number.doubleValue())) {
                return number.intValue();
            }
            throw new BadCallException(
                    "The argument \"" + name + "\" must be a whole number from " + min + " to " + max);
        }

        private boolean allows(double value) {
            return value >= min && value <= max && value == Math.rint(value);
        }
    }
}
