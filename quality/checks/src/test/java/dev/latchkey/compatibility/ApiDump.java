package dev.latchkey.compatibility;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Prints the documented API of a release. Takes the release's checkout, and then its jars, which must be on the class
 * path too.
 *
 * <p>A type is documented if the manual names it, or a documented signature does: a builder is used without its name. A
 * member of such a type is documented if the manual shows its name anywhere, which errs towards too many.
 */
final class ApiDump {
    private static final Pattern TYPE_NAME = Pattern.compile("dev\\.latchkey(\\.[\\w$]+)+");
    private static final Pattern NOT_API = Pattern.compile(
            ".*\\.internal\\..*|dev\\.latchkey\\.(benchmark|command|consumer|demo|recipes|rig|soak|testing)\\..*");

    private ApiDump() {}

    public static void main(String[] args) throws IOException, ClassNotFoundException {
        Map<String, Class<?>> types = new HashMap<>();
        for (String jar : List.of(args).subList(1, args.length)) {
            types.putAll(publicTypesIn(jar));
        }
        documented(types, ManualCode.of(Path.of(args[0]))).forEach(System.out::println);
    }

    private static SortedSet<String> documented(Map<String, Class<?>> types, ManualCode manual) {
        SortedSet<String> lines = new TreeSet<>();
        Deque<Class<?>> pending = new ArrayDeque<>();
        types.values().stream().filter(type -> isNamed(type, manual)).forEach(pending::add);
        while (!pending.isEmpty()) {
            Class<?> type = pending.remove();
            for (Signature signature : Signature.allOf(type)) {
                if (isDocumented(signature, type, manual) && lines.add(signature.toString())) {
                    TYPE_NAME
                            .matcher(signature.declaration())
                            .results()
                            .filter(name -> types.containsKey(name.group()))
                            .forEach(name -> pending.add(types.get(name.group())));
                }
            }
        }
        return lines;
    }

    private static boolean isNamed(Class<?> type, ManualCode manual) {
        return manual.shows(type.getSimpleName())
                && (type.getEnclosingClass() == null || isNamed(type.getEnclosingClass(), manual));
    }

    /** Every abstract method is recorded, so that a new one can be told from an old one that the manual left out. */
    private static boolean isDocumented(Signature signature, Class<?> type, ManualCode manual) {
        if (signature.member().equals(Signature.CONSTRUCTOR)) {
            return manual.constructs(type);
        }
        return signature.member().isEmpty() || signature.isAbstract() || manual.shows(signature.member());
    }

    private static Map<String, Class<?>> publicTypesIn(String jar) throws IOException, ClassNotFoundException {
        Map<String, Class<?>> types = new HashMap<>();
        try (ZipFile zip = new ZipFile(jar)) {
            List<String> names = zip.stream()
                    .map(ZipEntry::getName)
                    .filter(entry -> entry.endsWith(".class"))
                    .map(entry -> entry.replaceFirst("\\.class$", "").replace('/', '.'))
                    .filter(TYPE_NAME
                            .asMatchPredicate()
                            .and(NOT_API.asMatchPredicate().negate()))
                    .toList();
            for (String name : names) {
                Class<?> type = Class.forName(name, false, ApiDump.class.getClassLoader());
                if (Compatibility.isPublic(type)) {
                    types.put(name, type);
                }
            }
        }
        return types;
    }
}
