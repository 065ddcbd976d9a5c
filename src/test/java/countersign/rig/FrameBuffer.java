package countersign.rig;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.BitSet;

/** What an X server shows, read from the file in which Xvfb keeps it. Looking costs the server nothing. */
public final class FrameBuffer {
    /** Offsets in the header of the XWD format. */
    private static final int HEADER_SIZE = 0;

    private static final int BYTES_PER_LINE = 48;
    private static final int COLOUR_COUNT = 76;
    private static final int BYTES_PER_COLOUR = 12;

    /** Smooth letters have many shades; a blank or half-made window has two or three. */
    private static final int SHADES_OF_TEXT = 12;

    private final ByteBuffer file;
    private final int start;
    private final int line;

    FrameBuffer(Path xwd) throws IOException {
        try (var channel = FileChannel.open(xwd)) {
            file = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
        }
        start = file.getInt(HEADER_SIZE) + file.getInt(COLOUR_COUNT) * BYTES_PER_COLOUR;
        line = file.getInt(BYTES_PER_LINE);
    }

    /** Whether letters are drawn in this part of the screen. */
    public boolean hasText(int x, int y, int width, int height) {
        var shades = new BitSet();
        for (int row = y; row < y + height; row += 3) {
            for (int column = x; column < x + width; column++) {
                shades.set(file.get(start + row * line + column * 4 + 1) & 0xff);
            }
        }
        return shades.cardinality() >= SHADES_OF_TEXT;
    }
}
