/// Quantises activations and weights to 8 bits, from a model's behaviour on samples: see [Calibration].
@NullMarked
package dev.ovdsl.models.calibrate;

import org.jspecify.annotations.NullMarked;
