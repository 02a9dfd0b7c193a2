package dev.latchkey.serve.internal.pages;

import static java.util.stream.Collectors.toMap;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Principal;
import dev.latchkey.query.Signal;
import dev.latchkey.search.HiddenMatch;
import dev.latchkey.search.Hit;
import dev.latchkey.search.RankExplanation;
import dev.latchkey.search.RankingProfiles;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.search.SearchResults;
import dev.latchkey.serve.internal.web.Call;
import dev.latchkey.serve.internal.web.Parameters;
import dev.latchkey.serve.internal.web.Reply;
import dev.latchkey.url.Url;
import dev.latchkey.why.Why;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Searches as anyone, and tells why each match is shown or hidden. Of a document that was expected, it tells why it is not found. */
record TestCenter(Appliance appliance, Pages pages) {
    record View(
            String query,
            String expected,
            String user,
            String groups,
            String namespace,
            String profile,
            String failure,
            Optional<Answer> answer) {}

    /** What is told of one search. Its user lacks groups if none was typed and none could be looked up. */
    record Answer(Optional<String> lacksGroups, Optional<Why> inquiry, Optional<Outcome> outcome) {}

    record Outcome(
            String who,
            boolean partial,
            boolean more,
            List<Shown> visible,
            List<Unlisted> others,
            String othersHeading) {}

    record Shown(HitView hit, Reasoning why, Optional<Rank> rank) {}

    record Rank(String score, List<String> signals) {}

    record Unlisted(String title, String location, Reasoning why, boolean open) {}

    Reply show(Call call) {
        Parameters form = call.query();
        try {
            boolean isAsked = form.get("q").isPresent() || form.get("expected").isPresent();
            return page(call, "", isAsked ? Optional.of(answer(form)) : Optional.empty());
        } catch (IllegalArgumentException e) {
            return page(call, String.valueOf(e.getMessage()), Optional.empty()).withStatus(400);
        }
    }

    private Reply page(Call call, String failure, Optional<Answer> answer) {
        Parameters form = call.query();
        View view = new View(
                form.text("q"),
                form.text("expected"),
                form.text("user"),
                form.text("groups"),
                form.text("namespace"),
                form.text("profile"),
                failure,
                answer);
        return pages.show(call, "test", "Test Center", view);
    }

    /** A URL in the place of the query stands for the expected document. */
    private Answer answer(Parameters form) {
        Identity identity = identityIn(form);
        Optional<String> url = form.get("q").filter(query -> Url.parse(query).isPresent());
        String query = url.isPresent() ? "" : form.text("q");
        return new Answer(
                identity.principal().map(Principal::name).filter(name -> hasNoGroups(identity)),
                form.get("expected").or(() -> url).map(address -> appliance.why(address, identity, query)),
                form.get("q").map(typed -> test(typed, profileIn(form), identity)));
    }

    /** A resolver that fails has a notice of its own. */
    private boolean hasNoGroups(Identity user) {
        try {
            return appliance.resolve(user).global().groups().isEmpty();
        } catch (IOException e) {
            return false;
        }
    }

    private Outcome test(String query, String profile, Identity identity) {
        String who = identity.principal().map(Principal::name).orElse("an anonymous visitor");
        Optional<Url> url = Url.parse(query);
        if (url.isPresent()) {
            String address = url.get().toString();
            Unlisted one = new Unlisted("", address, Reasoning.of(appliance.explain(address, identity)), true);
            return new Outcome("", false, false, List.of(), List.of(one), "This URL, for " + who);
        }
        SearchRequest request = SearchRequest.of(query).rankedBy(profile).unreported();
        SearchResults results = appliance.search(request, identity);
        Map<String, Rank> ranks = appliance.explainRanking(request, identity).stream()
                .collect(toMap(explanation -> explanation.hit().url(), TestCenter::rankOf));
        List<HiddenMatch> hidden = appliance.hiddenMatches(query, identity);
        return new Outcome(
                who,
                results.partial(),
                results.nextPage().isPresent(),
                results.hits().stream().map(hit -> shown(hit, identity, ranks)).toList(),
                IntStream.range(0, hidden.size())
                        .mapToObj(index -> unlisted(hidden.get(index), index == 0))
                        .toList(),
                "Hidden from " + who);
    }

    private Shown shown(Hit hit, Identity identity, Map<String, Rank> ranks) {
        return new Shown(
                HitView.of(hit).forOnlooker(),
                Reasoning.of(appliance.explain(hit.url(), identity)),
                Optional.ofNullable(ranks.get(hit.url())));
    }

    private static Rank rankOf(RankExplanation explanation) {
        return new Rank(
                String.format(Locale.ROOT, "%.2f", explanation.score()),
                explanation.signals().stream().map(Signal::toString).toList());
    }

    private String profileIn(Parameters form) {
        String name = form.get("profile").orElse(RankingProfiles.DEFAULT);
        if (!name.equals(RankingProfiles.DEFAULT)
                && !appliance.profiles().names().contains(name)) {
            throw new IllegalArgumentException("There is no ranking profile of that name");
        }
        return name;
    }

    private static Unlisted unlisted(HiddenMatch match, boolean open) {
        return new Unlisted(match.title(), match.url(), Reasoning.of(match.explanation()), open);
    }

    /** Groups are one to a line, since a name may hold a comma. */
    private static Identity identityIn(Parameters form) {
        String[] groups = form.text("groups")
                .lines()
                .map(String::strip)
                .filter(group -> !group.isEmpty())
                .toArray(String[]::new);
        Optional<String> user = form.get("user");
        if (user.isEmpty() && groups.length > 0) {
            throw new IllegalArgumentException("Groups need a user to be in them");
        }
        String namespace = form.get("namespace").orElse(Principal.DEFAULT_NAMESPACE);
        return user.map(name ->
                        Identity.of(Principal.user(name).inNamespace(namespace)).inGroups(groups))
                .orElse(Identity.anonymous());
    }
}
