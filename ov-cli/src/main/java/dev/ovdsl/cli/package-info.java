/// The `ovdsl` command: one class for each subcommand, and the options that they share.
@NullMarked
package dev.ovdsl.cli;

import org.jspecify.annotations.NullMarked;
