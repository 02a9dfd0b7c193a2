package dev.latchkey.servers;

import dev.latchkey.rig.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A certificate authority made with OpenSSL: {@code ca.pem}, {@code ca.crl}, and a {@code .pem}, {@code .key} and {@code .p12} for each name. */
record Authority(Path home) {
    static final String PIN = "pin";

    static Authority create(Path home) throws IOException, InterruptedException {
        Files.writeString(home.resolve("issued.txt"), "");
        Files.writeString(home.resolve("ca.cnf"), """
                [ca]
                default_ca = own
                [own]
                database = issued.txt
                certificate = ca.pem
                private_key = ca.key
                default_md = sha256
                default_crl_days = 1
                """);
        Authority authority = new Authority(home);
        authority.openssl("req -x509 -newkey rsa:2048 -nodes -subj /CN=Authority -days 2 -keyout ca.key -out ca.pem");
        authority.openssl("ca -config ca.cnf -gencrl -out ca.crl");
        return authority;
    }

    void issue(String name, String address) throws IOException, InterruptedException {
        openssl(
                ("req -x509 -newkey rsa:2048 -nodes -subj /CN=NAME -days 2 -keyout NAME.key -out NAME.pem -CA ca.pem -CAkey ca.key"
                                + " -addext basicConstraints=CA:FALSE -addext subjectAltName=IP:" + address)
                        .replace("NAME", name));
        openssl("pkcs12 -export -in NAME.pem -inkey NAME.key -out NAME.p12 -passout pass:".replace("NAME", name) + PIN);
    }

    void revoke(String name) throws IOException, InterruptedException {
        openssl("ca -config ca.cnf -revoke " + name + ".pem");
        openssl("ca -config ca.cnf -gencrl -out ca.crl");
    }

    Path certificate() {
        return home.resolve("ca.pem");
    }

    private void openssl(String arguments) throws IOException, InterruptedException {
        new Shell(home).run(("openssl " + arguments).split(" ", -1));
    }
}
