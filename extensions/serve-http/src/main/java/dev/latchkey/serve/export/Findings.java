package dev.latchkey.serve.export;

import static java.util.Map.entry;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Collects a report while the sections of an export are read. */
final class Findings {
    private static final String UNKNOWN = "Latchkey does not import this setting";
    private static final Map<String, String> REASONS = byTag(Map.ofEntries(
            entry(
                    "crawler_acces crawler_kerberos_config cookie_rules sso_patterns kerberos_keytab kerberos_krb5_keytab",
                    "it is encrypted: give these logins again, as credential rules"),
            entry("database_config", "it is encrypted: set up each database again, with the JDBC connector"),
            entry(
                    "batch_crawl_schedule batch_crawl_schedule_bitmap",
                    "it is encrypted: give the crawl its schedule again"),
            entry(
                    "onebox_config user_accounts snmp_users snmp_communities",
                    "it is encrypted, and Latchkey has nothing like it"),
            entry("uam_dir uar_data", "it holds users' own data, which Latchkey has no use for"),
            entry("testwords prerequisite_results", "it is a test for the appliance's own index"),
            entry(
                    "domain_filter filetype_filter lang_filter metatag_filter",
                    "its syntax is not published, so this front end lists more than it did until you give it the filter again, in Java"),
            entry(
                    "query_expansion_filter",
                    "its syntax is not published: the imported synonyms apply to every front end"),
            entry(
                    "scoring_policy_filter scoring_adjust scoring_config scoring_template",
                    "how it writes a strength is not published: set up the biasing again in Java, as a front end's tuning"),
            entry("good_ips", "its syntax is not published, and a front end answers every address"),
            entry(
                    "profile_sheet",
                    "Latchkey has no layout helper: a front end without a stylesheet gets Latchkey's own search page"),
            entry("stylesheet", "a front end has one stylesheet, that of its default language"),
            entry("dup_hosts hots_loads date_patterns proxy_config", "its syntax is not published: set it up again"),
            entry(
                    "http_headers",
                    "it may hold a login, which would make what it opens public: give one as a credential rule"),
            entry("feeder_trusted_clients", "only this machine may push feeds, until you name the trusted senders"),
            entry(
                    "authn_login_Url authn_artifact_service_url authz_service_url cache_timeout authenticate_client_cert"
                            + " authenticate_server_cert ldap_config sso_serving kerberos_config kerberos_krb5_conf certificates crl",
                    "who may log in and read is not imported: set it up again. Until then, secure documents stay hidden"),
            entry(
                    "connectors connector_managers",
                    "Latchkey runs no connector manager: point yours at the feed port")));

    private final List<ImportReport.Entry> imported = new ArrayList<>();
    private final List<ImportReport.Entry> skipped = new ArrayList<>();

    Findings() {}

    /** Goes on from a report. */
    Findings(ImportReport earlier) {
        imported.addAll(earlier.imported());
        skipped.addAll(earlier.skipped());
    }

    void imported(String item, String note) {
        imported.add(new ImportReport.Entry(item, note));
    }

    /** Notes how many things of a kind a leaf gave, if it gave any. */
    void imported(String item, int count, String one, String many) {
        if (count > 0) {
            imported(item, count + " " + (count == 1 ? one : many));
        }
    }

    void skipped(String item, String reason) {
        skipped.add(new ImportReport.Entry(item, reason));
    }

    /** Notes the children of a section that hold a value and were not read. Of several with one tag, a reader reads the first. */
    void skipOtherLeaves(String place, ExportNode section, Set<String> read) {
        Set<String> seen = new HashSet<>();
        for (ExportNode leaf : section.children()) {
            boolean isFirst = seen.add(leaf.tag());
            if (!leaf.isEmpty() && !(isFirst && read.contains(leaf.tag()))) {
                String kind = leaf.tag().replaceFirst("\\..*", "");
                skipped(place + '/' + leaf.tag(), isFirst ? REASONS.getOrDefault(kind, UNKNOWN) : "it occurs twice");
            }
        }
    }

    /** A section's entries of one tag. Of several with one name, the later ones are skipped. */
    List<ExportNode> distinctEntries(ExportNode section, String tag) {
        Map<String, ExportNode> byName = new LinkedHashMap<>();
        for (ExportNode entry : section.all(tag)) {
            if (byName.putIfAbsent(entry.name(), entry) != null) {
                skipped(tag + ' ' + entry.name(), "an earlier one has this name");
            }
        }
        return List.copyOf(byName.values());
    }

    /** Notes the children of a section that lists entries of one tag, other than those. */
    void skipOtherEntries(ExportNode section, String tag, String... alsoRead) {
        skipOtherLeaves(section.tag(), section.keeping(other -> !other.equals(tag), child -> child), Set.of(alsoRead));
    }

    ImportReport report() {
        return new ImportReport(imported, skipped);
    }

    private static Map<String, String> byTag(Map<String, String> byTags) {
        Map<String, String> reasons = new HashMap<>();
        byTags.forEach((tags, reason) -> Stream.of(tags.split(" ", -1)).forEach(tag -> reasons.put(tag, reason)));
        return Map.copyOf(reasons);
    }
}
