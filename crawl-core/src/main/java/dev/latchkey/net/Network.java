package dev.latchkey.net;

import dev.latchkey.credential.Password;
import dev.latchkey.credential.Secret;
import dev.latchkey.net.spi.Certificates;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;

/** How servers are reached: which authorities are trusted, and through which proxy. Certificates are always verified. Immutable. */
public final class Network {
    private final List<X509Certificate> authorities;
    private final Optional<Proxy> proxy;
    private final Optional<Password> proxyLogin;

    private Network(List<X509Certificate> authorities, Optional<Proxy> proxy, Optional<Password> proxyLogin) {
        this.authorities = authorities;
        this.proxy = proxy;
        this.proxyLogin = proxyLogin;
    }

    /** The JVM's trusted authorities and proxy settings. */
    public static Network defaults() {
        return new Network(List.of(), Optional.empty(), Optional.empty());
    }

    /** Trusts further certificate authorities. */
    public Network trust(X509Certificate... more) {
        return new Network(Stream.concat(authorities.stream(), Stream.of(more)).toList(), proxy, proxyLogin);
    }

    /** Trusts the further authorities in a PEM, DER or PKCS #7 file. */
    public Network trust(Path certificates) {
        return trust(Certificates.read(certificates).toArray(X509Certificate[]::new));
    }

    /** Sends HTTP requests through an HTTP proxy. */
    public Network proxy(String host, int port) {
        return proxy(new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(host, port)));
    }

    /** Sends HTTP requests through an HTTP or SOCKS proxy, or through none with {@link Proxy#NO_PROXY}. */
    public Network proxy(Proxy proxy) {
        return new Network(authorities, Optional.of(proxy), proxyLogin);
    }

    /** The proxy; empty if the JVM's settings choose it. */
    public Optional<Proxy> proxy() {
        return proxy;
    }

    /** Logs in to the HTTP proxy with Basic. No site sees this login. */
    public Network proxyLogin(String user, Secret password) {
        return new Network(authorities, proxy, Optional.of(Password.of(user, password)));
    }

    /** The login to the proxy. */
    public Optional<Password> proxyLogin() {
        return proxyLogin;
    }

    /** A new trust manager for the JVM's authorities and the further ones. */
    public X509TrustManager trustManager() {
        X509TrustManager ofJvm = Certificates.trustManager(null);
        return authorities.isEmpty()
                ? ofJvm
                : Certificates.trustManager(Stream.concat(Stream.of(ofJvm.getAcceptedIssuers()), authorities.stream())
                        .toList());
    }

    /** A factory of TLS sockets with sessions of its own, which show a client certificate only if given one. */
    public SSLSocketFactory tlsSockets(KeyManager... keys) {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys, new TrustManager[] {trustManager()}, null);
            return context.getSocketFactory();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JVM cannot set up TLS", e);
        }
    }
}
