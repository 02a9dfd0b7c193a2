package dev.latchkey.extract;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MainTextTest {
    private static final String MENU = "<a href=p>Pensions</a> <a href=c>Canteen</a>";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<nav>Menu @</nav>Soup",
                "<div role=navigation><div>@</div>Menu</div>Soup",
                "<site-menu role=navigation>@</site-menu>Soup",
                "<header>Example Ltd @</header>Soup<footer>Copyright</footer>",
                "<section><div role=banner>Example</div>Soup<div role=contentinfo>@</div></section>",
                "<title>Lunch</title><header><h1>Example</h1>@</header><main>Soup</main>",
                "<header><h1><a href=/>Example</a></h1>@</header>Soup",
                "<main><ol class=breadcrumbs><li>@<li>Lunch</ol>Soup</main>",
                "<a href=#x>Skip to main content</a><a class=skip-link href=#y>Hopp</a><nav>@</nav>Soup",
                "Soup<div id=cookie-banner>We use cookies. @</div>",
                "Soup<div role=dialog><h2>Privacy</h2>Wir nutzen Cookies. @<button>OK</button></div>",
                "<aside><h2>More</h2>@</aside><main>Soup</main>",
                "<form role=search>Find @</form>Soup",
                "<div class=navheader>Chapter 2 @</div>Soup",
                "<noscript>Please turn on JavaScript. @</noscript>Soup",
                "<nav>@<p>Soup",
                "<header>Example <nav>@<main>Soup</main>",
                "Soup<footer>Copyright @"
            })
    void leavesOutTheSitesTextAndFollowsItsLinks(String html) throws Exception {
        Extraction page = Pages.read(html.replace("@", MENU));

        assertThat(page.text()).isEqualTo("Soup");
        assertThat(page.links().targets()).contains("p", "c");
        assertThat(page.links().texts()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            <article><header>By Ann</header>Soup<footer>Sources</footer></article> -> By Ann|Soup|Sources
            <blockquote>Eat<footer>Ann</footer></blockquote> -> Eat|Ann
            <header>Example<h1>Lunch</h1>Daily<nav>@</nav></header>Soup -> Lunch|Daily|Soup
            <title>Lunch - Example</title><header><h1>Lunch</h1>@</header><main>Soup</main> -> Lunch|Soup
            <header>Example</header><h1>News</h1><div><header>Monday</header>Soup</div> -> News|Monday|Soup
            <div>Soup<footer>Ann</footer></div><div>Fish</div><footer>Copyright</footer> -> Soup|Ann|Fish
            <p>Closed today<main>Soup</main><aside>Contains celery</aside> -> Closed today|Soup|Contains celery
            <div><div role=navigation>@<h1>Lunch</h1>Soup</div>Fish -> Lunch|Soup|Fish
            <nav><a href=p>Pensions<p>Soup</p><a href=c>Canteen</a> -> Soup|Canteen
            <header><p>Soup -> Soup
            Lunch<noscript><p>Soup</noscript> -> Lunch|Soup
            Lunch<div class=cookie-recipe>Bake the cookies. @</div> -> Lunch|Bake the cookies. Pensions Canteen
            Help<section id=cookie-consent><h2>Cookies</h2>Ask first</section> -> Help|Cookies|Ask first
            Help<div id=breadcrumbs><h2>Breadcrumbs</h2>@</div> -> Help|Breadcrumbs|Pensions Canteen
            Lunch<ul class=menu><li>Soup<li>Fish</ul> -> Lunch|Soup|Fish
            <nav>@</nav><footer>Copyright</footer> -> Pensions Canteen
            <nav><a href=/>Home</a></nav><h1>Contents</h1><nav>@</nav> -> Contents|Pensions Canteen
            <nav><a href=/>Home</a></nav><main><nav>@</nav></main> -> Pensions Canteen
            <nav>@</nav><main><h1>Gallery</h1></main> -> Gallery
            <footer>Only this</footer> -> Only this
            """)
    void keepsThePagesOwnText(String html, String text) throws Exception {
        assertThat(Pages.textOf(html.replace("@", MENU))).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"nav", "header", "footer"})
    void keepsAnEssayThatALandmarkWraps(String element) throws Exception {
        String essay = "Soup is served at noon. ".repeat(200).strip();

        assertThat(Pages.textOf("Lunch<%s>%s<p>%s</%1$s>".formatted(element, MENU, essay)))
                .isEqualTo("Lunch|" + essay);
    }

    @Test
    void readsOnlyWhatTheHostsSelectorsLeave() throws Exception {
        Extraction page = Pages.read("""
                <table><tr><td><a href=p>Pensions</a><meta name=robots content=noarchive>\r
                <td class=text><h2 id=s>Soup</h2><p class=ad>Buy<img alt=this><p>At <img alt=noon>
                <!--googleoff: index-->hidden<!--googleon: index--><a href=c>here</a><td>Copyright</table>""", rules("td.text", ".ad"));

        assertThat(page.text()).isEqualTo("Soup\nAt noon here");
        assertThat(page.sections()).hasSize(1);
        assertThat(page.links().targets()).containsExactly("p", "c");
        assertThat(page.links().texts()).containsOnlyKeys("c");
        assertThat(page.metadata().all("robots")).containsExactly("noarchive");
    }

    @ParameterizedTest
    @ValueSource(strings = {"#missing", "#empty"})
    void goesByLandmarksWhereTheSelectorFindsNoText(String selector) throws Exception {
        String html = "<nav>" + MENU + "</nav><div id=empty> </div><p class=ad>Buy<p>Soup";

        assertThat(Pages.read(html, rules(selector, ".ad")).text()).isEqualTo("Soup");
    }

    @Test
    void selectorOfTheBodyKeepsEverything() throws Exception {
        assertThat(Pages.read("<nav>Menu</nav>Soup", rules("body", ".ad")).text())
                .isEqualTo("Menu\nSoup");
    }

    @Test
    void appliesSelectorsToALargePage() throws Exception {
        String html = "<p>filler".repeat(70_000) + "<div id=text>Soup</div>Copyright";

        assertThat(Pages.read(html, rules("#text", ".ad")).text()).isEqualTo("Soup");
    }

    private static ExtractionRules rules(String mainText, String boilerplate) {
        return ExtractionRules.builder()
                .mainText("example.com/", mainText)
                .boilerplate("example.com/", boilerplate)
                .build();
    }
}
