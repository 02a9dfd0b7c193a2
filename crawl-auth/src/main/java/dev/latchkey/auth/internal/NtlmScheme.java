package dev.latchkey.auth.internal;

import dev.latchkey.credential.Password;
import dev.latchkey.http.spi.Challenges;
import dev.latchkey.http.spi.PasswordScheme;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.Locale;
import java.util.Optional;
import jcifs.CIFSContext;
import jcifs.CIFSException;
import jcifs.Configuration;
import jcifs.config.BaseConfiguration;
import jcifs.context.CIFSContextWrapper;
import jcifs.ntlmssp.NtlmFlags;
import jcifs.ntlmssp.Type1Message;
import jcifs.ntlmssp.Type2Message;
import jcifs.ntlmssp.Type3Message;
import okhttp3.Interceptor;
import okhttp3.Request;
import okhttp3.Response;

/** NTLMv2, which Windows servers take under the name {@code Negotiate} too. */
public final class NtlmScheme implements PasswordScheme {
    private static final int FLAGS = NtlmFlags.NTLMSSP_NEGOTIATE_UNICODE
            | NtlmFlags.NTLMSSP_NEGOTIATE_NTLM
            | NtlmFlags.NTLMSSP_REQUEST_TARGET
            | NtlmFlags.NTLMSSP_NEGOTIATE_ALWAYS_SIGN
            | NtlmFlags.NTLMSSP_NEGOTIATE_EXTENDED_SESSIONSECURITY
            | NtlmFlags.NTLMSSP_NEGOTIATE_VERSION
            | NtlmFlags.NTLMSSP_NEGOTIATE_128;

    /** For the service loader. */
    public NtlmScheme() {}

    @Override
    public boolean answers(String scheme) {
        return scheme.equals("ntlm") || scheme.equals("negotiate");
    }

    @Override
    public Optional<String> negotiate(
            Interceptor.Chain chain, Request request, String scheme, Password account, String password)
            throws IOException {
        String name = scheme.equals("ntlm") ? "NTLM" : "Negotiate";
        CIFSContext context = settingsOnly();
        byte[] greeting = new Type1Message(context, FLAGS, null, null).toByteArray();
        Response response = chain.proceed(request.newBuilder()
                .header("Authorization", header(name, greeting))
                .build());
        Challenges.discard(response);
        Optional<byte[]> challenge = Challenges.tokenOf(response, name)
                .filter(token -> token.startsWith("TlRMTVNTUAAC"))
                .map(Base64.getMimeDecoder()::decode);
        return challenge.isEmpty()
                ? Optional.empty()
                : Optional.of(header(name, answer(context, greeting, challenge.get(), account, password)));
    }

    private static byte[] answer(
            CIFSContext context, byte[] greeting, byte[] challenge, Password account, String password)
            throws IOException {
        try {
            Type2Message parsed = new Type2Message(challenge);
            Type3Message answer = new Type3Message(
                    context, parsed, null, password, account.domain(), nameIn(account), "", FLAGS & parsed.getFlags());
            answer.setupMIC(greeting, challenge);
            return answer.toByteArray();
        } catch (GeneralSecurityException | IndexOutOfBoundsException e) {
            throw new IOException("the server's NTLM challenge cannot be answered", e);
        }
    }

    /** NTLM hashes the name in capitals, and jCIFS-ng takes those of the default locale, which may be Turkish. */
    private static String nameIn(Password account) {
        String capitals = account.account().toUpperCase(Locale.ROOT);
        return capitals.equals(account.account().toUpperCase(Locale.getDefault())) ? account.account() : capitals;
    }

    private static String header(String scheme, byte[] message) {
        return scheme + ' ' + Base64.getEncoder().encodeToString(message);
    }

    /** Messages need only the default settings, which mean NTLMv2. A whole context would add a shutdown hook. */
    private static CIFSContext settingsOnly() throws CIFSException {
        Configuration defaults = new BaseConfiguration(true);
        return new CIFSContextWrapper(null) {
            @Override
            public Configuration getConfig() {
                return defaults;
            }
        };
    }
}
