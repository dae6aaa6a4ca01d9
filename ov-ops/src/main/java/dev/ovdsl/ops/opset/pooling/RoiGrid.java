package dev.ovdsl.ops.opset.pooling;

import dev.ovdsl.ops.define.Attributes;
import dev.ovdsl.ops.define.Default;

/// The grid that a region of interest is sampled on.
///
/// @param pooledH the number of rows
/// @param pooledW the number of columns
/// @param samplingRatio the samples along each side of a cell; 0 takes about one a pixel
/// @param spatialScale turns the coordinates into positions in `data`
@Attributes
public record RoiGrid(
        int pooledH,
        int pooledW,
        @Default("0") int samplingRatio,
        @Default("1") double spatialScale) {}
