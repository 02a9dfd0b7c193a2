package dev.latchkey.sharepoint;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Changes a site in every way that the simulator knows. */
final class RandomChanges {
    static final List<String> USERS = List.of("corp\\ann", "corp\\bob", "corp\\cy", "corp\\di");
    static final String DIRECTORY_GROUP = "corp\\payroll";

    private final Site site;
    private final Random random;
    private final List<Thing> recycled = new ArrayList<>();
    private int words;

    RandomChanges(Site site, Random random) {
        this.site = site;
        this.random = random;
    }

    void makeOne() {
        switch (random.nextInt(4)) {
            case 0 -> add();
            case 1 -> rearrange();
            case 2 -> changeRights();
            default -> changeContent();
        }
    }

    void add() {
        Thing parent = anyOf(things(thing -> thing.kind != Thing.Kind.ITEM));
        if (parent.kind == Thing.Kind.WEB) {
            site.add(anyOf(List.of(Thing.Kind.WEB, Thing.Kind.LIST, Thing.Kind.LIBRARY)), parent, word());
        } else if (random.nextInt(3) == 0) {
            site.add(Thing.Kind.FOLDER, parent, word() + anyOf(List.of("", "'s", "#%")));
        } else {
            site.item(parent, word(), word()).author = anyOf(USERS);
        }
    }

    private void rearrange() {
        Thing thing = anyOf(site.top.tree());
        if (thing.parent == null) {
            return;
        }
        site.moveEntry = anyOf(List.of(Site.MoveEntry.values()));
        switch (random.nextInt(6)) {
            case 0 -> site.rename(thing, word());
            case 1 -> {
                site.delete(thing);
                recycled.add(thing);
            }
            case 2 ->
                recycled.stream()
                        .filter(gone -> site.top.tree().contains(gone.parent))
                        .findFirst()
                        .ifPresent(gone -> {
                            recycled.remove(gone);
                            site.restore(gone);
                        });
            case 3 -> {
                if (thing.kind == Thing.Kind.FOLDER) {
                    site.copy(thing, anyOf(things(target -> canHold(target, thing))), word());
                }
            }
            default -> site.move(thing, anyOf(things(target -> canHold(target, thing))));
        }
    }

    private static boolean canHold(Thing target, Thing thing) {
        boolean fits = thing.isRow()
                ? target.kind != Thing.Kind.WEB
                        && target.kind != Thing.Kind.ITEM
                        && target.list().kind == thing.list().kind
                : target.kind == Thing.Kind.WEB;
        return fits && !thing.tree().contains(target);
    }

    private void changeRights() {
        Thing thing = anyOf(site.top.tree());
        int person = random.nextInt(4) == 0 ? site.directoryGroup(DIRECTORY_GROUP) : site.user(anyOf(USERS));
        int group = site.siteGroup(anyOf(List.of("Members", "Visitors")));
        int member = random.nextBoolean() ? person : group;
        switch (random.nextInt(14)) {
            case 0 -> site.revoke(thing, member);
            case 1 -> site.isolateAndResetBelow(thing);
            case 2, 3 -> Stream.of(thing).filter(below -> below.parent != null).forEach(site::inherit);
            case 4, 5 -> site.join(group, person);
            case 6 -> site.leave(group, person);
            case 7 -> site.redefine(Site.EDIT, anyOf(List.of(Site.READ_RIGHTS, Site.LIMITED_RIGHTS)));
            case 8 -> {
                site.administrators.clear();
                site.administrators.add(person);
            }
            case 9 -> remove(member);
            default ->
                site.grant(thing, member, anyOf(List.of(Site.READ, Site.EDIT, Site.FULL_CONTROL, Site.LIMITED_ACCESS)));
        }
    }

    private void remove(int member) {
        site.remove(member);
        recycled.stream()
                .flatMap(gone -> gone.tree().stream())
                .filter(gone -> gone.assignments != null)
                .forEach(gone -> gone.assignments.remove(member));
    }

    private void changeContent() {
        Thing thing = anyOf(site.top.tree());
        boolean rarely = random.nextInt(4) == 0;
        if (thing.isFile()) {
            site.edit(thing, word(), anyOf(List.of(Thing.State.values())));
        } else if (thing.isRow()) {
            if (thing.kind == Thing.Kind.ITEM) {
                thing.attachments.keySet().removeIf(any -> random.nextBoolean());
                IntStream.range(0, random.nextInt(4)).forEach(any -> thing.attachments.put(word() + ".txt", word()));
            }
            site.edit(thing, word(), rarely ? Thing.State.PENDING : Thing.State.PUBLISHED);
        } else {
            site.update(thing, changed -> {
                changed.noCrawl = rarely;
                changed.lookups = anyOf(List.of(3, 15));
                changed.ownItemsOnly = changed.kind == Thing.Kind.LIST && random.nextBoolean();
            });
        }
    }

    private List<Thing> things(Predicate<Thing> test) {
        return site.top.tree().stream().filter(test).toList();
    }

    private String word() {
        return "word" + ++words;
    }

    private <T> T anyOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
