/// The annotation processor that turns op records into typed factories, descriptors and reference pages.
@NullMarked
package dev.ovdsl.processor;

import org.jspecify.annotations.NullMarked;
