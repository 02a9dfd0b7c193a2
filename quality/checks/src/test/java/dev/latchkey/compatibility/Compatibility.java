package dev.latchkey.compatibility;

import static java.util.stream.Collectors.groupingBy;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/** Compares a release's signatures with the types on the class path. */
final class Compatibility {
    /**
     * A change that may stop a program from compiling or linking.
     *
     * @param name the type or member, as the changelog writes it
     */
    record Break(String name, String reason) {}

    private Compatibility() {}

    static List<Break> breaksOf(List<Signature> released) {
        List<Break> breaks = new ArrayList<>();
        new TreeMap<>(released.stream().collect(groupingBy(Signature::type))).forEach((name, signatures) -> {
            Optional<Class<?>> type = findPublicType(name);
            if (type.isPresent()) {
                breaks.addAll(compare(signatures, type.get()));
            } else {
                breaks.add(new Break(new Signature(name, "", "").shortName(), "no longer a public type: " + name));
            }
        });
        return breaks;
    }

    /** What is wrong with a list of accepted breaks: each break must be in it, and each entry true and announced. */
    static List<String> violations(List<Break> breaks, Collection<String> accepted, String changelog) {
        List<String> violations = new ArrayList<>();
        for (Break found : breaks) {
            if (!accepted.contains(found.name())) {
                violations.add(found.name() + " is broken; " + found.reason());
            }
        }
        for (String name : accepted) {
            if (breaks.stream().noneMatch(found -> found.name().equals(name))) {
                violations.add(name + " is accepted, but is not broken");
            } else if (!changelog.contains('`' + name + '`') && !changelog.contains('`' + name + '(')) {
                violations.add(name + " is accepted, but the changelog does not name it in backticks");
            }
        }
        return violations;
    }

    static boolean isPublic(Class<?> type) {
        return Modifier.isPublic(type.getModifiers())
                && (type.getEnclosingClass() == null || isPublic(type.getEnclosingClass()));
    }

    private static List<Break> compare(List<Signature> released, Class<?> type) {
        List<Signature> current = Signature.allOf(type);
        // Every released class without abstract methods is final, so it has no implementations to break.
        boolean hasImplementations = type.isInterface() || released.stream().anyMatch(Signature::isAbstract);
        List<Break> breaks = new ArrayList<>();
        for (Signature signature : released) {
            if (!signature.isAbstract() && !current.contains(signature)) {
                breaks.add(new Break(signature.shortName(), "gone or changed: " + signature));
            }
        }
        for (Signature signature : current) {
            if (hasImplementations && signature.isAbstract() && !released.contains(signature)) {
                breaks.add(new Break(signature.shortName(), "implementations now need: " + signature));
            }
        }
        return breaks;
    }

    private static Optional<Class<?>> findPublicType(String name) {
        try {
            return Optional.<Class<?>>of(Class.forName(name, false, Compatibility.class.getClassLoader()))
                    .filter(Compatibility::isPublic);
        } catch (ClassNotFoundException e) {
            return Optional.empty();
        }
    }
}
