package dev.latchkey.feed;

import static dev.latchkey.feed.Feeds.DOCS;
import static dev.latchkey.feed.Feeds.bytes;
import static dev.latchkey.feed.Feeds.permit;
import static dev.latchkey.feed.Feeds.record;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.extract.LocalFaultException;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.testkit.Sight;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Random feeds go through an intake that cannot read large content. The model is an appliance that takes the same feeds in order,
 * without the padding that makes their content large. {@code -Dseeds} sets the number of runs.
 */
@Timeout(1800)
final class FeedOrderModelTest {
    private static final String PADDING = "[padding]";
    private static final List<String> NAMES = List.of("a", "b", "c");
    private static final List<Identity> READERS =
            List.of(Identity.anonymous(), Identity.user("ann"), Identity.user("bob"));

    @Test
    void feedsThatOvertakeEndAsIfAllHadComeInOrder(@TempDir Path folder) throws Exception {
        FaultyMachine.run(FeedOrderModelTest.class, folder);
    }

    public static void main(String[] arguments) throws Exception {
        for (int seed = 0; seed < Integer.getInteger("seeds"); seed++) {
            try (FaultyMachine machine = new FaultyMachine(Path.of(arguments[0], "seed" + seed));
                    Appliance model = Appliance.builder()
                            .index(LuceneIndex.inMemory())
                            .follow(DOCS)
                            .build()) {
                new Run(seed, machine, model).check();
            }
            Files.delete(Path.of(System.getProperty("java.io.tmpdir")));
        }
    }

    private static final class Run {
        private final Random random;
        private final FaultyMachine machine;
        private final Appliance model;
        private final List<String> history = new ArrayList<>();
        private final Set<String> words = new TreeSet<>();

        /** The URLs whose last record is large, so that an earlier version may still stand there. */
        private final Set<String> unread = new HashSet<>();

        Run(int seed, FaultyMachine machine, Appliance model) {
            this.random = new Random(seed * 7919L);

            this.machine = machine;
            this.model = model;
            history.add("seed " + seed);
        }

        void check() throws IOException, InterruptedException {
            for (int step = 0; step < 7; step++) {
                try {
                    machine.intake().await(sendToBoth());
                } catch (LocalFaultException e) {
                    history.add("(waits)");
                }
                checkNobodySeesMoreThanInTheModel();
                if (random.nextInt(5) == 0) {
                    machine.reopen();
                }
            }
            machine.repair();
            for (FeedStatus feed : machine.intake().feeds()) {
                machine.intake().await(feed);
                checkNobodySeesMoreThanInTheModel();
            }
            assertThat(hitsIn(machine.appliance()))
                    .as(String.join("\n", history))
                    .isEqualTo(hitsIn(model));
        }

        private void checkNobodySeesMoreThanInTheModel() {
            for (Identity reader : READERS) {
                Set<String> allowed = new HashSet<>(Sight.of(model, reader).urls());
                allowed.addAll(unread);
                assertThat(allowed)
                        .as(reader + " after " + String.join("\n", history))
                        .containsAll(machine.sightOf(reader).urls());
            }
        }

        private Set<String> hitsIn(Appliance appliance) {
            Set<String> hits = new TreeSet<>();
            for (Identity reader : READERS) {
                for (String word : words) {
                    appliance
                            .search(word, reader)
                            .forEach(hit -> hits.add(List.of(
                                            reader,
                                            word,
                                            hit.url(),
                                            hit.title(),
                                            hit.displayUrl(),
                                            hit.metadata().all("tag"))
                                    .toString()));
                }
                Sight.of(appliance, reader).urls().forEach(url -> hits.add(reader + " " + url));
            }
            return hits;
        }

        private FeedStatus sendToBoth() throws IOException {
            String source = oneOf("one", "one", "two");
            if (random.nextInt(12) == 0) {
                history.add("remove " + source);
                model.sources().removeFeed(source);
                return machine.intake().removeSource(source);
            }
            String feed = random.nextInt(12) == 0 ? groups() : documents(source);
            history.add(feed);
            Feeds.apply(model, feed.replace(PADDING, ""));
            return machine.intake().accept(bytes(feed.replace(PADDING, " ".repeat(270_000))));
        }

        private String groups() {
            return "<xmlgroups><membership><principal scope='GROUP'>team</principal><members><principal scope='USER'>"
                    + oneOf("ann", "bob") + "</principal></members></membership></xmlgroups>";
        }

        private String documents(String source) {
            String[] entries = Stream.generate(() -> entry(NAMES.get(random.nextInt(NAMES.size()))))
                    .limit(1 + random.nextInt(4))
                    .toArray(String[]::new);
            return Feeds.feed(source, oneOf("full", "incremental"), entries);
        }

        private String entry(String name) {

            String kind = oneOf("large", "large", "large", "small", "bare", "bare", "delete", "bad", "acl", "acl");
            unread.remove(DOCS + name);
            if (kind.equals("large")) {
                unread.add(DOCS + name);
            }

            return switch (kind) {
                case "delete" -> record(name, "action='delete'", "");
                case "acl" -> "<acl url='" + DOCS + name + "'>" + principal() + "</acl>";
                case "bad" -> record(name, "unknown='1'", oneOf("", acl()));
                case "bare" -> described(name, "");
                default -> described(name, "<content>" + word() + (kind.equals("large") ? PADDING : "") + "</content>");
            };
        }

        private String described(String name, String content) {
            String attributes = oneOf("", "", "", "authmethod='httpsso'", "displayurl='" + DOCS + word() + "'");
            String meta = oneOf(
                    "<meta name='tag' content='" + word() + "'/>",
                    "<meta name='google:title' content='" + word() + "'/>",
                    "<meta name='%s' content='%s'/>".formatted(oneOf("google:aclusers", "tag"), oneOf("ann", "bob")));
            String metadata = oneOf(
                    "",
                    "<metadata>" + meta + "</metadata>",
                    "<metadata overwrite-acls='false'>" + meta + "</metadata>");
            return record(name, attributes, oneOf("", acl()) + metadata + content);
        }

        private String acl() {
            return "<acl>" + principal() + "</acl>";
        }

        private String principal() {
            return oneOf(permit("user", "ann"), permit("user", "bob"), permit("group", "team"));
        }

        private String word() {
            String word = "word" + random.nextInt(20);
            words.add(word);
            return word;
        }

        private String oneOf(String... choices) {
            return choices[random.nextInt(choices.length)];
        }
    }
}
