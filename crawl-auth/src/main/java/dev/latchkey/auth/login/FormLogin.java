package dev.latchkey.auth.login;

import dev.latchkey.credential.Secret;
import dev.latchkey.http.spi.HttpCredential;
import dev.latchkey.net.Network;
import okhttp3.OkHttpClient;

/** See {@link LoginForm#as}. Its session lasts across clients, so that a searcher's live checks do not each log in. */
final class FormLogin implements HttpCredential {
    private final String user;
    private final SessionKeeper keeper;

    FormLogin(LoginForm form, String user, Secret password) {
        this.user = user;
        this.keeper = new SessionKeeper(form, user, password);
    }

    @Override
    public void equip(OkHttpClient.Builder client, Network network) {
        client.addInterceptor(keeper).addNetworkInterceptor(LoginTransport::withoutRetryAfter);
    }

    @Override
    public String toString() {
        return "the form login of " + user;
    }
}
