/** Rules for the {@link dev.latchkey.authz.AuthzTable}. Start at {@link dev.latchkey.auth.AuthzRules}. */
@NullMarked
package dev.latchkey.auth;

import org.jspecify.annotations.NullMarked;
