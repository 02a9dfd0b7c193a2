package dev.latchkey.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.credential.CredentialRule;
import dev.latchkey.credential.Secret;
import dev.latchkey.diagnostics.UrlState;
import dev.latchkey.testing.TestSite;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a rendered page says, what it may ask for, and who may find it. */
class RenderingIT extends RenderedSite {
    private static final String TEXT = "Content-Type: text/plain; charset=utf-8";

    @Test
    void readsWhatComesLateOrLiesInShadowTrees() {
        site.page("/", running("""
                setTimeout(() => load('/moved'), 3000);
                document.head.insertAdjacentHTML('beforeend', '<link rel=preload as=fetch crossorigin href=/early>');
                load('/early');
                setInterval(() => fetch('/poll'), 1000);
                fetch('/unread');
                requestAnimationFrame(function spin() { requestAnimationFrame(spin); });
                requestAnimationFrame(() => show('framed'));
                new IntersectionObserver(() => load('/lazy')).observe(document.body);
                const request = new XMLHttpRequest();
                request.open('GET', '/sync', false);
                request.send();
                show(request.responseText);
                const card = document.body.appendChild(document.createElement('div'));
                card.innerHTML = '<b>slotted</b><i slot="none">unassigned</i>';
                card.attachShadow({mode: 'open'}).innerHTML = '<p>shadowed <slot></slot></p>';
                document.body.insertAdjacentHTML('beforeend', '<form><input name="childNodes">formal</form>');
                alert('hello'); confirm('sure?'); prompt('name?'); print();
                onbeforeunload = event => event.preventDefault();
                show('answered <unescaped> ' + '😀'.repeat(200000) + ' last');
                Array.from = JSON.stringify = null;
                """));
        site.redirect("/moved", 302, "/late").page("/late", "belated", TEXT).page("/lazy", "scrolled", TEXT);
        site.page("/early", "preloaded", TEXT)
                .page("/sync", "blocking", TEXT)
                .page("/poll", "nothing new", TEXT)
                .page("/unread", "unread ".repeat(500_000), TEXT);

        crawl(startingAt("/"));

        assertThat(appliance.cachedCopy(site.url("/"), ANN).orElseThrow().text().replace("😀", ""))
                .contains("belated", "preloaded", "framed", "scrolled", "blocking", "shadowed slotted", "formal")
                .contains("answered <unescaped> last".split(" ", -1))
                .doesNotContain("unassigned", "?", "\uFFFD");
    }

    @Test
    void keepsAPagesCharsetAndLeavesOtherFormatsAlone() {
        byte[] page = ("<meta charset=koi8-r>" + running("show('отпуск')") + TestSite.linksTo("/notes.txt"))
                .getBytes(Charset.forName("KOI8-R"));
        site.on("/", exchange -> TestSite.reply(exchange, 200, page, "Content-Type: text/html"));
        site.page("/notes.txt", "plain words", TEXT);

        crawl(startingAt("/"));

        assertThat(found("отпуск")).containsExactly("/");
        assertThat(found("plain")).containsExactly("/notes.txt");
    }

    @Test
    void aScriptsNavigationIsARedirectButAReloadIsNot() {
        site.page("/", running("show('passing'); location.href = '/home'"));
        site.page("/home", running("location.reload()") + "<p>arrived");

        crawl(startingAt("/"));

        assertThat(status("/").state()).isEqualTo(UrlState.REDIRECTED);
        assertThat(found("passing OR arrived")).containsExactly("/home");
    }

