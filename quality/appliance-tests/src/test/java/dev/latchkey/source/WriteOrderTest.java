package dev.latchkey.source;

import static dev.latchkey.source.Script.url;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Inheritance;
import dev.latchkey.crawl.Sources;
import dev.latchkey.fixture.ForwardingIndex;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.testkit.LatchkeyExtension;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Another source may commit between any two writes, so a child must not overtake a change to its ancestor. */
class WriteOrderTest {
    private static final Acl PARENT = Acl.builder()
            .permitUsers("ann")
            .inheritance(Inheritance.CHILD_OVERRIDES)
            .build();

    @RegisterExtension
    final LatchkeyExtension latchkey = new LatchkeyExtension();

    private final Queue<Url> written = new ConcurrentLinkedQueue<>();
    private final Queue<Thread> writers = new ConcurrentLinkedQueue<>();

    @Test
    void oneDocumentThatCanBeInheritedFromKeepsItsWholeBatchInOrder() {
        List<Item> items = itemsAround(Access.PUBLIC, PARENT);

        open(items).sync("it");

        assertWrittenInOrder(items);
    }

    @Test
    void aParentThatBecomesALeafIsNotOvertakenByItsChildren() {
        List<Item> items = new ArrayList<>(
                List.of(Item.builder(url("250"), PARENT).text("minutes").build()));
        Sources sources = open(items);
        sources.sync("it");
        written.clear();
        writers.clear();
        items.clear();
        items.addAll(itemsAround(
                Acl.builder().inheritFrom(url("250")).build(),
                Acl.builder().permitUsers("bob").build()));

        sources.sync("it");

        assertWrittenInOrder(items);
    }

    /** Enough for several threads. */
    private static List<Item> itemsAround(Access usual, Access inTheMiddle) {
        return IntStream.range(0, 500)
                .mapToObj(id -> Item.builder(url("" + id), id == 250 ? inTheMiddle : usual)
                        .text("minutes")
                        .build())
                .toList();
    }

    private Sources open(List<Item> items) {
        Connector connector = (checkpoint, out) -> {
            for (Item item : items) {
                out.emit(item);
            }
        };
        return latchkey.open(builder -> builder.index(watchedIndex()).connector("it", connector))
                .sources();
    }

    private void assertWrittenInOrder(List<Item> items) {
        assertThat(written)
                .containsExactlyElementsOf(items.stream().map(Item::url).toList());
        assertThat(writers).containsOnly(writers.element());
    }

    private SearchIndex watchedIndex() {
        return new ForwardingIndex(LuceneIndex.inMemory()) {
            @Override
            public void write(IndexChange change) throws IOException {
                super.write(change);
                if (change instanceof IndexChange.PutDocument put) {
                    written.add(put.url());
                    writers.add(Thread.currentThread());
                }
            }
        };
    }
}
