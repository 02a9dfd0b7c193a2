package dev.latchkey.opentext;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Identity;
import dev.latchkey.opentext.Livelink.Entry;
import dev.latchkey.search.Hit;
import dev.latchkey.testing.Overlap;
import java.time.Instant;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DocumentsTest extends WithSimulator {
    @Test
    void downloadsSeveralDocumentsAtOnceWithOneLogin() {
        String[] urls = Stream.generate(() -> url(document("rent").readBy(ann)))
                .limit(5)
                .toArray(String[]::new);
        Overlap downloads = new Overlap(3);
        server.onArrival = address -> {
            if (address.endsWith("/content")) {
                downloads.join();
            }
        };

        index(connector().maxOpenBodies(3));

        assertThat(downloads.happened()).isTrue();
        assertThat(server.requests).filteredOn("/v1/auth"::equals).hasSize(1);
        as(ann).searching("rent").seesOnly(urls);
    }

    @Test
    void aHitHasTheNameTheDateTheCategoriesAndALinkToSmartView() {
        Entry lease = document("rent").readBy(ann);
        lease.name = "Lease";
        lease.attributes.put("77_2", Arrays.asList("Example", null, "", "Sample"));
        lease.attributes.put("77_3_1_4", "Oslo");
        lease.attributes.put("77_3_2_4", "Rome");
        lease.attributes.put("77_5", 1200);

        index(connector());

        Hit hit = onlyHit("rent");
        assertThat(hit.title()).isEqualTo("Lease");
        assertThat(hit.displayUrl()).isEqualTo(server.url() + "/app/nodes/" + lease.id);
        assertThat(hit.date()).contains(Instant.parse("2024-05-06T07:08:09Z"));
        assertThat(hit.metadata().all("description")).containsExactly("About Lease");
        assertThat(hit.metadata().all("Contract.Customer")).containsExactly("Example", "Sample");
        assertThat(hit.metadata().all("Contract.Parties.City")).containsExactly("Oslo", "Rome");
        assertThat(hit.metadata().all("Contract.Value")).containsExactly("1200");
    }

    @Test
    void aHitMayLeadElsewhere() {
        Entry lease = document("rent").readBy(ann);

        index(connector().displayUrl("https://ecm.example.com/cs?func=ll&objId={id}"));

        assertThat(onlyHit("rent").displayUrl()).isEqualTo("https://ecm.example.com/cs?func=ll&objId=" + lease.id);
    }

    @Test
    void aDraftsTextAndCategoriesWaitUntilItIsPublished() {
        Entry plan = data.add(data.enterprise, Livelink.DOCUMENT, "Plan").readBy(ann);
        plan.advanced = true;
        plan.draft("sketch");
        index(connector());
        as(ann).seesNothing();

        plan.publish("growth").draft("layoffs").attributes.put("77_2", "Undisclosed");
        syncWithoutFault();
        assertThat(onlyHit("growth").metadata().all("Contract.Customer")).isEmpty();
        as(ann).searching("layoffs").seesNothing();

        plan.publish("layoffs");
        syncWithoutFault();
        assertThat(onlyHit("layoffs").metadata().all("Contract.Customer")).containsExactly("Undisclosed");
    }

    @Test
    void aDraftThatIsAddedWhileTheDocumentIsReadDoesNotShowItsCategories() {
        Entry plan = data.add(data.enterprise, Livelink.DOCUMENT, "Plan").readBy(ann);
        plan.advanced = true;
        plan.publish("growth");
        server.beforeRequest = request -> {
            if (request.contains("/categories")) {
                plan.draft("layoffs").attributes.put("77_2", "Undisclosed");
            }
        };

        index(connector());

        assertThat(onlyHit("growth").metadata().all("Contract.Customer")).isEmpty();
    }

    @Test
    void aDraftIsKnownByItsNameWhereANodeDoesNotTellOfItsVersioning() {
        server.tellsOfVersioning = false;
        Entry plan = data.add(data.enterprise, Livelink.DOCUMENT, "Plan").readBy(ann);
        plan.advanced = true;
        plan.publish("growth").draft("layoffs");

        index(connector());

        as(ann).searching("growth").seesOnly(url(plan));
        as(ann).searching("layoffs").seesNothing();
    }

    @Test
    void aMinorNumberIsNoDraftUnderStandardVersioning() {
        Entry plan = document("first").publish("second").readBy(ann);

        index(connector());

        as(ann).searching("second").seesOnly(url(plan));
    }

    @Test
    void unchangedContentIsNotDownloadedAgainForNewPermissions() {
        Entry plan = document("plan").readBy(ann);
        index(connector());
        server.requests.clear();

        plan.readOnlyBy(bob);
        syncWithoutFault();

        as(bob).seesOnly(url(plan));
        assertThat(server.requests).noneMatch(request -> request.endsWith("/content"));
    }

    @Test
    void projectsEmailsAndHiddenItemsCountButNotWhatIsOnlyPointedTo() {
        Entry project = data.add(data.enterprise, Livelink.PROJECT, "Project");
        Entry mail = data.add(project, Livelink.EMAIL, "Mail").publish("hello").readBy(ann);
        mail.hidden = true;
        Entry diary = data.document(data.personal, "diary").readBy(ann);
        data.add(data.enterprise, Livelink.SHORTCUT, "Shortcut")
                .publish("diary")
                .readBy(ann);
        data.add(data.enterprise, Livelink.COLLECTION, "Collection").collected.add(diary);
        project.collected.add(diary);
        project.collected.add(data.enterprise);

        index(connector());

        as(ann).seesOnly(url(mail));
    }

    private Hit onlyHit(String query) {
        var hits = latchkey.appliance().search(query, Identity.user("ann")).hits();
        assertThat(hits).hasSize(1);
        return hits.get(0);
    }
}
