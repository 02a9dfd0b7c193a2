package dev.latchkey.http.spi;

import dev.latchkey.net.Network;
import okhttp3.OkHttpClient;

/** For requests that do not log in, but have connections of their own. */
public enum NoCredential implements HttpCredential {
    NONE;

    @Override
    public void equip(OkHttpClient.Builder client, Network network) {}
}
