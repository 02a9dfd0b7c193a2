package dev.latchkey.ldap;

import com.unboundid.ldap.listener.InMemoryDirectoryServer;
import com.unboundid.ldap.listener.InMemoryDirectoryServerConfig;
import com.unboundid.ldap.listener.InMemoryListenerConfig;
import com.unboundid.ldap.listener.interceptor.InMemoryInterceptedCompareRequest;
import com.unboundid.ldap.listener.interceptor.InMemoryInterceptedSearchEntry;
import com.unboundid.ldap.listener.interceptor.InMemoryInterceptedSearchRequest;
import com.unboundid.ldap.listener.interceptor.InMemoryInterceptedSimpleBindRequest;
import com.unboundid.ldap.listener.interceptor.InMemoryOperationInterceptor;
import com.unboundid.ldap.sdk.Entry;
import com.unboundid.ldap.sdk.LDAPException;
import com.unboundid.ldap.sdk.Modification;
import com.unboundid.ldap.sdk.ModificationType;
import com.unboundid.ldap.sdk.ResultCode;
import dev.latchkey.auth.ldap.LdapDirectory;
import dev.latchkey.credential.Secret;
import java.net.InetAddress;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** A directory in memory, on loopback, with no schema. Entries are named below its base. */
final class TestDirectory implements AutoCloseable {
    static final String URL = "ldap://people.example.com/";

    interface Fault {
        void strike(InMemoryInterceptedSearchRequest search) throws LDAPException;
    }

    private final String base;
    private final InMemoryDirectoryServer server;
    private final int port;
    private final Set<String> withheld = ConcurrentHashMap.newKeySet();
    private final AtomicInteger binds = new AtomicInteger();
    private volatile Fault fault = search -> {};

    TestDirectory() throws Exception {
        this("dc=example,dc=com", new InMemoryOperationInterceptor() {});
    }

    TestDirectory(String base, InMemoryOperationInterceptor dialect) throws Exception {
        this.base = base;
        InMemoryDirectoryServerConfig config = new InMemoryDirectoryServerConfig(base);
        config.setSchema(null);
        config.setListenerConfigs(InMemoryListenerConfig.createLDAPConfig(
                "ldap", InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0, null));
        config.addAdditionalBindCredentials("cn=search", "service");
        config.addInMemoryOperationInterceptor(new Faults());
        config.addInMemoryOperationInterceptor(dialect);
        server = new InMemoryDirectoryServer(config);
        server.add("dn: " + base, "objectClass: domain");
        server.startListening();
        port = server.getListenPort();
    }

    InMemoryDirectoryServer server() {
        return server;
    }

    String url(String dn) {
        return "ldap://127.0.0.1:" + port + "/" + dn;
    }

    LdapDirectory directory() {
        return loggingIn(LdapDirectory.at(url(base)), "service");
    }

    static LdapDirectory loggingIn(LdapDirectory.Builder builder, String password) {
        return builder.withoutTls().bindAs("cn=search", Secret.of(password)).build();
    }

    String dn(String name) {
        return name + ',' + base;
    }

    void add(String name, String objectClass, String... lines) throws Exception {
        server.add(Stream.concat(Stream.of("dn: " + dn(name), "objectClass: " + objectClass), Stream.of(lines))
                .toArray(String[]::new));
    }

    /** Returns the URL of its document. */
    String addPerson(String uid, String... lines) throws Exception {
        add("uid=" + uid, "person", lines);
        return URL + "?id=" + server.getEntry(dn("uid=" + uid), "entryUUID").getAttributeValue("entryUUID");
    }

    void set(String name, String attribute, String... values) throws LDAPException {
        server.modify(dn(name), new Modification(ModificationType.REPLACE, attribute, values));
    }

    void setBytes(String name, String attribute, byte[]... values) throws LDAPException {
        server.modify(dn(name), new Modification(ModificationType.REPLACE, attribute, values));
    }

    void delete(String name) throws LDAPException {
        server.delete(dn(name));
    }

    void withhold(String name, String attribute) {
        withheld.add(dn(name) + ' ' + attribute);
    }

    void disclose(String name, String attribute) {
        withheld.remove(dn(name) + ' ' + attribute);
    }

    void onSearch(Fault fault) {
        this.fault = fault;
    }

    int binds() {
        return binds.get();
    }

    @Override
    public void close() {
        server.shutDown(true);
    }

    private final class Faults extends InMemoryOperationInterceptor {
        @Override
        public void processSimpleBindRequest(InMemoryInterceptedSimpleBindRequest request) {
            binds.incrementAndGet();
        }

        @Override
        public void processSearchRequest(InMemoryInterceptedSearchRequest search) throws LDAPException {
            fault.strike(search);
        }

        @Override
        public void processSearchEntry(InMemoryInterceptedSearchEntry found) {
            Entry entry = found.getSearchEntry();
            found.setSearchEntry(new Entry(
                    entry.getDN(),
                    entry.getAttributes().stream()
                            .filter(attribute -> !withheld.contains(entry.getDN() + ' ' + attribute.getName()))
                            .toList()));
        }

        @Override
        public void processCompareRequest(InMemoryInterceptedCompareRequest compare) throws LDAPException {
            if (withheld.contains(
                    compare.getRequest().getDN() + ' ' + compare.getRequest().getAttributeName())) {
                throw new LDAPException(ResultCode.INSUFFICIENT_ACCESS_RIGHTS);
            }
        }
    }
}
