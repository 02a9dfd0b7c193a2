package dev.latchkey.ldap;

import com.unboundid.asn1.ASN1OctetString;
import com.unboundid.ldap.sdk.CompareRequest;
import com.unboundid.ldap.sdk.Control;
import com.unboundid.ldap.sdk.DN;
import com.unboundid.ldap.sdk.Entry;
import com.unboundid.ldap.sdk.Filter;
import com.unboundid.ldap.sdk.LDAPConnection;
import com.unboundid.ldap.sdk.LDAPException;
import com.unboundid.ldap.sdk.ResultCode;
import com.unboundid.ldap.sdk.SearchRequest;
import com.unboundid.ldap.sdk.SearchScope;
import com.unboundid.ldap.sdk.controls.SimplePagedResultsControl;
import dev.latchkey.auth.ldap.spi.DirectorySetup;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One pass's connection. A listing that returns is complete; any other throws. */
final class Session {
    private static final Filter ANY = Filter.present("objectClass");
    private static final Set<ResultCode> REFUSALS =
            Set.of(ResultCode.INSUFFICIENT_ACCESS_RIGHTS, ResultCode.NO_SUCH_OBJECT);
    private static final Set<ResultCode> ABSENCES =
            Set.of(ResultCode.NO_SUCH_ATTRIBUTE, ResultCode.UNDEFINED_ATTRIBUTE_TYPE);

    interface Work {
        void doWith(Session session) throws LDAPException, IOException;
    }

    interface Visitor {
        void visit(Entry entry) throws LDAPException, IOException;
    }

    private final LDAPConnection connection;
    private final Reading reading;

    private Session(LDAPConnection connection, Reading reading) {
        this.connection = connection;
        this.reading = reading;
    }

    /** Logs in anew. It never reconnects, since another server might answer, with other cookies and change numbers. */
    static void run(DirectorySetup directory, Reading reading, Work work) throws IOException {
        // A controller holds its whole domain, and refers only to other domains and partitions.
        Reading fitted = directory.domain().isPresent() ? reading.ignoringReferrals() : reading;
        directory.server().use(connection -> {
            Session session = new Session(connection, fitted);
            // To an account that has lost its rights, a directory may look empty.
            if (session.read(directory.base().toString(), List.of("objectClass"))
                    .isEmpty()) {
                throw new LDAPException(ResultCode.NO_SUCH_OBJECT, directory.base() + " is missing, or cannot be read");
            }
            work.doWith(session);
        });
    }

    int pageSize() {
        return reading.pageSize();
    }

    /** Lists a subtree by pages, as in RFC 2696. The visitor may read single entries meanwhile, but not list. */
    void list(DN base, Filter filter, List<String> attributes, Visitor visitor, Control... controls)
            throws LDAPException, IOException {
        ASN1OctetString cookie = new ASN1OctetString();
        do {
            Page page = new Page(pageSize());
            SearchRequest request = new SearchRequest(
                    page, base.toString(), SearchScope.SUB, filter, attributes.toArray(String[]::new));
            request.setControls(controls);
            request.addControl(new SimplePagedResultsControl(pageSize(), cookie, true));
            request.setResponseTimeoutMillis(reading.timeout().toMillis());
            Optional<SimplePagedResultsControl> paging =
                    Optional.ofNullable(SimplePagedResultsControl.get(connection.search(request)));
            // Some servers leave the control out when nothing at all matches.
            boolean foundNothing =
                    cookie.getValueLength() == 0 && page.entries().isEmpty();
            check(page, paging.isPresent() || foundNothing);
            for (Entry entry : page.entries()) {
                visitor.visit(entry);
            }
            cookie = paging.map(SimplePagedResultsControl::getCookie).orElseGet(ASN1OctetString::new);
        } while (cookie.getValueLength() > 0);
    }

    /** Empty if it is missing, or withheld from this account. */
    Optional<Entry> read(String dn, List<String> attributes, Control... controls) throws LDAPException {
        SearchRequest request = new SearchRequest(dn, SearchScope.BASE, ANY, attributes.toArray(String[]::new));
        request.setControls(controls);
        request.setResponseTimeoutMillis(reading.timeout().toMillis());
        try {
            return Optional.ofNullable(connection.searchForEntry(request));
        } catch (LDAPException e) {
            if (REFUSALS.contains(e.getResultCode())) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** A search leaves out a forbidden attribute as it does an absent one. A comparison tells them apart. */
    boolean withholds(String dn, String attribute, String anyValidValue) throws LDAPException {
        CompareRequest request = new CompareRequest(dn, attribute, anyValidValue);
        request.setResponseTimeoutMillis(reading.timeout().toMillis());
        try {
            connection.compare(request);
            return false;
        } catch (LDAPException e) {
            if (REFUSALS.contains(e.getResultCode()) || ABSENCES.contains(e.getResultCode())) {
                return REFUSALS.contains(e.getResultCode());
            }
            throw e;
        }
    }

    private void check(Page page, boolean paged) throws LDAPException {
        if (!paged || page.overflowed()) {
            throw new LDAPException(
                    ResultCode.CONTROL_NOT_FOUND, "it ignores paging, so its listing may have been cut short");
        }
        if (page.referred() && !reading.ignoresReferrals()) {
            throw new LDAPException(
                    ResultCode.REFERRAL,
                    "a part of the tree is on another server: choose a narrower base, or call ignoreReferrals()");
        }
    }
}
