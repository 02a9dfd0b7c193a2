package dev.latchkey.sharepoint;

import java.io.IOException;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the lists of a site collection, and writes their permissions. Every pass makes one, so that a site or list which is renamed,
 * moved, hidden or deleted, or gets other readers, is noticed whatever the change log says.
 */
final class Survey {
    private static final String WEB_PROPERTIES =
            "Id,Title,ServerRelativeUrl,WebTemplate,NoCrawl,HasUniqueRoleAssignments";
    private static final String LIST_PROPERTIES = "Id,Title,BaseType,BaseTemplate,Hidden,NoCrawl,EnableModeration,"
            + "IsCatalog,IsSiteAssetsLibrary,ItemCount,ReadSecurity,HasUniqueRoleAssignments,RootFolder/ServerRelativeUrl";
    private static final Pattern READ_SECURITY = Pattern.compile("<List\\b[^>]*\\sReadSecurity=\"(\\d)\"");
    private static final int LIBRARY_TYPE = 1;
    private static final int DISCUSSION_TEMPLATE = 108;
    private static final int EXTERNAL_TEMPLATE = 600;

    private final Settings settings;
    private final Rest rest;
    private final AclNodes nodes;
    private final Progress progress;
    private final Findings findings;
    private final Checkpoints checkpoints;

    Survey(Settings settings, Rest rest, AclNodes nodes, Progress progress, Checkpoints checkpoints) {
        this.settings = settings;
        this.rest = rest;
        this.nodes = nodes;
        this.progress = progress;
        this.findings = progress.findings().orElseThrow();
        this.checkpoints = checkpoints;
    }

    /** Goes on where an earlier attempt stopped, at the cost of reading the sites on the way there again. */
    void finish() throws IOException {
        if (findings.isComplete()) {
            return;
        }
        Entity top = rest.get(new Query(settings.site().topWeb()).select(WEB_PROPERTIES));
        visit(top, settings.site().key(), Optional.empty());
        hideListsThatWereNotFound();
        checkpoints.save();
        progress.endSurvey();
        checkpoints.save();
    }

    private void visit(Entity site, Key parent, Optional<Scope> inherited) throws IOException {
        Web web = Web.of(
                settings.site(),
                site.guid("Id"),
                SiteCollection.withoutClosingSlash(site.text("ServerRelativeUrl")),
                site.textOrEmpty("Title"));
        // An add-in's site is served from another host, where the login may not go.
        if (site.textOrEmpty("WebTemplate").equals("APP")
                || settings.excludes(web.path() + '/')
                || findings.hasVisited(web.id())) {
            return;
        }
        try {
            Scope scope = inherited.isEmpty() || site.flag("HasUniqueRoleAssignments")
                    ? Scope.read(rest, settings.claims(), web.resource())
                    : inherited.get();
            if (!site.textOrEmpty("NoCrawl").equals("true")) {
                visitLists(web, scope);
            }
            for (Entity subsite : rest.all(new Query(web.resource() + "/webs").select(WEB_PROPERTIES))) {
                visit(subsite, web.key(), Optional.of(scope));
            }
            nodes.putPlace(web.key(), parent);
        } catch (UnreadableException e) {
            findings.gaps().hide(nodes, web.key(), web.path(), e);
            hideListsIn(web);
        }
        findings.noteVisit(web.id());
        checkpoints.saveIfWorthwhile();
    }

    private void visitLists(Web web, Scope inherited) throws IOException {
        for (Entity list : rest.all(
                new Query(web.resource() + "/lists").select(LIST_PROPERTIES).expand("RootFolder"))) {
            UUID id = list.guid("Id");
            String path = list.child("RootFolder").text("ServerRelativeUrl");
            try {
                if (findings.hasVisited(id) || !isWanted(list, web, path)) {
                    continue;
                }
                Scope scope = list.flag("HasUniqueRoleAssignments")
                        ? Scope.read(rest, settings.claims(), SiteList.resourceOf(web, id))
                        : inherited;
                take(describe(list, web, path), scope, list.textOrEmpty("ItemCount"));
            } catch (UnreadableException e) {
                findings.gaps().hide(nodes, settings.site().key().list(id), path, e);
                progress.find(id).ifPresent(Bookmark::hide);
            }
            findings.noteVisit(id);
            checkpoints.saveIfWorthwhile();
        }
    }

