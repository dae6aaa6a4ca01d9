/// The user's own ops.
@NullMarked
package acme.ops;

import org.jspecify.annotations.NullMarked;
