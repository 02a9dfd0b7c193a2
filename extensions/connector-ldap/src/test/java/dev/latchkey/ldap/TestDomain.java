package dev.latchkey.ldap;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.unboundid.ldap.sdk.LDAPException;
import dev.latchkey.auth.ldap.LdapDirectory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.stream.Stream;

/** An imitation of Active Directory, whose accounts have the primary group Domain Users. */
final class TestDomain implements AutoCloseable {
    final TestDirectory entries;
    final ControllerDialect dialect;
    private final String name;
    private final String base;
    private final int number;

    TestDomain(String name, int number) throws Exception {
        this.name = name;
        this.number = number;
        this.base = "dc=" + name.toLowerCase(Locale.ROOT) + ",dc=example,dc=com";
        this.dialect = new ControllerDialect("cn=settings," + base);
        this.entries = new TestDirectory(base, dialect);
        entries.add("cn=settings", "nTDSDSA", "invocationId: first");
        addGroup("Domain Users", sid(513));
    }

    LdapDirectory directory() {
        return directoryAt(base);
    }

    LdapDirectory directoryAt(String dn) {
        return TestDirectory.loggingIn(LdapDirectory.activeDirectory(entries.url(dn), name), "service");
    }

    String sid(int relative) {
        return "S-1-5-21-1-2-" + number + '-' + relative;
    }

    /** Returns the URL of its document. */
    String addUser(String account, int relative) throws Exception {
        String guid = "guid" + relative;
        entries.add(
                "cn=" + account,
                "user",
                "objectGUID: " + guid,
                "sAMAccountName: " + account,
                "objectSid:: " + binary(sid(relative)),
                "primaryGroupID: 513");
        set(account, "userAccountControl", "512");
        return TestDirectory.URL + "?id=" + HexFormat.of().formatHex(guid.getBytes(UTF_8));
    }

    void addGroup(String account, String sid, String... memberSids) throws Exception {
        entries.add(
                "cn=" + account,
                "group",
                "sAMAccountName: " + account,
                "objectSid:: " + binary(sid),
                "groupType: -2147483646");
        setMembers(account, memberSids);
    }

    void setMembers(String group, String... sids) throws LDAPException {
        set(
                group,
                "member",
                Stream.of(sids)
                        .map(sid -> "<GUID=0>;<SID=" + sid + ">;cn=" + sid)
                        .toArray(String[]::new));
    }

    /** Gives an account or group the SIDs that it had in other domains. */
    void setHistory(String account, String... sids) throws LDAPException {
        entries.setBytes(
                "cn=" + account,
                "sIDHistory",
                Stream.of(sids)
                        .map(TestDomain::binary)
                        .map(Base64.getDecoder()::decode)
                        .toArray(byte[][]::new));
    }

    void set(String account, String attribute, String... values) throws LDAPException {
        entries.set("cn=" + account, attribute, values);
        entries.set("cn=" + account, "uSNChanged", ControllerDialect.padded(dialect.highest.addAndGet(10)));
    }

    @Override
    public void close() {
        entries.close();
    }

    private static String binary(String sid) {
        String[] parts = sid.substring("S-1-5-".length()).split("-", -1);
        ByteBuffer bytes = ByteBuffer.allocate(8 + 4 * parts.length)
                .put(new byte[] {1, (byte) parts.length, 0, 0, 0, 0, 0, 5})
                .order(ByteOrder.LITTLE_ENDIAN);
        Stream.of(parts).map(Integer::parseInt).forEach(bytes::putInt);
        return Base64.getEncoder().encodeToString(bytes.array());
    }
}
