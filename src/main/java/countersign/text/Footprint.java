package countersign.text;

import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/**
 * How much memory a JSON text takes once it is read. Its length alone does not tell: {@code {},} is 3 bytes as text
 * and about 90 in a tree.
 */
public final class Footprint {
    /** The most that this process can have. Every allowance of memory is a share of it. */
    public static final long HEAP = Runtime.getRuntime().maxMemory();

    /** How many copies of a text are alive at the worst moment of reading it, keying it and replying to it. */
    private static final int WORKING_COPIES = 7;

    private static final long WORKING_SHARE = HEAP / 2;
    private static final int OBJECT = 160;
    private static final int ARRAY = 104;
    private static final int FIELD = 104;
    private static final int STRING = 64;
    private static final int FRACTION = 128;
    private static final int SCALAR = 24;

    private static final JsonFactory SKIMMER = Json.textFactory();

    private Footprint() {}

    /** In bytes, of the tree and of one more copy of the text, such as a call's key. */
    public static long held(String json) {
        return of(json, 2);
    }

    /** Throws {@link BadInput}, before any tree is built, if working on the text could exhaust the memory. */
    public static void requireRoom(String json) {
        if ((long) json.length() * OBJECT > WORKING_SHARE && of(json, WORKING_COPIES) > WORKING_SHARE) {
            throw new BadInput(
                    "the JSON is too large to read in the " + (HEAP >> 20) + " MiB of memory that Countersign may use");
        }
    }

    private static long of(String escaped, int copies) {
        String json = Json.unescapeSurrogates(escaped);
        long bytes = (long) copies * escaped.length() * (isLatin1(json) ? 1 : 2);
        try (JsonParser parser = SKIMMER.createParser(ObjectReadContext.empty(), json)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                bytes += switch (token) {
                    case START_OBJECT -> OBJECT;
                    case START_ARRAY -> ARRAY;
                    case PROPERTY_NAME -> FIELD;
                    case VALUE_STRING -> STRING;
                    case VALUE_NUMBER_FLOAT -> FRACTION;
                    case END_OBJECT, END_ARRAY -> 0;
                    default -> SCALAR;
                };
            }
        } catch (JacksonException fault) {
            // Reading stops at the same place, and names the fault.
        }
        return bytes;
    }

    /** One character outside it, even an escaped one, doubles the size of a string. */
    private static boolean isLatin1(String json) {
        for (int i = 0; i < json.length(); i++) {
            char c = json.charAt(i);
            if (c > 0xff || (c == '\\' && json.startsWith("u", i + 1) && !json.startsWith("00", i + 2))) {
                return false;
            }
        }
        return true;
    }
}
