package dev.latchkey.benchmark;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Inheritance;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** 50,000 folders, 8 deep, with permits and denies, of whose lowest each of three readers may open a given share. */
final class FolderTree {
    static final List<Integer> PER_CENTS = List.of(1, 10, 90);

    private static final List<Integer> LEVELS = List.of(1, 4, 16, 64, 256, 1_500, 8_000, 40_159);
    private static final int GROUPS_OF_A_READER = 1_000;
    private static final int OTHER_GROUPS = 5_000;

    /** A folder, and the per cents of the readers who may open it. */
    record Folder(String url, Acl acl, List<Integer> readers) {}

    private final Random random = new Random(1);
    private final List<Folder> all = new ArrayList<>();
    private List<Folder> lowest = List.of();

    FolderTree() {
        for (int size : LEVELS) {
            List<Folder> above = lowest;
            lowest = IntStream.range(0, size)
                    .mapToObj(number -> folder(number, above))
                    .toList();
            all.addAll(lowest);
        }
    }

    /** Any name gives a reader with the same groups. */
    static Identity reader(int perCent, String name) {
        return Identity.user(name)
                .inGroups(IntStream.range(0, GROUPS_OF_A_READER)
                        .mapToObj(number -> groupOf(perCent, number))
                        .toArray(String[]::new));
    }

    List<Folder> all() {
        return all;
    }

    List<Folder> lowest() {
        return lowest;
    }

    /** A reader has an entry only where the answer differs from the parent's. */
    private Folder folder(int number, List<Folder> above) {
        Acl.Builder acl = Acl.builder()
                .inheritance(Inheritance.CHILD_OVERRIDES)
                .permitGroups(otherGroup(), otherGroup(), otherGroup())
                .denyGroups(otherGroup());
        String url = "docs://files/";
        List<Integer> inherited = List.of();
        if (!above.isEmpty()) {
            Folder parent = above.get(random.nextInt(above.size()));
            acl.inheritFrom(parent.url());
            url = parent.url() + number + '/';
            inherited = parent.readers();
        }
        List<Integer> readers = PER_CENTS.stream()
                .filter(perCent -> random.nextInt(100) < perCent)
                .toList();
        for (int perCent : PER_CENTS) {
            String group = groupOf(perCent, random.nextInt(GROUPS_OF_A_READER));
            if (readers.contains(perCent) && !inherited.contains(perCent)) {
                acl.permitGroups(group);
            } else if (!readers.contains(perCent) && inherited.contains(perCent)) {
                acl.denyGroups(group);
            }
        }
        return new Folder(url, acl.build(), readers);
    }

    private String otherGroup() {
        return "CORP\\other-" + random.nextInt(OTHER_GROUPS);
    }

    private static String groupOf(int perCent, int number) {
        return "CORP\\team-" + perCent + '-' + number;
    }
}
