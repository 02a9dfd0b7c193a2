package dev.latchkey.auth.login;

import dev.latchkey.auth.internal.CookieStore;

/** What one login through a form has brought. */
record Session(CookieStore cookies, LoginSigns signs) {}
