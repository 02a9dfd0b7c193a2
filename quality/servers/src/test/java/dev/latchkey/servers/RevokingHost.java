package dev.latchkey.servers;

import dev.latchkey.Appliance;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Inheritance;
import dev.latchkey.access.Principal;
import dev.latchkey.document.Document;
import dev.latchkey.ingest.Changes;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A host that gives Ann one document in each step, and takes an earlier one from her in one of several ways. Bob keeps all that
 * are not removed. What either may read follows from the number of steps alone, which is the model. One thread takes the steps.
 */
final class RevokingHost {
    static final Identity ANN = Identity.user("ann");
    static final Identity BOB = Identity.user("bob");

    /** The word that all its documents have. */
    static final String WORD = "memo";

    private enum Revocation {
        NONE,
        REMOVAL,
        NEW_VERSION,
        GIVEN_ACL,
        FOLDER_ACL,
        LEAVING_A_PERMITTED_GROUP,
        JOINING_A_DENIED_GROUP
    }

    /** So many steps revoke in each way once. It is also how long Ann keeps a document. */
    static final int ROUND = Revocation.values().length;

    private static final Acl FOR_BOB = Acl.builder().permitUsers("bob").build();
    private static final List<Principal> ONLY_ANN = List.of(Principal.user("ann"));

    private final Appliance appliance;
    private volatile int begun;
    private volatile int acknowledged;

    RevokingHost(Appliance appliance) {
        this.appliance = appliance;
    }

    void step() {
        int step = acknowledged;
        begun = step + 1;
        appliance.update(changes -> {
            grant(step, changes);
            if (step >= ROUND) {
                revoke(step - ROUND, changes);
            }
        });
        acknowledged = step + 1;
    }

    int begun() {
        return begun;
    }

    int acknowledged() {
        return acknowledged;
    }

    /** What Ann may read once some steps have granted, and some have revoked. The two differ while a step is under way. */
    static Set<String> forAnn(int granting, int revoking) {
        return urls(granting, number -> number + ROUND >= revoking || revocationOf(number) == Revocation.NONE);
    }

    static Set<String> forBob(int steps) {
        return urls(steps, number -> number + ROUND >= steps || revocationOf(number) != Revocation.REMOVAL);
    }

    private static void grant(int number, Changes changes) {
        Acl.Builder acl = Acl.builder().permitUsers("bob");
        switch (revocationOf(number)) {
            case NONE, REMOVAL, NEW_VERSION, GIVEN_ACL -> acl.permitUsers("ann");
            case FOLDER_ACL -> {
                changes.putAcl(folder(number), folderAcl("ann"));
                acl.inheritFrom(folder(number));
            }
            case LEAVING_A_PERMITTED_GROUP -> {
                changes.putGroup(group(number), ONLY_ANN);
                acl.permit(group(number));
            }
            case JOINING_A_DENIED_GROUP -> acl.permitUsers("ann").deny(group(number));
        }
        changes.put(document(number, acl.build()));
    }

    private static void revoke(int number, Changes changes) {
        switch (revocationOf(number)) {
            case NONE -> {}
            case REMOVAL -> changes.remove(url(number));
            case NEW_VERSION -> changes.put(document(number, FOR_BOB));
            case GIVEN_ACL -> changes.putAcl(url(number), FOR_BOB);
            case FOLDER_ACL -> changes.putAcl(folder(number), folderAcl("bob"));
            case LEAVING_A_PERMITTED_GROUP -> changes.putGroup(group(number), List.of());
            case JOINING_A_DENIED_GROUP -> changes.putGroup(group(number), ONLY_ANN);
        }
    }

    private static Revocation revocationOf(int number) {
        return Revocation.values()[number % ROUND];
    }

    private static Set<String> urls(int count, IntPredicate kept) {
        return IntStream.range(0, count)
                .filter(kept)
                .mapToObj(RevokingHost::url)
                .collect(Collectors.toSet());
    }

    private static Document document(int number, Acl acl) {
        return Document.builder(url(number), acl).text(WORD).build();
    }

    private static Acl folderAcl(String user) {
        return Acl.builder()
                .permitUsers(user)
                .inheritance(Inheritance.CHILD_OVERRIDES)
                .build();
    }

    /** It names the way of revoking, so that a failure does. */
    private static String url(int number) {
        return "test://docs/" + number + '/' + revocationOf(number);
    }

    private static String folder(int number) {
        return "test://folders/" + number;
    }

    private static Principal group(int number) {
        return Principal.group("group" + number);
    }
}
