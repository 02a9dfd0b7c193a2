package dev.latchkey.sharepoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Identity;
import dev.latchkey.source.PassReport;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LargeListsTest extends OnASite {
    private static final List<String> MANY_COLUMNS = IntStream.range(0, 150)
            .mapToObj(number -> "Answer_x0020_to_x0020_question" + number)
            .toList();

    @Test
    void aLibraryWithTooManyLookupsIsReadAndKeptUpToDate() {
        library.lookups = 15;
        Thing file = site.item(folder(library, "Pay"), "a.txt", "apples");
        sync();
        assertThat(search("apples", Identity.user(ANN)).get(0).metadata().all("Tags"))
                .containsExactly("red", "green");

        site.edit(file, "pears", Thing.State.PUBLISHED);
        sync();

        sightOf(ANN).searching("pears").seesOnly(server.keyOf(file));
    }

    @Test
    void aListWithTooManyLookupsKeepsMoreColumnsThanOneAddressCanName() {
        list.lookups = 15;
        list.columns = MANY_COLUMNS;
        IntStream.range(0, 4).forEach(number -> site.item(list, "Case", "number" + number));
        sync();

        assertThat(search("number3", Identity.user(ANN)))
                .singleElement()
                .satisfies(hit -> assertThat(MANY_COLUMNS)
                        .allSatisfy(name -> assertThat(hit.metadata().all(name)).containsExactly(name + " number3")));
    }

    @Test
    void theColumnsOfADraftAreNotJoinedToTheApprovedItem() {
        list.lookups = 15;
        list.columns = MANY_COLUMNS;
        Thing item = site.item(list, "Case", "apples");
        Thing other = site.item(list, "Other", "pears");
        AtomicBoolean edited = new AtomicBoolean();
        server.before = request -> {
            if (request.contains(MANY_COLUMNS.get(149)) && !edited.getAndSet(true)) {
                site.edit(item, "layoffs", Thing.State.PENDING);
            }
        };

        sync();

        assertFinds(ANN, other);
    }

    @Test
    void aPageThatIsTooLongIsAskedForInHalves() {
        IntStream.range(0, 10).forEach(number -> site.item(list, "Case", "number" + number).bulk = 4 << 20);
        connect(server.connector().pageSize(12).build());

        assertThat(sync().indexed()).isEqualTo(10);
    }

    @Test
    void noErrorCodeOfTheServerPassesForAPageThatIsTooLong() {
        server.before = request -> {
            if (request.contains(list.guid + "')/items?") && request.contains("skiptoken")) {
                throw new Refusal(500, "too long");
            }
        };

        assertThat(attempt().failure()).isPresent();

        assertThat(server.requests)
                .filteredOn(request -> request.contains(list.guid + "')/items?") && request.contains("skiptoken"))
                .hasSize(1);
    }

    @Test
    void anItemThatIsTooLongByItselfCostsOnlyItself() {
        Thing before = site.item(list, "Before", "apples");
        site.item(list, "Huge", "pears").bulk = 33 << 20;
        Thing after = site.item(list, "After", "plums");

        PassReport report = attempt();

        assertThat(report.failure()).isEmpty();
        assertThat(report.rejections()).singleElement().asString().contains("over 32 MB");
        assertFinds(ANN, before, after);
    }
}
