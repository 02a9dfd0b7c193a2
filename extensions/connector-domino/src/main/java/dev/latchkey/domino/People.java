package dev.latchkey.domino;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import dev.latchkey.access.MatchKeys;
import dev.latchkey.access.Principal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The people in the server's directory.
 *
 * @param searchers those who can be told from all others, each with the logins that are theirs alone
 * @param names every name that any person goes by
 * @param ambiguous the full names of those who share a login or an abbreviated name with someone else
 */
record People(List<Person> searchers, Set<NotesName> names, List<String> ambiguous) {
    static People read(Api api, Function<Note, List<Principal>> logins) throws IOException {
        List<Person> all = new ArrayList<>();
        api.people().forEach(row -> {
            Note note = new Note(row);
            List<String> fullNames = note.texts("FullName");
            if (!fullNames.isEmpty() && NotesName.of(fullNames.get(0)).isOrdinary()) {
                all.add(new Person(
                        fullNames.get(0), aliasesIn(fullNames, note.texts("AltFullName")), logins.apply(note)));
            }
        });
        if (all.stream().allMatch(person -> person.logins().isEmpty())) {
            throw new IOException(
                    "the server lists no person with a FullName and a login: check loginItem(...), and that the"
                            + " account may read the directory");
        }
        return of(all);
    }

    private static People of(List<Person> all) {
        Map<NotesName, Set<String>> byName =
                all.stream().collect(groupingBy(Person::name, mapping(People::keyOf, toSet())));
        Logins logins = new Logins();
        Set<NotesName> names = new HashSet<>(byName.keySet());
        for (Person person : all) {
            names.addAll(person.aliases());
            person.logins().forEach(login -> logins.add(login, keyOf(person)));
        }
        List<Person> searchers = new ArrayList<>();
        List<String> ambiguous = new ArrayList<>();
        for (Person person : all) {
            Set<String> alone = Set.of(keyOf(person));
            List<Principal> own = person.logins().stream()
                    .filter(login -> alone.equals(byName.get(person.name())) && alone.equals(logins.whoCouldBe(login)))
                    .toList();
            searchers.add(new Person(person.fullName(), person.aliases(), own));
            if (!own.equals(person.logins())) {
                ambiguous.add(person.fullName());
            }
        }
        return new People(searchers, names, ambiguous);
    }

    private static List<NotesName> aliasesIn(List<String> fullNames, List<String> alternateNames) {
        return Stream.concat(
                        Stream.of(NotesName.of(fullNames.get(0)).commonName()),
                        Stream.concat(fullNames.stream().skip(1), alternateNames.stream())
                                .map(NotesName::of))
                .distinct()
                .toList();
    }

    private static String keyOf(Person person) {
        return person.fullName().toLowerCase(Locale.ROOT);
    }

    /** People by their logins. Two logins need not be equal to admit each other, as {@code corp\ann} and {@code ann@corp.example} do. */
    private static final class Logins {
        private final Map<String, Set<String>> asEntries = new HashMap<>();
        private final Map<String, Set<String>> asSearchers = new HashMap<>();

        void add(Principal login, String person) {
            MatchKeys.ofEntry(login.ignoringCase())
                    .forEach(key -> peopleAt(key, asEntries).add(person));
            MatchKeys.ofHolder(login).forEach(key -> peopleAt(key, asSearchers).add(person));
        }

        /** Those with a login that an ACL's entry for this one admits, or that admits this one. */
        Set<String> whoCouldBe(Principal login) {
            Set<String> people = new HashSet<>();
            MatchKeys.ofEntry(login.ignoringCase())
                    .forEach(key -> people.addAll(asSearchers.getOrDefault(key, Set.of())));
            MatchKeys.ofHolder(login).forEach(key -> people.addAll(asEntries.getOrDefault(key, Set.of())));
            return people;
        }

        private static Set<String> peopleAt(String key, Map<String, Set<String>> index) {
            return index.computeIfAbsent(key, first -> new HashSet<>());
        }
    }
}
