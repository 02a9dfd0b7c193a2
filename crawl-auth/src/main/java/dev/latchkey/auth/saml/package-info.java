/** SAML 2.0 single sign-on, the logins of adaptors, and the GSA's SAML authorization service. */
@NullMarked
package dev.latchkey.auth.saml;

import org.jspecify.annotations.NullMarked;
