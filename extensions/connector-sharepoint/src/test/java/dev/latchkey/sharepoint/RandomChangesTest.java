package dev.latchkey.sharepoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Identity;
import dev.latchkey.search.Hit;
import dev.latchkey.source.PassReport;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RandomChangesTest extends OnASite {
    private static final Pattern WORD = Pattern.compile("word\\d+");

    /** With 31, a pass hides an item and then has its checkpoint held back by a file. */
    static IntStream seeds() {
        return IntStream.concat(IntStream.range(0, Integer.getInteger("seeds", 3)), IntStream.of(31))
                .distinct();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void afterEachPassEveryoneFindsJustWhatSharePointWouldShowThem(int seed) {
        // Odd seeds make their requests one by one, so that the same request fails in each run.
        connect(server.connector().maxOpenBodies(seed % 2 == 1 ? 1 : 4).build());
        Random random = new Random(seed);
        RandomChanges changes = new RandomChanges(site, random);
        IntStream.range(0, 30).forEach(any -> changes.add());
        int hits = 0;

        for (int round = 0; round < 20; round++) {
            IntStream.range(0, 1 + random.nextInt(8)).forEach(any -> changes.makeOne());
            if (random.nextInt(3) == 0) {
                makeATroubledPass(random, changes);
            } else if (random.nextInt(3) == 0) {
                makeAThrottledPass(random, changes);
            }
            sync();

            for (String user : RandomChanges.USERS) {
                Set<String> groups = user.equals(BOB) ? Set.of(RandomChanges.DIRECTORY_GROUP) : Set.of();
                List<String> found = foundBy(Identity.user(user).inGroups(groups.toArray(String[]::new)));
                hits += found.size();
                assertThat(found)
                        .as("what %s finds in round %d", user, round)
                        .containsExactlyInAnyOrderElementsOf(new Reader(site, user, groups).documents());
            }
        }
        assertThat(hits).as("what was found at all").isPositive();
    }

    /** The site changes while it is read, and one request fails. */
    private void makeATroubledPass(Random random, RandomChanges changes) {
        AtomicInteger untilTheFault = new AtomicInteger(random.nextInt(50));
        server.before = request -> {
            if (random.nextInt(15) == 0) {
                changes.makeOne();
            }
            if (untilTheFault.getAndDecrement() == 0) {
                // Bytes that are forbidden are by design not asked for again in the next pass.
                List<Integer> faults = request.contains("$value") ? List.of(429, 500) : List.of(403, 429, 500);
                throw new Refusal(faults.get(random.nextInt(faults.size())), "-1, System.Exception");
            }
        };
        if (random.nextInt(3) == 0) {
            syncFully();
        } else {
            attempt();
        }
        server.recover();
    }

    /** The pass takes many attempts, between which the site changes. */
    private void makeAThrottledPass(Random random, RandomChanges changes) {
        server.throttleAfter(8 + random.nextInt(20));
        PassReport report = random.nextBoolean() ? syncFully() : attempt();
        for (int attempts = 0; attempts < 8 && report.failure().isPresent(); attempts++) {
            changes.makeOne();
            report = attempt();
        }
        server.recover();
        attempt();
    }

    private List<String> foundBy(Identity identity) {
        return search("inurl:items", identity).stream()
                .map(RandomChangesTest::describe)
                .toList();
    }

    /** As {@link Reader#documents()} does. The last word of a text is its own, and any before it the title's. */
    private static String describe(Hit hit) {
        String path = hit.metadata().first("sharepoint:path").orElseThrow();
        String word = WORD.matcher(hit.snippet().text())
                .results()
                .reduce((earlier, later) -> later)
                .orElseThrow()
                .group();
        return path + (hit.displayUrl().contains("listform") ? ' ' + hit.title() : "") + ' ' + word;
    }
}
