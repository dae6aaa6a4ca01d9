/// Images in, as the checkpoints of vision models expect them.
@NullMarked
package dev.ovdsl.models.image;

import org.jspecify.annotations.NullMarked;
