package dev.latchkey.benchmark;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.benchmark.Bench.Target;
import dev.latchkey.document.Document;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.query.Query;
import dev.latchkey.search.SearchRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Searches a million secure documents, and the same documents made public. */
final class Trimming {
    private static final int DOCUMENTS = 1_000_000;
    private static final int TERMS = 100;
    private static final int NEWCOMERS = 40;
    private static final int WARM_UPS = 4;
    private static final int COMMITS = 20;

    /** The first of the 256 on the fifth level. */
    private static final int CHANGED_FOLDER = 85;

    /** Ranks 1 to 100 are in 93% to 5% of the documents, and the rare ones in 0.2%. */
    private static final int FIRST_RARE_RANK = 2_000;

    /** Logged in, so that it is spared the total too, but in no group. */
    private static final Identity ANYONE = Identity.user("anyone");

    private final SmallDocuments documents = new SmallDocuments(new FolderTree(), DOCUMENTS);
    private final Appliance secure;
    private final Appliance open;
    private int newcomers;
    private int commits;

    private Trimming(Appliance secure, Appliance open) {
        this.secure = secure;
        this.open = open;
    }

    static void run(Bench bench) throws Exception {
        try (Appliance secure = Appliance.builder()
                        .index(LuceneIndex.open(bench.empty("secure")))
                        .build();
                Appliance open = Appliance.builder()
                        .index(LuceneIndex.open(bench.empty("open")))
                        .build()) {
            Trimming trimming = new Trimming(secure, open);
            trimming.documents.putSecure(secure);
            open.update(changes -> trimming.documents.forEachPublic(changes::put));
            for (int perCent : FolderTree.PER_CENTS) {
                trimming.checkWhatIsReadable(perCent);
                trimming.compare(bench, perCent, "common", termsFrom(1));
                trimming.compare(bench, perCent, "rare", termsFrom(FIRST_RARE_RANK));
            }
            Questions.run(bench, secure, trimming.documents);
            trimming.compareAfterCommits();
        }
    }

    private void checkWhatIsReadable(int perCent) {
        SearchRequest all = SearchRequest.of(Query.allOf()).withDuplicates().withTotal();
        Bench.require(
                secure.search(all, FolderTree.reader(perCent, "auditor"))
                        .total()
                        .orElseThrow(),
                documents
                        .folders()
                        .filter(folder -> folder.readers().contains(perCent))
                        .count(),
                "readable documents");
    }

    private void compare(Bench bench, int perCent, String kind, List<String> terms) throws Exception {
        Identity reader = FolderTree.reader(perCent, "reader");
        raceThrough(terms, WARM_UPS, reader);
        Bench.Race race = raceThrough(terms, bench.runs(), reader);
        String work = "Search, " + perCent + "% readable, " + kind + " terms";
        print(work + ", median", race.ours().median(), race.other().median(), 1.25);
        print(work + ", p95", race.ours().percentile(95), race.other().percentile(95), 1.5);

        List<Double> first = new ArrayList<>();
        for (int number = 0; number < NEWCOMERS; number++) {
            Identity newcomer = FolderTree.reader(perCent, "newcomer-" + newcomers++);
            first.add(search(secure, terms.get(number * TERMS / NEWCOMERS), newcomer));
        }
        print(
                work + ", a user's first",
                new Samples(first).median(),
                race.other().median(),
                3);
    }

    /** Each commit adds a document, and changes the ACL of a folder with about 4,000 documents below it. */
    private void compareAfterCommits() throws Exception {
        Identity reader = FolderTree.reader(10, "reader");
        Bench.Race race =
                Bench.race(COMMITS, () -> searchAfterCommit(secure, reader), () -> searchAfterCommit(open, ANYONE));
        Bench.print(
                "Search, 10% readable, a common term, the first after a commit: times as long",
                race.ours(),
                "public " + race.other(),
                race.ours().median() / race.other().median(),
                Target.atMost(3));
    }

    private double searchAfterCommit(Appliance appliance, Identity identity) throws Exception {
        FolderTree.Folder folder = documents.tree().all().get(CHANGED_FOLDER + commits++);
        Acl acl = folder.acl();
        appliance.update(changes -> {
            changes.put(Document.builder("docs://news/" + commits, Access.PUBLIC)
                    .text("news")
                    .build());
            changes.putAcl(
                    folder.url(),
                    Acl.builder()
                            .inheritFrom(acl.inheritFrom().orElseThrow().toString())
                            .inheritance(acl.inheritance())
                            .permit(acl.permits())
                            .deny(acl.denies())
                            .permitUsers("visitor")
                            .build());
        });
        return search(appliance, Words.ofRank(TERMS / 2), identity);
    }

    private Bench.Race raceThrough(List<String> terms, int rounds, Identity reader) throws Exception {
        List<Double> ours = new ArrayList<>();
        List<Double> other = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            for (String term : terms) {
                ours.add(search(secure, term, reader));
                other.add(search(open, term, ANYONE));
            }
        }
        return new Bench.Race(new Samples(ours), new Samples(other));
    }

    private static double search(Appliance appliance, String term, Identity identity) throws Exception {
        return Bench.time(
                () -> Bench.require(appliance.search(term, identity).hits().isEmpty(), false, "no hits:"));
    }

    private static void print(String work, double secure, double open, double most) {
        Bench.print(
                work + ": times as long",
                Samples.format(secure),
                "public " + Samples.format(open),
                secure / open,
                Target.atMost(most));
    }

    private static List<String> termsFrom(int rank) {
        return IntStream.range(rank, rank + TERMS).mapToObj(Words::ofRank).toList();
    }
}
