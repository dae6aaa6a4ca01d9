package dev.ovdsl.examples;

import static dev.ovdsl.ops.ElementType.U8;

import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OvException;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;

/// Images as `[height, width, 3]` bytes of blue, green and red, whatever their own format.
final class Photos {
    private Photos() {}

    static NdArray read(Path file) throws IOException {
        BufferedImage photo = Files.isReadable(file) ? ImageIO.read(file.toFile()) : null;
        if (photo == null) {
            throw new OvException("There is no image that Java can read at " + file);
        }
        return pixels(photo);
    }

    static NdArray pixels(BufferedImage photo) {
        var bgr = new BufferedImage(photo.getWidth(), photo.getHeight(), BufferedImage.TYPE_3BYTE_BGR);
        bgr.createGraphics().drawImage(photo, 0, 0, null);
        byte[] bytes = ((DataBufferByte) bgr.getRaster().getDataBuffer()).getData();
        return NdArray.wrap(U8, MemorySegment.ofArray(bytes), photo.getHeight(), photo.getWidth(), 3);
    }
}
