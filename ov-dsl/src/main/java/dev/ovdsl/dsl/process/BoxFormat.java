package dev.ovdsl.dsl.process;

import dev.ovdsl.dsl.Tensor;
import java.util.List;

/// What the four numbers of a detector's box are.
public enum BoxFormat {
    /// Left, top, right, bottom.
    XYXY,
    /// Top, left, bottom, right, as TensorFlow has it.
    YXYX,
    /// Left, top, width, height.
    XYWH,
    /// The centre's x and y, the width and the height, as YOLO and DETR have it.
    CXCYWH;

    Tensor toCorners(Tensor boxes) {
        Tensor point = boxes.get("..., :2");
        Tensor size = boxes.get("..., 2:");
        return switch (this) {
            case XYXY -> boxes;
            case YXYX -> boxes.gather(new int[] {1, 0, 3, 2}, -1);
            case XYWH -> Tensor.concat(List.of(point, point.add(size)), -1);
            case CXCYWH -> Tensor.concat(List.of(point.sub(size.mul(0.5)), point.add(size.mul(0.5))), -1);
        };
    }
}
