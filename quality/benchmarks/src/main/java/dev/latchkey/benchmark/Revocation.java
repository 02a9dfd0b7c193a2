package dev.latchkey.benchmark;

import dev.latchkey.Appliance;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Inheritance;
import dev.latchkey.benchmark.Bench.Target;
import dev.latchkey.document.Document;
import dev.latchkey.lucene.LuceneIndex;

/** Closes a large folder and a small one, until a search for a word that is in all of their documents finds nothing. */
final class Revocation {
    private static final Identity ANN = Identity.user("ann").inGroups("staff");
    private static final int RUNS_FOR_ONE = 40;

    private Revocation() {}

    static void run(Bench bench) throws Exception {
        try (Appliance appliance =
                Appliance.builder().index(LuceneIndex.open(bench.empty("data"))).build()) {
            fill(appliance, "large", 100_000);
            fill(appliance, "small", 10);
            Bench.Race race = Bench.race(
                    RUNS_FOR_ONE * bench.runs(), () -> revoke(appliance, "large"), () -> revoke(appliance, "small"));
            Bench.print(
                    "Revoking a folder of 100,000 documents: times as long",
                    race.ours(),
                    "10 documents " + race.other(),
                    race.ours().median() / race.other().median(),
                    Target.atMost(2));
        }
    }

    private static void fill(Appliance appliance, String folder, int documents) {
        Words words = new Words(documents);
        Acl inherited = Acl.builder().inheritFrom(urlOf(folder)).build();
        appliance.update(changes -> {
            for (int number = 0; number < documents; number++) {
                changes.put(Document.builder(urlOf(folder) + number, inherited)
                        .text(folder + ' ' + words.next(40))
                        .build());
            }
        });
    }

    private static double revoke(Appliance appliance, String folder) throws Exception {
        appliance.putAcl(urlOf(folder), permitting("staff"));
        Bench.require(appliance.search(folder, ANN).hits().size(), 10, "hits before");
        return Bench.time(() -> {
            appliance.putAcl(urlOf(folder), permitting("board"));
            Bench.require(appliance.search(folder, ANN).hits().size(), 0, "hits after");
        });
    }

    private static Acl permitting(String group) {
        return Acl.builder()
                .permitGroups(group)
                .inheritance(Inheritance.CHILD_OVERRIDES)
                .build();
    }

    private static String urlOf(String folder) {
        return "docs://files/" + folder.charAt(0) + '/';
    }
}
