package dev.latchkey.ldap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.source.Connector;
import dev.latchkey.source.DirectoryConnector;
import dev.latchkey.source.Emitter;
import dev.latchkey.source.PassReport;
import dev.latchkey.testkit.Sight;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** An appliance with one connector, which a test can replace as a restart with other settings would. */
final class Synced implements AutoCloseable {
    private static final String MEMO = "memo://all/";

    final Appliance appliance;
    private volatile Connector connector;

    Synced(Connector first) {
        this.connector = first;
        this.appliance = Appliance.builder()
                .index(LuceneIndex.inMemory())
                .connector("it", new DirectoryConnector() {
                    @Override
                    public void traverse(Optional<String> checkpoint, Emitter out) throws Exception {
                        connector.traverse(checkpoint, out);
                    }

                    @Override
                    public Set<Directory> directories() {
                        return Set.of();
                    }
                })
                .retries(0)
                .build();
    }

    Synced using(Connector next) {
        connector = next;
        return this;
    }

    PassReport attempt() {
        return appliance.sources().sync("it");
    }

    PassReport attemptFully() {
        return appliance.sources().syncFully("it");
    }

    PassReport sync() {
        PassReport report = attempt();
        assertThat(report.failure()).isEmpty();
        assertThat(report.rejections()).isEmpty();
        return report;
    }

    Sight sightOf(String user) {
        return Sight.of(appliance, Identity.user(user));
    }

    /** Puts a document for each group, which only that group may read. */
    void addMemosFor(String... groups) {
        for (String group : groups) {
            addMemo(group, Acl.builder().permitGroups(group).build());
        }
    }

    void addMemo(String title, Acl acl) {
        appliance.put(Document.builder(MEMO + Integer.toHexString(title.hashCode()), acl)
                .title(title)
                .text("memo " + title)
                .build());
    }

    List<String> memosOf(String user) {
        return memosOf(Identity.user(user));
    }

    List<String> memosOf(Identity identity) {
        return Sight.of(appliance, identity).urls().stream()
                .map(url -> appliance.cachedCopy(url, identity).orElseThrow().title())
                .toList();
    }

    @Override
    public void close() {
        appliance.close();
    }
}
