package dev.latchkey.compatibility;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One fact about a type or a member that a program may rely on, and one line of a dump.
 *
 * @param type the binary name of the type
 * @param member the name of a field or method, {@code new} for a constructor, or empty for the type itself
 * @param declaration what holds for it, such as {@code static (java.lang.String) -> int}
 */
record Signature(String type, String member, String declaration) {
    static final String CONSTRUCTOR = "new";
    private static final String ABSTRACT = "abstract ";

    static Signature parse(String line) {
        String[] halves = line.split(" ", 2);
        String[] names = halves[0].split("#", 2);
        return new Signature(names[0], names.length > 1 ? names[1] : "", halves[1]);
    }

    /** All signatures of a type. Inherited members count, so moving one to a supertype changes nothing. */
    static List<Signature> allOf(Class<?> type) {
        return Stream.of(
                        declarationsOf(type).map(declaration -> new Signature(type.getName(), "", declaration)),
                        Stream.of(type.getConstructors()).map(constructor -> of(type, constructor)),
                        Stream.of(type.getFields()).map(field -> of(type, field)),
                        Stream.of(type.getMethods()).flatMap(method -> of(type, method)))
                .flatMap(signatures -> signatures)
                .distinct()
                .toList();
    }

    /** Whether this is a method that a user's implementation must have. Such a signature may go, but not come. */
    boolean isAbstract() {
        return declaration.startsWith(ABSTRACT);
    }

    /** The name as the changelog writes it, such as {@code Acl.Builder.permitUsers}. */
    String shortName() {
        String simpleName = type.substring(type.lastIndexOf('.') + 1).replace('$', '.');
        return member.isEmpty() ? simpleName : simpleName + '.' + member;
    }

    @Override
    public String toString() {
        return (member.isEmpty() ? type : type + '#' + member) + ' ' + declaration;
    }

    private static Stream<String> declarationsOf(Class<?> type) {
        String kind = type.isInterface() ? "interface" : type.isEnum() ? "enum" : "class";
        return Stream.concat(
                isExtensible(type) ? Stream.of(kind, "extensible") : Stream.of(kind),
                supertypesOf(type)
                        .filter(supertype -> Modifier.isPublic(supertype.getModifiers()))
                        .filter(supertype -> supertype != Object.class && supertype != Record.class)
                        .filter(supertype -> !supertype.getPackageName().matches(".*\\.(internal|spi)"))
                        .map(supertype -> "extends " + supertype.getName()));
    }

    private static Stream<Class<?>> supertypesOf(Class<?> type) {
        if (type.isEnum()) {
            return Stream.of(type.getInterfaces());
        }
        return Stream.concat(
                        Optional.<Class<?>>ofNullable(type.getSuperclass()).stream(), Stream.of(type.getInterfaces()))
                .flatMap(supertype -> Stream.concat(Stream.of(supertype), supertypesOf(supertype)));
    }

    private static boolean isExtensible(Class<?> type) {
        return !type.isSealed() && !Modifier.isFinal(type.getModifiers());
    }

    private static Signature of(Class<?> type, Constructor<?> constructor) {
        return new Signature(type.getName(), CONSTRUCTOR, parametersOf(constructor) + throwsOf(constructor));
    }

    private static Signature of(Class<?> type, Field field) {
        return new Signature(
                type.getName(),
                field.getName(),
                staticOf(field.getModifiers()) + field.getGenericType().getTypeName());
    }

    private static Stream<Signature> of(Class<?> type, Method method) {
        // The compiler makes a bridge for each public method that a class inherits from a package-private one.
        boolean duplicate = method.isBridge() && Stream.of(type.getMethods()).anyMatch(other -> hides(other, method));
        if (duplicate || isInheritedFromTheJdk(method)) {
            return Stream.empty();
        }
        String declaration = staticOf(method.getModifiers()) + parametersOf(method) + " -> "
                + method.getGenericReturnType().getTypeName() + throwsOf(method);
        Signature callable = new Signature(type.getName(), method.getName(), declaration);
        return isExtensible(type) && Modifier.isAbstract(method.getModifiers())
                ? Stream.of(callable, new Signature(type.getName(), method.getName(), ABSTRACT + parametersOf(method)))
                : Stream.of(callable);
    }

    private static boolean hides(Method method, Method bridge) {
        return !method.isBridge()
                && method.getName().equals(bridge.getName())
                && method.getParameterCount() == bridge.getParameterCount();
    }

    private static boolean isInheritedFromTheJdk(Method method) {
        return List.of("equals", "hashCode", "toString").contains(method.getName())
                || method.getDeclaringClass().getName().startsWith("java.");
    }

    private static String staticOf(int modifiers) {
        return Modifier.isStatic(modifiers) ? "static " : "";
    }

    private static String parametersOf(Executable executable) {
        String parameters = namesOf(executable.getGenericParameterTypes());
        return '(' + (executable.isVarArgs() ? parameters.replaceFirst("\\[]$", "...") : parameters) + ')';
    }

    private static String throwsOf(Executable executable) {
        Type[] exceptions = executable.getGenericExceptionTypes();
        return exceptions.length == 0 ? "" : " throws " + namesOf(exceptions);
    }

    private static String namesOf(Type[] types) {
        return Stream.of(types).map(Type::getTypeName).collect(joining(", "));
    }
}
