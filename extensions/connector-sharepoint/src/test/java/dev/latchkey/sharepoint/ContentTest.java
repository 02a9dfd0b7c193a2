package dev.latchkey.sharepoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Identity;
import dev.latchkey.pattern.UrlPattern;
import dev.latchkey.search.Hit;
import dev.latchkey.testing.Overlap;
import dev.latchkey.url.Url;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ContentTest extends OnASite {
    @Test
    void downloadsFourFilesAtOnce() {
        String[] keys = IntStream.range(0, 5)
                .mapToObj(number -> server.keyOf(site.item(library, number + ".txt", "apples")))
                .toArray(String[]::new);
        Overlap downloads = new Overlap(4);
        server.onArrival = address -> {
            if (address.endsWith("$value")) {
                downloads.join();
            }
        };

        sync();

        assertThat(downloads.happened()).isTrue();
        sightOf(ANN).searching("apples").seesOnly(keys);
    }

    @Test
    void aFileLeadsToItsAddressAndHasItsColumnsAsMetadata() {
        site.item(folder(library, "Pay"), "scales.txt", "apples");
        sync();

        Hit hit = search("apples", Identity.user(ANN)).get(0);

        assertThat(hit.displayUrl()).isEqualTo(server.origin() + "/sites/hr/Shared%20Documents/Pay/scales.txt");
        assertThat(hit.title()).isEqualTo("About apples");
        assertThat(hit.date()).contains(Instant.parse("2024-01-01T00:00:01Z"));
        assertThat(hit.metadata().all("Tags")).containsExactly("red", "green");
        assertThat(hit.metadata().all("sharepoint:author")).containsExactly("admin");
    }

    @Test
    void aListItemHasTheWordsOfItsColumnsWithoutMarkupOrLookups() {
        Thing item = site.item(list, "Printer <b", "jammed");
        sync();

        sightOf(ANN).searching("printer jammed green").seesOnly(server.keyOf(item));
        sightOf(ANN).searching("markup OR elsewhere").seesNothing();
        assertThat(search("jammed", Identity.user(ANN)).get(0).displayUrl())
                .endsWith("ListId=" + list.guid + "&ID=" + item.id);
    }

    @Test
    void aPageHasTheWordsOfItsColumnsAndNotOfItsFile() {
        site.item(library, "Home.aspx", "welcome");
        sync();

        assertThat(search("welcome", Identity.user(ANN)).get(0).snippet().text())
                .contains("welcome")
                .doesNotContain("Page");
    }

    @Test
    void theTopicsOfADiscussionAreDocumentsThoughTheyAreFolders() {
        list.discussion = true;
        Thing topic = folder(list, "Lunch");
        Thing reply = site.item(topic, "Reply", "soup");
        sync();

        assertFinds(ANN, topic, reply);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Ann's", "100% #1", "a%20b", "x')&$top=1", "Größe + 大小"})
    void anyNameOfAFolderFileOrAttachmentStaysAName(String name) {
        site.item(folder(library, name), name + ".txt", "apples");
        site.item(folder(list, name), "Case", "pears").attachments.put(name + ".txt", "apples");
        sync();

        assertThat(search("apples", Identity.user(ANN)))
                .extracting(hit -> Url.of(hit.displayUrl()).fileName())
                .containsExactly(name + ".txt", name + ".txt");
    }

    @Test
    void removedAttachmentsAreHiddenAtOnceHoweverManyGo() {
        Thing item = site.item(list, "Case", "pears");
        Stream.of("a", "b", "c", "d").forEach(name -> item.attachments.put(name + ".txt", "apples " + name));
        sync();

        site.update(item, changed -> changed.attachments.keySet().retainAll(Set.of("c.txt")));
        sync();

        assertThat(search("apples", Identity.user(ANN))).extracting(Hit::title).containsExactly("c.txt");
    }

    @Test
    void aFileCannotNameItsOwnReaders() {
        Thing page = site.item(library, "page.html", "<meta name='google:aclusers' content='corp\\bob'>apples");
        sync();

        assertFinds(ANN, page);
        assertFinds(BOB);
    }

    @Test
    void leavesOutHiddenListsAndWhatAsksNotToBeCrawled() {
        Thing quiet = site.add(Thing.Kind.WEB, site.top, "quiet");
        site.item(site.add(Thing.Kind.LIST, quiet, "Notes"), "Note", "figs");
        Thing below =
                site.item(site.add(Thing.Kind.LIST, site.add(Thing.Kind.WEB, quiet, "loud"), "Notes"), "Note", "plums");
        site.item(library, "a.txt", "apples");
        site.item(list, "Case", "pears");
        sync();

        quiet.noCrawl = true;
        library.noCrawl = true;
        list.hidden = true;
        sync();

        assertFinds(ANN, below);
        assertThat(syncFully().removed()).isEqualTo(3);
    }

    @Test
    void leavesOutTheLibrariesThatSharePointKeepsForItself() {
        Thing kept = site.item(library, "a.txt", "apples");
        addSystemLibraries();
        sync();

        assertFinds(ANN, kept);
    }

    @Test
    void readsThoseLibrariesIfTheHostAsks() {
        addSystemLibraries();
        connect(server.connector().includeSystemLibraries().build());

        assertThat(sync().indexed()).isEqualTo(3);
    }

    private void addSystemLibraries() {
        Thing styles = site.add(Thing.Kind.LIBRARY, site.top, "Style Library");
        styles.catalog = true;
        Thing assets = site.add(Thing.Kind.LIBRARY, site.top, "SiteAssets");
        assets.siteAssets = true;
        Thing forms = site.add(Thing.Kind.LIBRARY, site.top, "FormServerTemplates");
        Stream.of(styles, assets, forms).forEach(system -> site.item(system, "b.txt", "pears"));
    }

    @Test
    void aNewExclusionOfFilesAppliesAtTheNextPass() {
        List<SharePointConnector> current =
                new ArrayList<>(List.of(server.connector().build()));
        connect((checkpoint, out) -> current.get(0).traverse(checkpoint, out));
        Thing kept = site.item(library, "a.txt", "apples");
        site.item(folder(library, "Pay"), "b.txt", "pears");
        sync();

        current.set(
                0, server.connector().exclude(UrlPattern.gsa("contains:/Pay/")).build());
        sync();

        assertFinds(ANN, kept);
    }

    @Test
    void leavesOutWhatTheHostExcludesByAddress() {
        Thing kept = site.item(library, "a.txt", "apples");
        site.item(library, "b.iso", "pears");
        site.item(list, "Case", "plums");
        connect(server.connector()
                .exclude(UrlPattern.gsa(".iso$"))
                .exclude(UrlPattern.gsa("/Cases/"))
                .build());
        sync();

        assertFinds(ANN, kept);
    }
}
