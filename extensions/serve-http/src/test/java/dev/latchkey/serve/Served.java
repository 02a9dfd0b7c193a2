package dev.latchkey.serve;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.authn.PasswordCheck;
import dev.latchkey.testkit.LatchkeyExtension;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Servers on free ports, with the kit's appliance and clock. They are closed before it. */
final class Served implements AfterEachCallback {
    /** Knows ann, in hr, and bob, in board. Each one's password is the name followed by "-secret". */
    static final PasswordCheck PASSWORDS = (user, password) -> Optional.ofNullable(
                    Map.of("ann", "hr", "bob", "board").get(user))
            .filter(group -> password.equals(user + "-secret"))
            .map(group -> Identity.user(user).inGroups(group));

    final LatchkeyExtension kit = new LatchkeyExtension();
    private final List<ApplianceServer> servers = new ArrayList<>();

    ApplianceServer start(Appliance appliance, UnaryOperator<ApplianceServer.Builder> setUp) throws IOException {
        ApplianceServer server = setUp.apply(
                        ApplianceServer.builder(appliance).port(0).clock(kit.clock()))
                .start();
        servers.add(server);
        return server;
    }

    /** A client of a new server for the kit's appliance. */
    Client client(UnaryOperator<ApplianceServer.Builder> setUp) throws IOException {
        return new Client(start(kit.appliance(), setUp).url());
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        for (ApplianceServer server : servers) {
            server.close();
        }
        kit.afterEach(context);
    }
}
