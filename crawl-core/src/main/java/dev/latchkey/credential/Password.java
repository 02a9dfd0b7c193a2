package dev.latchkey.credential;

/**
 * An account and its password. Over HTTP it answers a challenge: Basic, or NTLMv2 if {@code crawl-auth} is on the class path.
 *
 * @param user the account, as in {@code ann}, {@code CORP\ann} or {@code ann@corp.example.com}. {@code CORP/ann} is read as
 *     {@code CORP\ann}
 * @param secret the password
 * @param allowsBasic whether it may be sent with Basic, which shows it to the server
 */
public record Password(String user, Secret secret, boolean allowsBasic) implements Credential {
    /** Refuses a name that no server could read. */
    public Password {
        user = user.strip().replace('/', '\\');
        if (!isUserName(user)) {
            throw new IllegalArgumentException(
                    "A user is written as in ann or CORP\\ann, with no colon or control character");
        }
    }

    /** A password for any scheme. */
    public static Password of(String user, Secret secret) {
        return new Password(user, secret, true);
    }

    /** Whether a text could be an account's name. */
    public static boolean isUserName(String text) {
        return text.strip().matches("([^:/\\\\\\p{Cc}]+[/\\\\])?[^:/\\\\\\p{Cc}]+");
    }

    /** This password, never sent with Basic. */
    public Password withoutBasic() {
        return new Password(user, secret, false);
    }

    /** What precedes the backslash; empty if there is none. */
    public String domain() {
        return user.substring(0, Math.max(0, user.indexOf('\\')));
    }

    /** The user without the {@link #domain()}. */
    public String account() {
        return user.substring(user.indexOf('\\') + 1);
    }

    @Override
    public String toString() {
        return "the password of " + user;
    }
}