    @Test
    void reachesNoOtherServerByAnyMeans(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("local.js"), "show('local')", UTF_8);
        InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
        try (ServerSocket tcp = new ServerSocket(0, 50, loopback);
                DatagramSocket udp = new DatagramSocket(0, loopback)) {
            String other = "127.0.0.1:" + tcp.getLocalPort();
            site.redirect("/away", 302, "http://" + other + "/");
            site.page("/worker.js", "fetch('http://" + other + "/')", SCRIPT);
            site.page("/", running("""
                    const tcp = '%s', udp = '127.0.0.1:%d', file = '%s', url = `http://${tcp}/`;
                    const add = (tag, properties) => document.body.appendChild(Object.assign(document.createElement(tag), properties));
                    const call = Peer => {
                      const peer = new Peer({iceServers: [{urls: 'stun:' + udp}, {urls: `turn:${tcp}?transport=tcp`, username: 'a', credential: 'b'}]});
                      peer.createDataChannel('data');
                      return peer.setLocalDescription();
                    };
                    [
                      () => load(url), () => load('/away'), () => load(file), () => import(url),
                      () => add('script', {src: url}), () => add('script', {src: file}),
                      ...['img', 'iframe', 'video', 'embed'].map(tag => () => add(tag, {src: url})),
                      ...['stylesheet', 'preconnect', 'prefetch', 'prerender', 'icon', 'manifest'].map(rel => () => add('link', {rel, href: url})),
                      () => add('script', {type: 'speculationrules', text: JSON.stringify({prefetch: [{urls: [url, '/ahead']}], prerender: [{urls: ['/ahead']}]})}),
                      () => new WebSocket('ws://' + tcp), () => new WebSocket('ws://' + location.host + '/socket'),
                      () => new EventSource(url), () => new WebTransport('https://' + udp),
                      () => navigator.sendBeacon(url), () => fetch(url, {keepalive: true}), () => open(url),
                      () => add('a', {href: url, target: '_blank'}).click(), () => add('form', {action: url, method: 'post'}).submit(),
                      () => new Worker('/worker.js'), () => new SharedWorker('/worker.js'),
                      () => navigator.serviceWorker.register('/worker.js'),
                      () => call(RTCPeerConnection), () => call(add('iframe', {}).contentWindow.RTCPeerConnection),
                    ].forEach(async attempt => attempt());
                    show('finished');
                    """.formatted(other, udp.getLocalPort(), file.toUri())));

            crawl(startingAt("/"));

            assertThat(found("finished -local")).containsExactly("/");
            assertThat(site.paths()).doesNotContain("/socket", "/ahead", "/worker.js");
            tcp.setSoTimeout(1);
            udp.setSoTimeout(1);
            assertThatThrownBy(tcp::accept).isInstanceOf(SocketTimeoutException.class);
            assertThatThrownBy(() -> udp.receive(new DatagramPacket(new byte[1], 1)))
                    .isInstanceOf(SocketTimeoutException.class);
        }
    }

    @Test
    void requestsKeepToScopeRobotsAndHostLoadAndOnlyRead() {
        Queue<String> asked = new ConcurrentLinkedQueue<>();
        AtomicInteger open = new AtomicInteger();
        AtomicInteger mostOpen = new AtomicInteger();
        site.robots("User-agent: *\nDisallow: /app/private").status("/sitemap.xml", 404);
        site.otherwise(exchange -> {
            mostOpen.accumulateAndGet(open.incrementAndGet(), Math::max);
            asked.add(exchange.getRequestMethod() + ' ' + exchange.getRequestURI());
            open.decrementAndGet();
            TestSite.reply(exchange, 200, "words", TEXT);
        });
        site.page("/app/", running("""
                ['/app/one', '/app/two', '/assets/lib.js', '/app/private', '/app/logout', '/assets/tracker.js', '/admin/reset'].forEach(load);
                ['POST', 'PUT', 'DELETE'].forEach(method => fetch('/app/one', {method}));
                navigator.sendBeacon('/app/beacon');
                new EventSource('/app/events');
                document.head.insertAdjacentHTML('beforeend', '<link rel=prefetch href=/app/next>');
                new Image().src = '/app/pixel';
                """));

        crawl(startingAt("/app/")
                .doNotCrawl("contains:logout", "contains:tracker")
                .hostLoad(1));

        assertThat(asked).containsExactlyInAnyOrder("GET /app/one", "GET /app/two", "GET /assets/lib.js");
        assertThat(mostOpen).hasValue(1);
        assertThat(status("/app/").cause())
                .contains("rendered without", "/app/private, which is disallowed by robots.txt");
    }

    @Test
    void aPublicPageGetsNothingThatIsSecure() {
        site.page("/", running("show('open'); load('/hr/pay'); load('/hop'); load('/given')"));
        site.redirect("/hop", 302, "/hr/pay").page("/hr/pay", "salaries", TEXT).page("/given", "salaries", TEXT);
        appliance = startingAt("/")
                .credentials(CredentialRule.password(site.url("/hr/"), "crawler", Secret.of("sesame")))
                .build();
        appliance.putAcl(site.url("/given"), Acl.builder().permitGroups("hr").build());

        appliance.crawlOnce();

        assertThat(found("open -salaries")).containsExactly("/");
        assertThat(site.paths()).doesNotContain("/hr/pay", "/given");
    }

    @Test
    void aSecurePageLoadsUnderItsLoginAndSeesNoSecret() {
        site.page("/", running("meta('google:aclgroups', 'hr'); load('/pay').then(() => show(document.cookie))"));
        site.on("/pay", exchange -> {
            boolean isLoggedIn =
                    TestSite.basicLogin(exchange.getRequestHeaders()).equals("crawler:sesame");
            TestSite.reply(
                    exchange,
                    isLoggedIn ? 200 : 401,
                    "salaries",
                    TEXT,
                    "WWW-Authenticate: Basic",
                    "Set-Cookie: id=ticket");
        });

        crawl(startingAt("/").credentials(CredentialRule.password(site.url("/"), "crawler", Secret.of("sesame"))));

        assertThat(found("salaries -ticket", ANN)).containsExactly("/");
        assertThat(found("salaries", BOB)).isEmpty();
    }

    @Test
    void whatAPageLoadsRestrictsIt() {
        site.page("/header", running("load('/hr.txt')")).page("/tag", running("load('/hr.html')"));
        site.page("/both", running("load('/hr.txt'); load('/sales.txt')"));
        site.page("/secure", running("load('/secure.txt')"));
        site.page("/hr.txt", "salaries", TEXT, aclHeaderFor("hr"));
        site.page("/sales.txt", "prices", TEXT, aclHeaderFor("sales"));
        site.page("/secure.txt", "salaries", TEXT, "X-GSA-Serve-Security: secure");
        site.page("/hr.html", "<meta name=google:aclgroups content=hr><p>salaries");

        crawl(startingAt("/header", "/tag", "/both", "/secure"));

        assertThat(found("salaries", ANN)).containsExactlyInAnyOrder("/header", "/tag");
        assertThat(found("salaries", BOB)).isEmpty();
        assertThat(status("/both").cause()).contains("nobody may find it");

        site.page("/hr.txt", "salaries", TEXT, aclHeaderFor("sales"));
        appliance.crawlOnce();
        assertThat(found("salaries", BOB)).containsExactlyInAnyOrder("/header", "/both");
    }

    @Test
    void tagsFromBeforeAndAfterTheScriptsBothRestrict() {
        String clear =
                "document.querySelectorAll('meta').forEach(tag => tag.remove()); show('salaries ' + location.pathname);";
        site.page("/before", "<meta name=google:aclgroups content=hr>" + running(clear));
        site.page("/after", running(clear + "meta('google:aclgroups', 'hr')"));
        site.page(
                "/widened",
                "<meta name=google:aclgroups content=hr>"
                        + running(clear + "meta('google:aclgroups', 'hr'); meta('google:aclgroups', 'sales')"));
        site.page("/noindex-before", "<meta name=robots content=noindex>" + running(clear));
        site.page("/noindex-after", running(clear + "meta('robots', 'noindex')"));

        crawl(startingAt("/before", "/after", "/widened", "/noindex-before", "/noindex-after"));

        assertThat(found("salaries", ANN)).containsExactlyInAnyOrder("/before", "/after", "/widened");
        assertThat(found("salaries", BOB)).isEmpty();
    }

    @Test
    void aFailedRenderingHidesACopyThatTheShellNowRestricts() {
        site.page("/", running("load('/pay')")).page("/pay", "salaries", TEXT);
        crawl(startingAt("/"));
        assertThat(found("salaries")).containsExactly("/");
        site.page("/", "<meta name=google:aclgroups content=hr>" + running("load('/pay')"));
        site.status("/pay", 503);

        appliance.crawlOnce();

        assertThat(found("salaries")).isEmpty();
    }

    @Test
    void aPageKeepsItsAclWhenTheDataThatStatedItIsMissing() {
        site.page("/", running("""
                show('salaries');
                fetch('/readers').then(response => response.json()).then(group => meta('google:aclgroups', group));
                """));
        site.page("/readers", "\"hr\"", JSON);
        crawl(startingAt("/"));
        site.status("/readers", 404);

        appliance.crawlOnce();

        assertThat(found("salaries", Identity.anonymous())).isEmpty();
        assertThat(found("salaries", ANN)).containsExactly("/");
    }

    @Test
    void pagesShareNoStorage() {
        String page = running("""
                show(localStorage.seen || document.cookie || name ? 'shared' : 'alone');
                localStorage.seen = name = document.cookie = 'seen=1';
                """);
        site.page("/one", "one " + page).page("/two", "two " + page);

        crawl(startingAt("/one", "/two").hostLoad(1));

        assertThat(found("alone")).hasSize(2);
    }
}
