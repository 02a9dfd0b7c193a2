package dev.latchkey.opensearch;

import dev.latchkey.access.Access;
import dev.latchkey.document.Document;
import dev.latchkey.index.UrlRecord;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A {@link SimulatedCluster}, and indexes on it that are closed after the test. */
abstract class SimulatorFixture {
    static final String SITE = "test://docs/";

    SimulatedCluster cluster;

    private final List<OpenSearchIndex> opened = new ArrayList<>();

    @BeforeEach
    void startCluster() throws IOException {
        cluster = SimulatedCluster.start();
    }

    @AfterEach
    void closeAll() throws IOException {
        cluster.recover();
        for (OpenSearchIndex index : opened) {
            index.close();
        }
        cluster.close();
    }

    OpenSearchIndex open(OpenSearchIndex.Builder settings) {
        OpenSearchIndex index = settings.shards(3).open(cluster.indexUrl());
        opened.add(index);
        cluster.events.clear();
        return index;
    }

    OpenSearchIndex openPatient() {
        return open(OpenSearchIndex.builder());
    }

    OpenSearchIndex openImpatient() {
        return open(OpenSearchIndex.builder().patience(Duration.ZERO));
    }

    static Url url(String name) {
        return Url.of(SITE + name);
    }

    /** The record of a URL as the cluster has it. */
    UrlRecord recordOf(String name) throws IOException {
        return FencedRecord.of(cluster.fieldsOf(SITE + name)).record();
    }

    /** Has another process write just before the next bulk request is served. */
    void beforeNextWrite(Retry.Step other) {
        AtomicBoolean done = new AtomicBoolean();
        cluster.fault = request -> {
            if (request.is("_bulk") && !done.getAndSet(true)) {
                other.run();
            }
            return Optional.empty();
        };
    }

    static Document page(String name) {
        return Document.builder(SITE + name, Access.PUBLIC).text("pay").build();
    }
}
