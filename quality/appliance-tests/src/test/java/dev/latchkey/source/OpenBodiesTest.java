package dev.latchkey.source;

import static dev.latchkey.source.Script.NO_CHECKPOINT;
import static dev.latchkey.source.Script.url;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.Appliance;
import dev.latchkey.ApplianceBuilder;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Inheritance;
import dev.latchkey.crawl.Sources;
import dev.latchkey.credential.LoginFailedException;
import dev.latchkey.event.CommitEvent;
import dev.latchkey.event.EventListener;
import dev.latchkey.event.ExtractionEvent;
import dev.latchkey.extract.Extractor;
import dev.latchkey.testing.Overlap;
import dev.latchkey.testkit.LatchkeyExtension;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class OpenBodiesTest {
    private static final Acl IN_FOLDER =
            Acl.builder().inheritFrom(url("folder")).build();

    private interface Opening {
        void run() throws IOException, InterruptedException;
    }

    @RegisterExtension
    final LatchkeyExtension latchkey = new LatchkeyExtension();

    private final Script script = new Script();
    private final CountDownLatch go = new CountDownLatch(1);
    private final List<String> opened = new CopyOnWriteArrayList<>();
    private final AtomicInteger opening = new AtomicInteger();
    private final AtomicInteger maxOpening = new AtomicInteger();

    static List<IOException> refusals() {
        return List.of(new TryLaterException("refused", Duration.ofHours(1)), new LoginFailedException("refused"));
    }

    @Test
    void asManyBodiesAreOpenAtOnceAsTheConnectorAllowsAndNoMore() {
        Overlap overlap = new Overlap(5);
        script.then(out -> out.withOpenBodies(5, () -> {
            for (int id = 0; id < 50; id++) {
                out.emit(item("" + id, overlap::join).build());
            }
        }));

        assertThat(open().sync("it").indexed()).isEqualTo(50);
        assertThat(overlap.happened()).isTrue();
        assertThat(maxOpening).hasValue(5);
    }

    @Test
    void otherwiseABodyIsOpenedWhileItIsEmittedAndExtractedBesideOthers() {
        Overlap extractions = new Overlap(Extractor.parallelism());
        Set<Thread> readers = ConcurrentHashMap.newKeySet();
        script.then(out -> {
            for (int id = 0; id < 20; id++) {
                out.emit(
                        item("" + id, () -> readers.add(Thread.currentThread())).build());
                assertThat(opened).hasSize(id + 1);
            }
        });
        Sources sources = open(builder -> builder.eventListener(new EventListener() {
            @Override
            public void onExtraction(ExtractionEvent event) {
                extractions.join();
            }
        }));

        assertThat(sources.sync("it").indexed()).isEqualTo(20);
        assertThat(extractions.happened()).isTrue();
        assertThat(readers).containsExactly(Thread.currentThread());
    }

    @Test
    void changesAreWrittenInTheOrderOfTheirEmission() {
        List<String> written = new CopyOnWriteArrayList<>();
        script.then(out -> out.withOpenBodies(4, () -> {
            out.emit(item("slow", go::await).build());
            out.emit(item("quick").build());
            out.emit(Script.item("text"));
            out.delete(url("slow"));
            assertThat(written).isEmpty();
            go.countDown();
        }));

        PassReport report = open(builder -> builder.hook(document -> {
                    written.add(document.url().toString());
                    return Optional.of(document);
                }))
                .sync("it");

        assertThat(report.failure()).isEmpty();
        assertThat(written).containsExactly(url("slow"), url("quick"), url("text"));
        latchkey.visitor().seesOnly(url("quick"), url("text"));
    }

    @ParameterizedTest
    @MethodSource("refusals")
    void nothingThatWasEmittedAfterARefusedBodyTakesEffect(IOException refusal) {
        script.then(out -> {
            out.putAcl(url("folder"), folderOf("ann"));
            out.emit(Item.builder(url("memo"), IN_FOLDER).text("unredacted").build());
            out.emit(Script.item("old"));
            out.checkpoint("1");
        });
        script.then(out -> out.withOpenBodies(4, () -> {
            out.emit(item("before").build());
            out.checkpoint("2");
            out.emit(item("memo", IN_FOLDER, () -> failOnGo(refusal)).build());
            out.putAcl(url("folder"), folderOf("bob"));
            out.delete(url("old"));
            out.emit(item("after").build());
            out.checkpoint("3");
            go.countDown();
        }));
        script.then(out -> assertThat(out.lastCheckpoint()).contains("2"));
        Sources sources = open();
        sources.sync("it");

        assertThat(sources.sync("it").failure()).contains("refused");

        latchkey.user("bob").seesOnly(url("old"), url("before"));
        assertThat(sources.sync("it").failure()).isEmpty();
        assertThat(script.checkpoints()).containsExactly(NO_CHECKPOINT, "1", "2");
    }

    @Test
    void aBodyThatFailsCostsOneItemAndHoldsBackTheLaterCheckpoints() {
        script.then(out -> out.withOpenBodies(4, () -> {
            out.emit(item("forbidden", () -> failOnGo(new ForbiddenBodyException("forbidden")))
                    .build());
            out.checkpoint("1");
            out.emit(item("locked", () -> failOnGo(new IOException("locked"))).build());
            out.emit(item("sound").build());
            out.checkpoint("2");
            go.countDown();
        }));
        Sources sources = open();

        PassReport report = sources.sync("it");

        assertThat(report.failure()).isEmpty();
        assertThat(report.rejections()).extracting(PassReport.Rejection::cause).containsExactly("forbidden", "locked");
        latchkey.visitor().seesOnly(url("sound"));
        sources.sync("it");
        assertThat(script.checkpoints()).containsExactly(NO_CHECKPOINT, "1");
    }

    @Test
    void whatCameBeforeAFailureOfTheListingIsKeptWithItsCheckpoint() {
        script.then(out -> out.withOpenBodies(4, () -> {
            out.emit(item("slow", go::await).build());
            out.checkpoint("1");
            go.countDown();
            throw new IOException("the listing broke off");
        }));
        Sources sources = open();

        assertThat(sources.sync("it").failure()).contains("the listing broke off");

        latchkey.visitor().seesOnly(url("slow"));
        sources.sync("it");
        assertThat(script.checkpoints()).containsExactly(NO_CHECKPOINT, "1");
    }

    @Test
    void noCheckpointPassesAnErrorInTheLastBody() {
        script.then(out -> {
            try {
                out.withOpenBodies(4, () -> {
                    out.emit(item("broken", () -> {
                                go.await();
                                throw new NoClassDefFoundError("a library");
                            })
                            .build());
                    go.countDown();
                });
            } finally {
                out.checkpoint("too far");
            }
        });
        Sources sources = open();

        assertThat(sources.sync("it").failure().orElseThrow()).contains("a library");

        sources.sync("it");
        assertThat(script.checkpoints()).containsOnly(NO_CHECKPOINT);
    }

    @Test
    void aConnectorThatSwallowsABodysErrorDeletesNothingAndSavesNoLaterCheckpoint() {
        script.thenList("kept");
        script.then(out -> {
            assertThatThrownBy(() -> out.withOpenBodies(4, () -> {
                        out.emit(item("broken", () -> {
                                    go.await();
                                    throw new NoClassDefFoundError("a library");
                                })
                                .build());
                        out.emit(Script.item("kept"));
                        go.countDown();
                    }))
                    .isInstanceOf(NoClassDefFoundError.class);
            out.checkpoint("too far");
        });
        Sources sources = open();
        sources.sync("it");

        assertThat(sources.syncFully("it").failure().orElseThrow()).contains("went on after a failure");

        latchkey.visitor().seesOnly(url("kept"));
        sources.sync("it");
        assertThat(script.checkpoints()).containsOnly(NO_CHECKPOINT);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void aBodyIsOpenedOnlyIfItIsNeededWhenItsTurnComes(int max) {
        script.then(out -> {
            out.emit(item("same").version("1").build());
            out.emit(item("back").version("1").build());
            out.checkpoint("1");
        });
        script.then(out -> out.withOpenBodies(max, () -> {
            out.emit(item("twice").version("1").build());
            out.emit(item("twice").version("1").build());
            out.emit(item("slow", max == 1 ? () -> {} : go::await).build());
            out.delete(url("back"));
            out.emit(item("back").version("1").build());
            out.emit(item("same").version("1").build());
            out.emit(item("excluded").build());
            go.countDown();
        }));
        Sources sources = open(builder -> builder.doNotCrawl("contains:excluded"));
        sources.sync("it");
        opened.clear();

        assertThat(sources.sync("it").rejected()).isOne();

        assertThat(opened).containsExactlyInAnyOrder("twice", "slow", "back");
        latchkey.visitor().seesOnly(url("same"), url("back"), url("twice"), url("slow"));
    }

    @Test
    void aCommitThatIsDueHoldsAllThatWasEmitted() {
        script.then(out -> out.withOpenBodies(4, () -> {
            out.emit(item("slow", go::await).build());
            latchkey.clock().advance(Duration.ofMinutes(1));
            out.emit(item("last", go::countDown).build());
            latchkey.visitor().seesOnly(url("slow"), url("last"));
        }));

        assertThat(open().sync("it").failure()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void aCommitThatIsDueHoldsTheDeletionAfterABodyThatWasHeldBack(int max) {
        CompletableFuture<Thread> extractor = new CompletableFuture<>();
        script.thenList("old");
        script.then(out -> out.withOpenBodies(max, () -> {
            out.emit(item("slow").build());
            latchkey.clock().advance(Duration.ofMinutes(1));
            go.countDown();
            while (extractor.join().getState() == Thread.State.RUNNABLE) {
                Thread.onSpinWait();
            }
            out.delete(url("old"));
            latchkey.visitor().seesOnly(url("slow"));
        }));
        Sources sources = open(builder -> builder.eventListener(new EventListener() {
            @Override
            public void onExtraction(ExtractionEvent event) {
                if (event.url().toString().equals(url("slow"))) {
                    assertThatCode(go::await).doesNotThrowAnyException();
                    extractor.complete(Thread.currentThread());
                }
            }
        }));
        sources.sync("it");

        assertThat(sources.sync("it").failure()).isEmpty();
    }

    @Test
    void aFailingPassCommitsBeforeItWaitsForADownloadThatIgnoresInterruption() throws Exception {
        Semaphore commits = new Semaphore(0);
        Semaphore socket = new Semaphore(0);
        script.thenList("old");
        script.then(out -> out.withOpenBodies(4, () -> {
            out.delete(url("old"));
            out.emit(item("refused", () -> failOnGo(new TryLaterException("busy", Duration.ZERO)))
                    .build());
            out.emit(item("blocked", () -> {
                        go.countDown();
                        socket.acquireUninterruptibly();
                    })
                    .build());
        }));
        Sources sources = open(builder -> builder.eventListener(new EventListener() {
            @Override
            public void onCommit(CommitEvent event) {
                commits.release();
            }
        }));
        sources.sync("it");
        commits.drainPermits();
        FutureTask<PassReport> pass = new FutureTask<>(() -> sources.sync("it"));
        new Thread(pass).start();

        try {
            commits.acquire();
            latchkey.visitor().seesNothing();
            assertThat(pass).isNotDone();
        } finally {
            socket.release();
        }

        assertThat(pass.get().failure()).contains("busy");
    }

    @ParameterizedTest
    @ValueSource(strings = {"bodies", "texts", "checkpoints"})
    void littlePilesUpBehindASlowBody(String kind) {
        String longText = "word ".repeat(20_000);
        AtomicInteger emitted = new AtomicInteger();
        AtomicInteger behindIt = new AtomicInteger();
        Thread emitter = Thread.currentThread();
        script.then(out -> out.withOpenBodies(20, () -> {
            out.emit(item("slow", () -> {
                        while (emitter.getState() != Thread.State.WAITING || emitted.get() == 0) {
                            Thread.onSpinWait();
                        }
                        behindIt.set(emitted.get());
                    })
                    .build());
            for (; emitted.get() < 60; emitted.incrementAndGet()) {
                switch (kind) {
                    case "bodies" -> out.emit(item("" + emitted).build());
                    case "texts" -> out.emit(item("" + emitted).text(longText).build());
                    default -> out.checkpoint(longText);
                }
            }
        }));

        assertThat(open().sync("it").failure()).isEmpty();
        assertThat(behindIt).hasValueBetween(1, 40);
    }

    @ParameterizedTest
    @ValueSource(strings = {"interruption", "closing", "throttling"})
    void noBodyIsOpenOnceThePassHasEnded(String by) throws Exception {
        CountDownLatch allOpen = new CountDownLatch(3);
        script.then(out -> out.withOpenBodies(4, () -> {
            out.emit(item("first", () -> failOnGo(new TryLaterException("busy", Duration.ZERO)))
                    .build());
            for (int id = 0; id < 20; id++) {
                out.emit(item("" + id, () -> {
                            allOpen.countDown();
                            new CountDownLatch(1).await();
                        })
                        .build());
            }
        }));
        Sources sources = open();
        Appliance appliance = latchkey.appliance();
        FutureTask<PassReport> pass = new FutureTask<>(() -> sources.sync("it"));
        Thread emitter = new Thread(pass);
        emitter.start();
        allOpen.await();

        switch (by) {
            case "interruption" -> emitter.interrupt();
            case "closing" -> appliance.close();
            default -> go.countDown();
        }

        if (by.equals("throttling")) {
            assertThat(pass.get().failure()).contains("busy");
        } else {
            assertThatThrownBy(pass::get).hasCauseInstanceOf(CancellationException.class);
        }
        assertThat(opening).hasValue(0);
        assertThat(opened).hasSize(4);
    }

    @Test
    void noOpenBodyAtAllIsAMistakeOfTheSetUp() {
        script.then(out -> out.withOpenBodies(0, () -> {}));

        assertThat(open().sync("it").failure()).contains("At least one body must be allowed to be open, and not 0");
    }

    private Sources open() {
        return open(builder -> builder);
    }

    private Sources open(UnaryOperator<ApplianceBuilder> setUp) {
        return latchkey.open(
                        builder -> setUp.apply(builder.connector("it", script).retries(0)))
                .sources();
    }

    private void failOnGo(IOException failure) throws IOException, InterruptedException {
        go.await();
        throw failure;
    }

    private static Acl folderOf(String reader) {
        return Acl.builder()
                .permitUsers(reader)
                .inheritance(Inheritance.CHILD_OVERRIDES)
                .build();
    }

    private Item.Builder item(String id) {
        return item(id, () -> {});
    }

    private Item.Builder item(String id, Opening whenOpened) {
        return item(id, Access.PUBLIC, whenOpened);
    }

    private Item.Builder item(String id, Access access, Opening whenOpened) {
        return Item.builder(url(id), access).body("text/html", () -> {
            opened.add(id);
            maxOpening.accumulateAndGet(opening.incrementAndGet(), Math::max);
            try {
                whenOpened.run();
                return new ByteArrayInputStream(("<p>text " + id).getBytes(UTF_8));
            } catch (InterruptedException e) {
                throw new InterruptedIOException();
            } finally {
                opening.decrementAndGet();
            }
        });
    }
}