    /** An external list is a view of another system, whose permissions SharePoint does not know. */
    private boolean isWanted(Entity list, Web web, String path) throws UnreadableException {
        return !list.flag("Hidden")
                && !list.flag("NoCrawl")
                && list.number("BaseTemplate") != EXTERNAL_TEMPLATE
                && (settings.includesSystemLibraries() || !isSystemLibrary(list, web, path))
                && !settings.excludes(path + '/');
    }

    /** Form Templates has no mark of its own on older servers, but its folder has one name in all languages. */
    private static boolean isSystemLibrary(Entity list, Web web, String path) {
        return list.textOrEmpty("IsCatalog").equals("true")
                || list.textOrEmpty("IsSiteAssetsLibrary").equals("true")
                || path.equalsIgnoreCase(web.path() + "/FormServerTemplates");
    }

    private void take(SiteList list, Scope scope, String itemCount) throws IOException {
        Bookmark bookmark = progress.of(list.id());
        if (bookmark.isNew() && (progress.mayHaveMissedChanges(bookmark) || !new Rows(rest, list, 1).areReadable())) {
            bookmark.hide();
        }
        bookmark.compareWith(list, list.fingerprint(settings.excluded()), itemCount);
        if (bookmark.isHidden()) {
            nodes.putClosedPlace(list.key());
        } else {
            nodes.putPlace(list.key(), list.web().key());
        }
        nodes.closeOtherAudiences(list.key(), list.audience());
        // Of a hidden list too, or a full pass would delete their node, and leave the items to other rules.
        nodes.putReaders(list.key(), list.audience(), scope);
        findings.add(list.id());
    }

    /** A survey opens a site's place as soon as it can read the site. Its lists stay hidden until a pass has caught up with them. */
    private void hideListsIn(Web site) throws IOException {
        for (UUID id : progress.lists()) {
            Bookmark bookmark = progress.of(id);
            if (bookmark.list().filter(list -> site.contains(list.web())).isPresent()) {
                nodes.closePlace(settings.site().key().list(id));
                bookmark.hide();
                findings.remove(id);
            }
        }
    }

    private void hideListsThatWereNotFound() throws IOException {
        for (UUID id : progress.lists()) {
            if (!findings.lists().contains(id)) {
                Key list = settings.site().key().list(id);
                nodes.closePlace(list);
                if (progress.isInFullPass() && !findings.gaps().mayHold(list)) {
                    deleteRefreshed(list, progress.of(id));
                }
                progress.of(id).lose();
            }
        }
    }

    /** A full pass keeps what the log has had it emit. It would delete the nodes above those items, and leave them to other rules. */
    private void deleteRefreshed(Key list, Bookmark bookmark) throws IOException {
        for (int id = bookmark.highestId(); id >= bookmark.lowestRefreshed(); id--) {
            if (bookmark.mayBeIndexed(id)) {
                new Withdrawal(nodes.out(), list.item(id)).delete();
            }
        }
    }

    private SiteList describe(Entity list, Web web, String path) throws IOException {
        UUID id = list.guid("Id");
        return new SiteList(
                id,
                settings.site().key().list(id),
                web,
                path,
                list.textOrEmpty("Title"),
                kindOf(list),
                list.flag("EnableModeration"),
                readSecurityOf(list, SiteList.resourceOf(web, id)) == 1 ? Audience.ALL_ITEMS : Audience.OWN_ITEMS);
    }

    private static SiteList.Kind kindOf(Entity list) throws UnreadableException {
        if (list.number("BaseType") == LIBRARY_TYPE) {
            return SiteList.Kind.LIBRARY;
        }
        return list.number("BaseTemplate") == DISCUSSION_TEMPLATE ? SiteList.Kind.DISCUSSION : SiteList.Kind.LIST;
    }

    /** Older servers tell it only in the list's schema. */
    private int readSecurityOf(Entity list, String resource) throws IOException {
        if (list.has("ReadSecurity")) {
            return list.number("ReadSecurity");
        }
        Matcher stated = READ_SECURITY.matcher(
                rest.get(new Query(resource).select("SchemaXml")).text("SchemaXml"));
        if (!stated.find()) {
            throw new UnreadableException("SharePoint does not say whether people may read only their own items");
        }
        return Integer.parseInt(stated.group(1));
    }
}
