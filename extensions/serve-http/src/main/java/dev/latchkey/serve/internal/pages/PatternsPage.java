package dev.latchkey.serve.internal.pages;

import dev.latchkey.pattern.PatternLine;
import dev.latchkey.pattern.PatternList;
import dev.latchkey.pattern.PatternMatch;
import dev.latchkey.pattern.UndecidedMatchException;
import dev.latchkey.scope.CrawlScope;
import dev.latchkey.scope.ScopeDecision;
import dev.latchkey.serve.internal.web.Call;
import dev.latchkey.serve.internal.web.Parameters;
import dev.latchkey.serve.internal.web.Reply;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Tries URLs against typed patterns or, without any, against the crawl's own. */
record PatternsPage(CrawlScope scope, Pages pages) {
    private static final int FORM_BYTES = 256 << 10;

    record View(String patterns, String urls, List<String> failures, List<Verdict> verdicts) {}

    record Verdict(String url, Status status, Optional<PatternLine> line, String reason) {}

    Reply show(Call call) {
        return page(call, new View("", "", List.of(), List.of()));
    }

    Reply test(Call call) throws IOException {
        Parameters form = call.form(FORM_BYTES);
        String patterns = form.text("patterns");
        String urls = form.text("urls");
        List<String> faults = new ArrayList<>();
        PatternList list =
                PatternList.parse(patterns, (line, fault) -> faults.add("Line " + line.number() + ": " + fault));
        if (!faults.isEmpty()) {
            return page(call, new View(patterns, urls, faults, List.of())).withStatus(400);
        }
        List<Verdict> verdicts = urls.lines()
                .map(String::strip)
                .filter(url -> !url.isEmpty())
                .map(url -> list.isEmpty() ? byScope(url) : byList(url, list))
                .toList();
        return page(
                call,
                new View(patterns, urls, verdicts.isEmpty() ? List.of("Type a URL to try.") : List.of(), verdicts));
    }

    private Verdict byScope(String url) {
        ScopeDecision decision = scope.test(url);
        Status status = decision.crawled() ? new Status("Crawled", "good") : new Status("Not crawled", "bad");
        return new Verdict(url, status, Optional.empty(), decision.reason());
    }

    /** The crawler matches a URL in its normal form. */
    private static Verdict byList(String typed, PatternList list) {
        Optional<Url> url = Url.parse(typed);
        if (url.isEmpty()) {
            return new Verdict(
                    typed, new Status("No URL", "warn"), Optional.empty(), "Write it as in https://example.com/");
        }
        try {
            PatternMatch match = list.test(url.get().toString());
            Status status = match.matches() ? new Status("Match", "good") : new Status("No match", "bad");
            return new Verdict(typed, status, match.line(), match.line().isEmpty() ? "No line matches" : "");
        } catch (UndecidedMatchException e) {
            return new Verdict(
                    typed, new Status("Undecided", "warn"), Optional.empty(), String.valueOf(e.getMessage()));
        }
    }

    private Reply page(Call call, View view) {
        return pages.show(call, "patterns", "Pattern tester", view);
    }
}
