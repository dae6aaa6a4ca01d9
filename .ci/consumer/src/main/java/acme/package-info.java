/// Exports and runs models.
@NullMarked
package acme;

import org.jspecify.annotations.NullMarked;
