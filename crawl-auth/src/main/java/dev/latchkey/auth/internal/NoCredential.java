package dev.latchkey.auth.internal;

import dev.latchkey.http.internal.HttpCredential;
import dev.latchkey.net.Network;
import okhttp3.OkHttpClient;

/** For a {@link Caller} who does not log in. */
public enum NoCredential implements HttpCredential {
    NONE;

    @Override
    public void equip(OkHttpClient.Builder client, Network network) {}
}
