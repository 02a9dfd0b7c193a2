package dev.latchkey.recipes;

import dev.latchkey.auth.saml.Adaptor;
import dev.latchkey.auth.saml.AdaptorSignOn;
import dev.latchkey.auth.saml.SamlLogin;
import dev.latchkey.credential.Secret;
import dev.latchkey.serve.ApplianceServer;
import dev.latchkey.serve.Tls;
import java.io.IOException;
import java.nio.file.Path;

/** Takes a secure adaptor's feeds, logs searchers in at it, and tells it who opens its documents. */
public final class ServeAnAdaptor {
    private ServeAnAdaptor() {}

    /** The server, for the caller to close. */
    public static ApplianceServer run(ApplianceServer.Builder builder, Path folder, Secret pin) throws IOException {
        // begin
        Path certificate = folder.resolve("adaptor.pem");
        Adaptor adaptor = Adaptor.at("https://adaptor.example.com:5678/", certificate, "search.example.com");
        ApplianceServer server = builder.feeds(folder.resolve("feeds"))
                .trustedSenders("10.1.2.3")
                .tls(Tls.keyStore(folder.resolve("server.p12"), pin).askSearchersFor(certificate))
                .identityProvider(AdaptorSignOn.of(adaptor)) // so that its secure hits open
                .authenticator(SamlLogin.at(adaptor).build()) // or any other login
                .start();
        // end
        return server;
    }
}
