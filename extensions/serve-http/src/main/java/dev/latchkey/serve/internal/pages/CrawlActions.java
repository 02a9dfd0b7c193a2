package dev.latchkey.serve.internal.pages;

import dev.latchkey.Appliance;
import dev.latchkey.serve.internal.web.Call;
import dev.latchkey.serve.internal.web.Parameters;
import dev.latchkey.serve.internal.web.Refusal;
import dev.latchkey.serve.internal.web.Reply;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Optional;

/** The buttons of the crawl pages. */
record CrawlActions(Appliance appliance) {
    private static final int FORM_BYTES = 32 << 10;

    Reply pause(Call call) {
        appliance.pause();
        return Reply.seeOther(CrawlPages.linkToFolder(""));
    }

    Reply resume(Call call) {
        appliance.resume();
        return Reply.seeOther(CrawlPages.linkToFolder(""));
    }

    Reply recrawl(Call call) throws IOException {
        Parameters form = call.form(FORM_BYTES);
        Optional<String> one = form.get("url").map(url -> Url.of(url).toString());
        if (one.isPresent()) {
            String link = appliance
                    .diagnostics()
                    .status(one.get())
                    .map(CrawlPages::linkAwaitingVisit)
                    .orElse(CrawlPages.linkToUrl(one.get()));
            appliance.recrawl(one.get()::equals);
            return Reply.seeOther(link);
        }
        String under = form.get("under").orElseThrow(() -> Refusal.badRequest("Name a URL or a folder to recrawl"));
        appliance.recrawl(url -> url.startsWith(under) || url.startsWith(under, url.indexOf("://") + "://".length()));
        return Reply.seeOther(CrawlPages.linkToFolder(under) + "&queued=1");
    }
}
