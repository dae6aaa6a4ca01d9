/// The third stage of an einx call: from axes with sizes to nodes.
@NullMarked
package dev.ovdsl.dsl.einx.lower;

import org.jspecify.annotations.NullMarked;
