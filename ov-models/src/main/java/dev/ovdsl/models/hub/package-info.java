/// Finds a model's files, in a folder or on Hugging Face. Downloads go to the cache that Python's
/// client uses, and nothing is sent but the requests for them.
@NullMarked
package dev.ovdsl.models.hub;

import org.jspecify.annotations.NullMarked;
