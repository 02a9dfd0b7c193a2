/**
 * What a subcommand is built from. Another module of Latchkey adds a subcommand by providing {@link
 * dev.latchkey.command.spi.ReportingCommand} as a service. This package is not API, and may change in any release.
 */
@NullMarked
package dev.latchkey.command.spi;

import org.jspecify.annotations.NullMarked;
