/// What every reader and writer of files shares: locks, replacement that loses nothing, and checks
/// for files that are not what their name says.
@NullMarked
package dev.ovdsl.ops.files;

import org.jspecify.annotations.NullMarked;
