package dev.latchkey.crawl.internal.read;

import dev.latchkey.credential.Credential;
import dev.latchkey.credential.CredentialRule;
import dev.latchkey.credential.Lockout;
import dev.latchkey.credential.Login;
import dev.latchkey.scope.CrawlScope;
import dev.latchkey.state.AccessOverride;
import dev.latchkey.url.Url;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds a URL's login: the account of its crawl rule, else of the first credential rule, else the default account. */
public final class Logins {
    private static final Logger LOG = LoggerFactory.getLogger(Logins.class);

    private final CrawlScope scope;
    private final List<CredentialRule> rules;
    private final Lockout lockout;

    public Logins(CrawlScope scope, List<CredentialRule> given, Optional<Credential> byDefault, InstantSource clock) {
        warnOfShadows(given);
        Set<String> origins = scope.startUrls().stream().map(Url::origin).collect(Collectors.toSet());
        this.scope = scope;
        this.rules = new ArrayList<>(given);
        this.lockout = new Lockout(clock);
        if (byDefault.isPresent()) {
            rules.add(url -> byDefault.filter(account -> origins.contains(url.origin())));
        }
    }

    public Optional<Login> at(Url url) {
        return ruleFor(url)
                .flatMap(rule -> rule.credentialFor(url)
                        .map(credential -> new Login(credential, rule.allowsClearText(), lockout)));
    }

    /** Every file has permissions, which a public rule is there to overrule. A web page has an ACL only if someone has restricted it. */
    public AccessOverride overrideOf(Url url) {
        AccessOverride ifPublic = url.isWeb() ? AccessOverride.LOGIN_ONLY : AccessOverride.PUBLIC;
        return ruleFor(url)
                .map(rule -> rule.makesPublic() ? ifPublic : AccessOverride.SECURE)
                .orElse(AccessOverride.NONE);
    }

    private Optional<CredentialRule> ruleFor(Url url) {
        return scope.accountFor(url)
                .or(() -> rules.stream()
                        .filter(rule -> rule.credentialFor(url).isPresent())
                        .findFirst());
    }

    private static void warnOfShadows(List<CredentialRule> rules) {
        for (int later = 1; later < rules.size(); later++) {
            for (int earlier = 0; earlier < later; earlier++) {
                if (rules.get(earlier).shadows(rules.get(later))) {
                    LOG.warn(
                            "Credential rule {} ({}) is never used, as rule {} ({}) covers its URLs: put it first",
                            later + 1,
                            rules.get(later),
                            earlier + 1,
                            rules.get(earlier));
                    break;
                }
            }
        }
    }
}
