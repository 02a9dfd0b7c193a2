/** Credentials for web sites: Kerberos, certificates, forms, cookies and tokens. */
@NullMarked
package dev.latchkey.auth.login;

import org.jspecify.annotations.NullMarked;
