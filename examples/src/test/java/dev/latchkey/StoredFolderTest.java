package dev.latchkey;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Inheritance;
import dev.latchkey.access.Principal;
import dev.latchkey.crawl.CrawlReport;
import dev.latchkey.diagnostics.UrlState;
import dev.latchkey.diagnostics.UrlStatus;
import dev.latchkey.fetch.Content;
import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.fetch.Fetcher;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.search.Hit;
import dev.latchkey.url.Url;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Opens a folder of each format version. A released one is never written again: {@link #main} adds the next. */
class StoredFolderTest {
    private static final String HOME = "wiki://example.com/";
    private static final Identity ANN = Identity.user("CORP\\ann").inGroups("CORP\\payroll");
    private static final Identity PAT = Identity.user("CORP\\pat").inGroups("CORP\\payroll");

    @TempDir
    Path copy;

    public static void main(String[] args) {
        try (Appliance appliance = on(Path.of(args[0]))) {
            appliance.putAcl(
                    HOME + "hr/",
                    Acl.builder()
                            .permitGroups("CORP\\hr")
                            .inheritance(Inheritance.CHILD_OVERRIDES)
                            .build());
            appliance.putGroup(Principal.group("CORP\\hr"), Principal.group("CORP\\payroll"));
            appliance.crawlOnce();
        }
    }

    static List<Path> folders() throws IOException {
        try (Stream<Path> folders = Files.list(Path.of("src/test/resources/stored"))) {
            return folders.toList();
        }
    }

    @ParameterizedTest
    @MethodSource("folders")
    void opensWhole(Path stored) throws IOException {
        PathUtils.copyDirectory(stored, copy);
        try (Appliance appliance = on(copy)) {
            assertThat(appliance.search("leave", ANN)).extracting(Hit::title).containsOnly("Home", "Pay");
            assertThat(appliance.search("leave", PAT)).extracting(Hit::title).containsExactly("Home");
            Hit pay = appliance.search("inmeta:team=rewards", ANN).hits().get(0);
            assertThat(pay.displayUrl()).isEqualTo("https://wiki.example.com/pay");
            assertThat(appliance.cachedCopy(pay.url(), ANN).orElseThrow().text())
                    .contains("Paid leave");

            UrlStatus lost = appliance.diagnostics().status(HOME + "lost").orElseThrow();
            assertThat(lost.state()).isEqualTo(UrlState.FAILED);
            assertThat(lost.referrer()).contains(HOME);

            CrawlReport next = appliance.crawlOnce();
            assertThat(List.of(next.indexed(), next.unchanged(), next.failed())).containsExactly(0L, 2L, 1L);
        }
    }

    private static Appliance on(Path folder) {
        return Appliance.builder()
                .index(LuceneIndex.open(folder))
                .startAt(HOME)
                .fetcher(new Wiki())
                .build();
    }

    private static final class Wiki implements Fetcher {
        @Override
        public Set<String> schemes() {
            return Set.of("wiki");
        }

        @Override
        public FetchResult fetch(FetchRequest request) {
            Acl notPat = Acl.builder()
                    .denyUsers("CORP\\pat")
                    .inheritFrom(HOME + "hr/")
                    .build();
            return switch (request.url().path()) {
                case "/" ->
                    page("<title>Home</title>On leave: <a href=hr/pay>1</a> <a href=lost>2</a>", Access.PUBLIC)
                            .build();
                case "/hr/pay" ->
                    page("<title>Pay</title><meta name=team content=rewards>Paid leave", notPat)
                            .displayUrl(Url.of("https://wiki.example.com/pay"))
                            .build();
                default -> new FetchResult.Gone("there is no such page");
            };
        }

        private static Content.Builder page(String html, Access access) {
            return Content.builder(new ByteArrayInputStream(html.getBytes(UTF_8)), access)
                    .contentType("text/html");
        }
    }
}
