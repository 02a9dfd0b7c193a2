package dev.latchkey.serve;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.document.Document;
import dev.latchkey.document.Hyperlink;
import dev.latchkey.search.RankingProfile;
import dev.latchkey.serve.Client.Received;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import okhttp3.RequestBody;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SearchParametersTest {
    @RegisterExtension
    final Served served = new Served();

    private Client client;

    @BeforeEach
    void serve() throws IOException {
        served.kit
                .appliance()
                .put(
                        page("http://hr.example.com/rules/leave.pdf", "Leave", "staff get parental leave")
                                .mediaType("application/pdf")
                                .date(Instant.parse("2020-05-02T23:30:00Z"))
                                .metadata("dept", "Human Resources")
                                .metadata("dc.tag", "C++ (1.0|2.0)")
                                .build(),
                        page("http://hr.example.com/pay", "Pay", "staff leave with parental pay")
                                .date(Instant.parse("2021-01-01T00:00:00Z"))
                                .metadata("dept", "Finance")
                                .build(),
                        page("http://shop.example.com/menu", "Menu", "staff café")
                                .build());
        served.kit.appliance().collections().define("hr", "hr.example.com/");
        served.kit.appliance().collections().define("shop", "shop.example.com/");
        served.kit.appliance().collections().define("pdf-files", ".pdf$");
        client = served.client(server -> server);
    }

    @Test
    void addsAdvancedFieldsToTheQuery() throws IOException {
        finds("as_q=parental+pay", "Pay");
        finds("as_epq=parental+leave", "Leave");
        finds("q=staff&as_oq=pay++cafe", "Pay", "Menu");
        finds("q=staff&as_eq=pay+cafe", "Leave");
        finds("q=staff&as_filetype=pdf&as_ft=i", "Leave");
        finds("q=staff&as_filetype=pdf&as_ft=e", "Pay", "Menu");
        finds("q=staff&as_sitesearch=hr.example.com/rules", "Leave");
        finds("q=staff&as_sitesearch=hr.example.com&as_dt=e", "Menu");
        finds("as_sitesearch=hr.example.com");
        finds("q=leave&as_occt=title", "Leave");
        finds("q=rules&as_occt=url", "Leave");
        finds("q=leave&as_occt=title&as_sitesearch=hr.example.com&as_filetype=pdf&as_eq=pay", "Leave");
        finds("q=staff&as_q=&as_epq=&as_oq=&as_eq=&as_filetype=&as_sitesearch=&lr=&sort=&num=", "Leave", "Pay", "Menu");
    }

    @Test
    void echoesAsSitesearchButNotSitesearch() throws IOException {
        assertThat(search("q=staff&as_sitesearch=example.com").one("//Q")).isEqualTo("staff site:example.com");
        Gsp restricted = search("q=staff&sitesearch=shop.example.com&as_dt=e");
        assertThat(restricted.one("//Q")).isEqualTo("staff");
        assertThat(restricted.titles()).containsExactly("Menu");
    }

    @Test
    void restrictsToLanguagesUnlessNoHitIsInThem() throws IOException {
        served.kit
                .appliance()
                .put(
                        page("http://hr.example.com/de", "Urlaub", "staff")
                                .language("de-CH")
                                .build(),
                        page("http://hr.example.com/zh", "年假", "staff")
                                .language("zh")
                                .build());

        finds("q=staff&lr=lang_de", "Urlaub");
        finds("q=staff&lr=lang_de|lang_zh-CN", "Urlaub", "年假");
        finds("q=staff&lr=-(lang_de|lang_zh-CN)", "Leave", "Pay", "Menu");
        finds("q=cafe&lr=lang_de", "Menu");
        finds("q=cafe&lr=klingon", "Menu");
        assertThat(search("q=staff&lr=lang_de").one("//R/LANG")).isEqualTo("de");
    }

    @Test
    void ranksByTheProfileThatIsNamedLikeTheClient() throws IOException {
        served.kit
                .appliance()
                .profiles()
                .define(
                        "shop",
                        RankingProfile.builder().synonyms("bistro", "cafe").build());

        finds("q=bistro&client=shop", "Menu");
        finds("q=bistro&client=default_frontend");
    }

    @Test
    void combinesCollections() throws IOException {
        finds("q=staff&site=default_collection", "Leave", "Pay", "Menu");
        finds("q=staff&site=shop%7Cpdf-files", "Leave", "Menu");
        finds("q=staff&site=hr.pdf-files", "Leave");
        finds("q=staff&site=-hr", "Menu");
        finds("q=staff&site=(hr|shop).-pdf-files", "Pay", "Menu");
        finds("q=staff&site=-unknown");
        finds("q=staff&site=h%24r");
    }

    @Test
    void filtersByMetadataThatIsEscapedTwice() throws IOException {
        finds("q=staff&requiredfields=dept", "Leave", "Pay");
        finds("q=staff&requiredfields=-dept", "Menu");
        finds("q=staff&requiredfields=dept:Human");
        finds("q=staff&requiredfields=dept:Human%2520Resources|dept:Finance", "Leave", "Pay");
        finds("q=staff&requiredfields=dept.-dept:Finance", "Leave");
        finds("requiredfields=dc%252Etag:C%252B%252B%2520%25281%252E0%257C2%252E0%2529", "Leave");
        finds("q=staff&partialfields=DEPT:human", "Leave");
        finds("q=staff&partialfields=dept:hum");
        finds("q=staff&partialfields=dept:human&requiredfields=dept:Finance");
    }

    @Test
    void returnsOnlyTheMetadataThatIsAskedFor() throws IOException {
        assertThat(search("q=intitle:leave").all("//MT")).isEmpty();
        assertThat(search("q=intitle:leave&getfields=DEPT.other").all("//MT/@V"))
                .containsExactly("Human Resources");
        assertThat(search("q=intitle:leave&getfields=dc%252Etag").all("//MT/@N"))
                .containsExactly("dc.tag");
        assertThat(search("q=intitle:leave&getfields=*").all("//MT")).hasSize(2);
    }

    @Test
    void sortsByDateOrMetadataWithTheUndatedLast() throws IOException {
        assertThat(search("q=staff&sort=date:D:S:d1").titles()).containsExactly("Pay", "Leave", "Menu");
        assertThat(search("q=staff&sort=date%3AA%3AR%3Ad1").all("//FS/@VALUE"))
                .containsExactly("2020-05-02", "2021-01-01", "");
        assertThat(search("q=leave&sort=date:D:L:d1").titles()).containsExactly("Leave", "Pay");
        assertThat(search("q=staff&sort=meta:dept").titles()).containsExactly("Pay", "Leave", "Menu");
        assertThat(search("q=staff&sort=meta:dept:D:E:en:D:D").titles()).containsExactly("Leave", "Pay", "Menu");
    }

    @Test
    void pagesByItsOwnLinksAfterAPost() throws IOException {
        putNotes(5);
        Gsp first = Gsp.of(client.submit("/search?output=xml", "q", "résumé -\"a&b\"", "num", "2"));
        Gsp second = Gsp.of(client.get(first.one("//NU")));
        Gsp third = Gsp.of(client.get(second.one("//NU")));

        assertThat(first.all("//PU")).isEmpty();
        assertThat(first.one("//M")).isEqualTo("5");
        assertThat(second.all("//R/@N")).containsExactly("3", "4");
        assertThat(third.titles()).containsExactly("Note 4");
        assertThat(third.all("//NU")).isEmpty();
        assertThat(Gsp.of(client.get(third.one("//PU"))).titles()).isEqualTo(second.titles());
    }

    @Test
    void givesTheLastPageForAStartPastTheEnd() throws IOException {
        putNotes(5);
        for (String start : List.of("5", "999", "5000")) {
            assertThat(search("q=resume&num=3&start=" + start).all("//R/@N")).containsExactly("4", "5");
        }
        assertThat(search("q=absent&start=20").all("//RES")).isEmpty();
    }

    @Test
    void endsAtTheThousandthHit() throws IOException {
        putNotes(1003);
        Gsp last = search("q=resume&start=995");
        assertThat(last.one("//RES/@EN")).isEqualTo("1000");
        assertThat(last.all("//NU")).isEmpty();
        assertThat(search("q=resume&start=1000").one("//RES/@SN")).isEqualTo("991");
    }

    @Test
    void saysWhenItHasLeftOutCopies() throws IOException {
        served.kit
                .appliance()
                .put(page("http://shop.example.com/copy", "Menu", "staff café").build());
        for (String filter : List.of("", "&filter=1", "&filter=p")) {
            assertThat(search("q=cafe" + filter).all("//R | //FI")).hasSize(2).contains("");
        }
        for (String filter : List.of("&filter=0", "&filter=s", "+site:example.com", "&as_sitesearch=example.com")) {
            Gsp unfiltered = search("q=cafe" + filter);
            assertThat(unfiltered.titles()).containsExactly("Menu", "Menu");
            assertThat(unfiltered.all("//FI")).isEmpty();
        }
        assertThat(search("q=leave").all("//FI")).isEmpty();
    }

    @Test
    void cutsATitleBetweenCharacters() throws IOException {
        served.kit
                .appliance()
                .put(page("http://example.com/", "Été & hiver", "seasons").build());
        assertThat(search("q=seasons&tlen=4").one("//T")).isEqualTo("Ét <b>...</b>");
        assertThat(search("q=seasons&tlen=999999999").one("//T")).isEqualTo("Été &amp; hiver");
    }

    @Test
    void readsTheQueryInItsCharset() throws IOException {
        for (String query :
                List.of("q=caf%E9", "q=caf%C3%A9", "q=caf%E9&ie=latin1", "q=caf%C3%A9&ie=utf8", "q=caf%82&ie=IBM437")) {
            assertThat(search(query).one("//Q")).as(query).isEqualTo("café");
        }
    }

    @Test
    void readsPostedBytesThatAreNotEscaped() throws IOException {
        for (byte[] form : List.of("ie=latin1&q=café".getBytes(ISO_8859_1), "q=café".getBytes(UTF_8))) {
            Received reply = client.send(client.to("/search?output=xml").post(RequestBody.create(form)));
            assertThat(Gsp.of(reply).one("//Q")).isEqualTo("café");
        }
    }

    @Test
    void writesAnyCharacterInAnyCharset() throws IOException {
        String query = "é 日本 😀 €";
        for (String charset :
                List.of("UTF8", "latin1", "ascii", "Shift_JIS", "windows-1252", "UTF-16", "GB2312", "big5", "euc-kr")) {
            assertThat(search("oe=" + charset + "&q=" + URLEncoder.encode(query, UTF_8))
                            .one("//Q"))
                    .as(charset)
                    .isEqualTo(query);
        }
    }

    @Test
    void echoesParametersWithDefaultsAndTheRealAddress() throws IOException {
        Gsp gsp = search("q=staff+pay%21&client=main&mine=a%26b&ip=192.0.2.1");
        assertThat(gsp.all("//PARAM[@name='q']/@*")).containsExactlyInAnyOrder("q", "staff pay!", "staff+pay%21");
        assertThat(gsp.one("//PARAM[@name='mine']/@value")).isEqualTo("a&b");
        assertThat(gsp.one("//PARAM[@name='access']/@value")).isEqualTo("p");
        assertThat(gsp.one("//PARAM[@name='ip']/@value")).isNotEqualTo("192.0.2.1");
    }

    @Test
    void findsOneDocumentWhateverTheCollection() throws IOException {
        finds("q=info:http://hr.example.com/pay&site=shop", "Pay");
    }

    @Test
    void findsThePagesThatLinkToOne() throws IOException {
        served.kit
                .appliance()
                .put(page("http://shop.example.com/jobs", "Jobs", "apply")
                        .links(List.of(new Hyperlink(Url.of("http://hr.example.com/pay"), "wages")))
                        .build());

        finds("q=link:http://hr.example.com/pay", "Jobs");
        finds("as_lq=hr.example.com/pay", "Jobs");
        finds("q=link:http://shop.example.com/menu");
    }

    @Test
    void sortsAsClientsAskInOneWord() throws IOException {
        assertThat(search("q=leave&sort=relevance").titles()).containsExactly("Leave", "Pay");
        assertThat(search("q=leave&sort=date").titles()).containsExactly("Pay", "Leave");
    }

    @Test
    void takesABarForOr() throws IOException {
        finds("q=cafe+%7C+intitle:pay", "Menu", "Pay");
        finds("q=staff+(+site:shop.example.com+%7C+site:hr.example.com/rules+)", "Menu", "Leave");
    }

    @Test
    void readsJulianDays() throws IOException {
        finds("q=daterange:2458971-2458973+staff", "Leave");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "start=-1",
                "num=ten",
                "tlen=",
                "numgm=x",
                "access=x",
                "output=pdf",
                "sort=size",
                "sort=meta:",
                "ie=none",
                "oe=%3C",
                "requiredfields=()",
                "partialfields=.",
                "site=default_collection|",
                "lr=",
                "filter=2",
                "entqr=x",
                "proxycustom=x",
                "rc=1"
            })
    void takesAValueThatItCannotReadAsAbsent(String odd) throws IOException {
        Received reply = client.get("/search?q=staff&" + odd);

        assertThat(reply.status()).isEqualTo(200);
        assertThat(reply.page().select("R")).hasSize(3);
    }

    @Test
    void passesOverTheEmptyOperandsOfAFilter() throws IOException {
        finds("q=staff&requiredfields=.dept:Finance..()", "Pay");
    }

    @Test
    void findsNothingByAFilterThatItCannotReadAndSaysWhy() throws IOException {
        for (String bad : List.of("site=(hr", "requiredfields=a)b", "sitesearch=a+b:c", "site=" + "(".repeat(5000))) {
            Gsp reply = search("q=staff&" + bad);
            assertThat(reply.titles()).as(bad).isEmpty();
            assertThat(reply.one("//CT")).startsWith(bad.substring(0, bad.indexOf('=')));
        }
    }

    @Test
    void refusesWhatIsPastALimit() throws IOException {
        assertThat(client.get("/search?q=" + "a".repeat(3000)).text()).contains("queryLength");
        assertThat(client.submit("/search", "q", "a".repeat(40_000)).status()).isEqualTo(413);
    }

    private void putNotes(int count) {
        served.kit
                .appliance()
                .put(IntStream.range(0, count)
                        .mapToObj(number -> page("http://example.com/" + number, "Note " + number, "résumé")
                                .build())
                        .toList());
    }

    private void finds(String query, String... titles) throws IOException {
        assertThat(search(query).titles()).as(query).containsExactlyInAnyOrder(titles);
    }

    private Gsp search(String query) throws IOException {
        return Gsp.search(client, query);
    }

    private static Document.Builder page(String url, String title, String text) {
        return Document.builder(url, Access.PUBLIC).title(title).text(text);
    }
}
