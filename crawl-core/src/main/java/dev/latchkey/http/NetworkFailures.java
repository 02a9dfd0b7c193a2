package dev.latchkey.http;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;

/** Says what went wrong on the network in words that an administrator can act on. */
final class NetworkFailures {
    private NetworkFailures() {}

    static IOException inWords(IOException failure) {
        return new IOException(describe(failure), failure);
    }

    private static String describe(IOException failure) {
        if (failure instanceof UnknownHostException) {
            return "the host name cannot be resolved";
        }
        if (failure instanceof ConnectException) {
            return "no connection could be made (" + failure.getMessage() + ")";
        }
        if (failure instanceof InterruptedIOException) {
            return "the fetch timed out";
        }
        if (failure instanceof SSLPeerUnverifiedException) {
            return "the server's certificate is for another host name";
        }
        if (failure instanceof SSLException && failure.getCause() instanceof CertificateException cause) {
            return "the server's certificate is not trusted; if a private authority issued it, pass that to"
                    + " Network.trust(...) (" + cause.getMessage() + ")";
        }
        return "the connection failed (" + failure + ")";
    }
}
