package dev.latchkey.serve.internal.pages;

import dev.latchkey.Appliance;
import dev.latchkey.authn.IdentityProvider;
import dev.latchkey.crawl.CrawlActivity;
import dev.latchkey.feed.FeedIntake;
import dev.latchkey.report.SearchReports;
import dev.latchkey.serve.internal.login.SignOnEndpoints;
import dev.latchkey.serve.internal.login.Visitors;
import dev.latchkey.serve.internal.tuning.FrontEnds;
import dev.latchkey.serve.internal.tuning.Pins;
import dev.latchkey.serve.internal.web.Endpoint;
import dev.latchkey.serve.internal.web.Origins;
import dev.latchkey.serve.internal.web.Refusal;
import dev.latchkey.serve.internal.web.Reply;
import dev.latchkey.serve.internal.web.Resources;
import dev.latchkey.serve.internal.web.Routes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The address of each page, and who may open it. */
public final class Site {
    private final Appliance appliance;
    private final Visitors visitors;
    private final Origins origins;
    private final Optional<SearchReports> reports;
    private final Optional<Pins> pins;
    private final Pages pages;

    public Site(
            Appliance appliance,
            Visitors visitors,
            Origins origins,
            Optional<SearchReports> reports,
            Optional<Pins> pins) {
        this.appliance = appliance;
        this.visitors = visitors;
        this.origins = origins;
        this.reports = reports;
        this.pins = pins;
        this.pages = new Pages(visitors, sections());
    }

    public void addSearchPages(Routes routes, FrontEnds frontEnds) {
        DocumentPages documents = new DocumentPages(appliance, visitors, pages);
        LoginPages login = new LoginPages(visitors, origins, pages);
        routes.get(
                        "/",
                        pages.forPeople(
                                new SearchPage(appliance, visitors, pages, frontEnds, reports.isPresent())::show))
                .get("/cache", pages.forPeople(documents::cachedCopy))
                .get("/smb/*", pages.forPeople(documents::file))
                .get("/file/*", pages.forPeople(documents::file))
                .get("/login", pages.forPeople(login::ask))
                .post("/login", pages.forPeople(login::check))
                .post("/security-manager/samlassertionconsumer", pages.forPeople(login::check))
                .post("/logout", pages.forPeople(login::logOut))
                .get("/admin/enter", pages.forPeople(login::enterByLink))
                .get("/assets/style.css", Resources.serve("assets/style.css", "text/css; charset=UTF-8"))
                .get("/assets/script.js", Resources.serve("assets/script.js", "text/javascript; charset=UTF-8"))
                .get("/assets/icon.svg", Resources.serve("assets/icon.svg", "image/svg+xml"));
    }

    public void addSignOn(Routes routes, IdentityProvider provider) {
        SignOnEndpoints endpoints = new SignOnEndpoints(provider, appliance, visitors);
        routes.get(SignOnEndpoints.SIGN_ON, pages.forPeople(endpoints::signOn))
                .post(SignOnEndpoints.RESOLVE, endpoints::resolve);
    }

    public void addAdministratorPages(Routes routes, Optional<FeedIntake> intake) {
        CrawlPages crawl = new CrawlPages(appliance, pages, visitors.settings().clock());
        CrawlActions actions = new CrawlActions(appliance);
        PatternsPage patterns = new PatternsPage(appliance.scope(), pages);
        routes.get("/admin", call -> Reply.seeOther("/admin/test"))
                .get("/admin/test", forAdministrators(new TestCenter(appliance, pages)::show))
                .get("/admin/patterns", forAdministrators(patterns::show))
                .post("/admin/patterns", forAdministrators(patterns::test))
                .get("/admin/sources", forAdministrators(new SourcesPage(appliance, intake, pages)::show))
                .get("/admin/crawl", ofCrawler(crawl::overview))
                .get("/admin/crawl/progress", ofCrawler(crawl::progress))
                .get("/admin/crawl/url", ofCrawler(crawl::history))
                .post("/admin/crawl/pause", ofCrawler(actions::pause))
                .post("/admin/crawl/resume", ofCrawler(actions::resume))
                .post("/admin/crawl/recrawl", ofCrawler(actions::recrawl));
        reports.map(given -> new ReportsPage(given, pages))
                .ifPresent(page -> routes.get("/admin/reports", forAdministrators(page::show))
                        .get("/admin/reports/csv", forAdministrators(page::download)));
        pins.map(given -> new PinsPage(appliance, given, pages))
                .ifPresent(page -> routes.get(PinsPage.PATH, forAdministrators(page::show))
                        .post(PinsPage.PATH, forAdministrators(page::add))
                        .post(PinsPage.PATH + "/remove", forAdministrators(page::remove)));
    }

    /** The label and path of each page in an administrator's menu. */
    private List<Map.Entry<String, String>> sections() {
        List<Map.Entry<String, String>> sections = new ArrayList<>(List.of(
                Map.entry("Search", "/"),
                Map.entry("Test Center", "/admin/test"),
                Map.entry("Crawl", "/admin/crawl"),
                Map.entry("Patterns", "/admin/patterns"),
                Map.entry("Sources", "/admin/sources")));
        reports.ifPresent(given -> sections.add(Map.entry("Reports", "/admin/reports")));
        pins.ifPresent(given -> sections.add(Map.entry("Pins", PinsPage.PATH)));
        return sections;
    }

    private Endpoint forAdministrators(Endpoint endpoint) {
        return pages.forPeople(call -> {
            if (!visitors.isAdministrator(call)) {
                throw new Refusal(403, "This page needs an administrator's login, or the one-time link");
            }
            if (call.method().equals("POST")) {
                origins.requireOwnPage(call);
            }
            return endpoint.answer(call);
        });
    }

    private Endpoint ofCrawler(Endpoint endpoint) {
        return forAdministrators(call -> {
            if (appliance.activity() == CrawlActivity.NOTHING_TO_CRAWL) {
                throw new Refusal(404, "This appliance has no start URL, follow pattern or connector");
            }
            return endpoint.answer(call);
        });
    }
}
