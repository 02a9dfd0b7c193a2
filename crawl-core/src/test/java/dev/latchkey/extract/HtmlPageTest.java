package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.limits.Limits;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HtmlPageTest {
    @Test
    void readsWhatAReaderSees() throws Exception {
        Extraction page = read("""
                <title> Leave
                 &amp; pay </title><style>p {}</style><script>var hidden;</script>
                <h1>Pa<b>ren</b>tal</h1><p>one<br>two&nbsp;hy&shy;phen<img alt="a chart">end</p>
                <table><tr><td>left<td>right</table><template><p>inert<a href=inert></a></template>
                <svg><title>icon</title><style>g {}</style></svg><iframe>fallback</iframe><title>second</title>""");

        assertThat(page.mediaType()).isEqualTo("text/html");
        assertThat(page.title()).isEqualTo("Leave & pay");
        assertThat(page.text()).isEqualTo("Parental\none\ntwo hyphen a chart end\nleft\nright");
        assertThat(page.links().targets()).isEmpty();
    }

    @Test
    void findsTheLinksThatMayBeFollowed() throws Exception {
        Links links = read("""
                <base target=x><base href=" /first/ "><base href=/second/>
                <link rel=stylesheet href=style><link rel="NEXT" href=next><link rel="prev nofollow" href=prev>
                <a href=" a#one "></a><a href="a#two"></a><a href="#top"></a><a name=anchor></a>
                <a rel="external NoFollow" href=no></a><a rel=nofollowing href="b?x=1&amp;y=2"></a>
                <a href="JavaScript:go()"></a><a href="mailto:ann@example.com"></a>
                <map><area href=area></map><iframe src=inner></iframe><embed src=embedded>
                <object data=object></object><link rel=alternate hreflang=de href=de><link rel=alternate href=feed>""").links();

        assertThat(links.targets())
                .containsExactly("next", "a", "b?x=1&y=2", "area", "inner", "embedded", "object", "de");
        assertThat(links.base()).contains("/first/");
        assertThat(read("<frameset><frame src=left><frame src=right></frameset>")
                        .links()
                        .targets())
                .containsExactly("left", "right");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0;url=next", " 0 ; URL = 'next' ", "0, next", "0.0 url=&quot;next#top&quot;"})
    void takesAnImmediateRefreshForARedirect(String content) throws Exception {
        Links links =
                read("<meta http-equiv=Refresh content=\"" + content + "\">").links();

        assertThat(links.redirect()).contains("next");
        assertThat(links.targets()).isEmpty();
    }

    @Test
    void takesOtherRefreshesForLinks() throws Exception {
        Links links = read("""
                <meta http-equiv=refresh content="0"><meta http-equiv=refresh content="10; url=later">
                <noscript><meta http-equiv=refresh content="0; url=plain"></noscript>""").links();

        assertThat(links.redirect()).isEmpty();
        assertThat(links.targets()).containsExactly("later", "plain");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "@",
                "<head></head>@",
                "<body><p>text@",
                "</body></html>@",
                "<table>@<tr>",
                "<select>@</select>",
                "<noscript>@</noscript>",
                "<template>@</template>",
                "<template><col>@",
                "<svg>@",
                "<frameset>@</frameset>",
                "<frameset></frameset>@",
                "<div>@<frameset>",
                "<frameset><noframes>@"
            })
    void keepsAMetaTagWhereverItStands(String place) throws Exception {
        Extraction page = read(place.replace("@", "<META NAME='Robots' CONTENT='noindex'>"));

        assertThat(page.metadata().all("robots")).containsExactly("noindex");
    }

    @Test
    void keepsRepeatedAndEmptyMetaTags() throws Exception {
        Extraction page = read("<meta name=google:aclusers content=ann><meta name=google:aclusers>"
                + "<meta property=og:title content=Leave>");

        assertThat(page.metadata().all("google:aclusers")).containsExactly("ann", "");
        assertThat(page.metadata().first("og:title")).contains("Leave");
    }

    @Test
    void obeysGoogleoffAcrossElements() throws Exception {
        Extraction page = read("""
                <p>one<!--googleoff: index--></p><div>hidden <a href=inside>link</a><!-- GoogleOn : INDEX -->two</div>
                <!--googleoff:snippet-->found<p>only<!--googleon:snippet-->three
                <!--googleoff: anchor-->four<!--googleon: anchor-->
                <!--googleoff: all--><img alt=hidden><!--googleon: all-->five""");

        assertThat(page.text().split("\\s")).containsExactly("one", "two", "three", "four", "five");
        assertThat(page.unquotedText()).isEqualTo("found\nonly");
        assertThat(page.links().targets()).containsExactly("inside");
    }

    @Test
    void cutsTextButReadsLinksAndMetaTagsToTheEnd() throws Exception {
        Extraction page = read(
                "abc<!--googleoff: snippet-->defg😀 more<a href=last></a><meta name=robots content=none>",
                Limits.builder().textBytes(8).build());

        assertThat(page.text()).isEqualTo("abc");
        assertThat(page.unquotedText()).isEqualTo("defg");
        assertThat(page.links().targets()).containsExactly("last");
        assertThat(page.metadata().first("robots")).contains("none");
    }

    @Test
    void refusesTooManyLinksOrMetaTags() throws Exception {
        Limits limits = Limits.builder().linksPerPage(2).aclPrincipals(1).build();

        assertThat(read("<a href=1><a href=2><a href=1>", limits).links().targets())
                .hasSize(2);
        assertThatThrownBy(() -> read("<a href=1><a href=2><a href=3>", limits))
                .isInstanceOf(ExtractionException.class)
                .hasMessageContaining("linksPerPage (2)");
        assertThatThrownBy(() -> read("<meta name=a content=b>".repeat(20_000), limits))
                .isInstanceOf(ExtractionException.class)
                .hasMessageContaining("meta tags");
    }

    @Test
    void closesEmptyElementsInXhtml() throws Exception {
        byte[] xhtml =
                "<html xmlns='http://www.w3.org/1999/xhtml'><script src='a'/><body>seen</body></html>".getBytes(UTF_8);

        assertThat(read(RawContent.of("", "application/xhtml+xml", xhtml), Limits.defaults())
                        .text())
                .isEqualTo("seen");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", textBlock = """
            2024-03-05 -> 2024-03-05T00:00:00Z
            2024/3/5 -> 2024-03-05T00:00:00Z
            20240305 -> 2024-03-05T00:00:00Z
            2024-03-05T10:20:30.5+01:00 -> 2024-03-05T09:20:30.5Z
            2024-03-05T10:20:30Z -> 2024-03-05T10:20:30Z
            2024-03-05 10:20 -> 2024-03-05T10:20:00Z
            Tue, 05 Mar 2024 10:20:30 GMT -> 2024-03-05T10:20:30Z
            Tue, 5 Mar 2024 10:20:30 -0500 -> 2024-03-05T15:20:30Z
            5 Jul 2024 10:20 EST -> 2024-07-05T15:20:00Z
            5 Jan 2024 10:20 PDT -> 2024-01-05T17:20:00Z
            5 Jul 2024 10:20 BST -> 2024-07-05T09:20:00Z
            5 Jul 2024 10:20 IST -> 2024-07-05T04:50:00Z
            5 Jul 2024 10:20 JST -> 2024-07-05T01:20:00Z
            5 Jul 2024 10:20 Europe/Paris -> 2024-07-05T08:20:00Z
            March\u00A05, 2024 3:15\u202FPM -> 2024-03-05T15:15:00Z
            Tuesday, March 5th, 2024, 3:15 pm -> 2024-03-05T15:15:00Z
            5 MAY 2024 -> 2024-05-05T00:00:00Z
            05-Mar-2024 -> 2024-03-05T00:00:00Z
            Mar. 5, 2024 -> 2024-03-05T00:00:00Z
            25/03/2024 -> 2024-03-25T00:00:00Z
            3/25/2024 -> 2024-03-25T00:00:00Z
            05.03.2024 -> 2024-03-05T00:00:00Z
            """)
    void readsDatesAsPeopleWriteThem(String written, Instant date) throws Exception {
        assertThat(dateOf(written)).contains(date);
    }

    @ParameterizedTest
    @ValueSource(strings = {"01/02/2024", "2024", "2024-02-30", "5/3/24", "+999999999-01-01", "soon", ""})
    void guessesNoDate(String written) throws Exception {
        assertThat(dateOf(written)).isEmpty();
    }

    @Test
    void prefersTheDateOfTheLastChange() throws Exception {
        Extraction page = read("<meta name=DC.date content=2020-01-01><meta name=last-modified content=unknown>"
                + "<meta property=article:modified_time content=2024-03-05><meta name=created content=2019-01-01>");

        assertThat(page.date()).contains(Instant.parse("2024-03-05T00:00:00Z"));
    }

    private static Optional<Instant> dateOf(String written) throws Exception {
        return read("<meta name=date content='" + written + "'>").date();
    }

    private static Extraction read(String html) throws Exception {
        return read(html, Limits.defaults());
    }

    private static Extraction read(String html, Limits limits) throws Exception {
        return read(RawContent.of("", "text/html", html.getBytes(UTF_8)), limits);
    }

    private static Extraction read(RawContent content, Limits limits) throws Exception {
        try (Extractor extractor = Extractor.create(limits)) {
            return extractor.extract(content);
        }
    }
}
