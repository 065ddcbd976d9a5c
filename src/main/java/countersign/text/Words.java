package countersign.text;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/** Small pieces of English shared by the window and the commands. */
public final class Words {
    private Words() {}

    /** "1 grant", "1,200 grants". */
    public static String count(long count, String noun) {
        // Every allowed call's reason has a count, and a format is slow.
        String number = count < 1000 ? Long.toString(count) : String.format(Locale.ENGLISH, "%,d", count);
        return number + " " + noun + (count == 1 ? "" : "s");
    }

    public static String capital(String text) {
        return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }

    /** "just now", "5 min ago", "yesterday 14:02", "3 Mar 2026". */
    public static String ago(Instant then, Instant now) {
        long minutes = Duration.between(then, now).toMinutes();
        if (minutes >= 0 && minutes < 60) {
            return minutes == 0 ? "just now" : minutes + " min ago";
        }
        ZonedDateTime local = then.atZone(ZoneId.systemDefault());
        long days = ChronoUnit.DAYS.between(local.toLocalDate(), LocalDate.ofInstant(now, local.getZone()));
        String pattern = days == 0 ? "'today' HH:mm" : days == 1 ? "'yesterday' HH:mm" : "d MMM yyyy";
        return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).format(local);
    }

    /** Why a file operation failed. Java's own message is often the path and nothing else. */
    public static String cause(IOException failure) {
        return switch (failure) {
            case AccessDeniedException e -> "permission denied for " + e.getFile();
            case NoSuchFileException e -> e.getFile() + " does not exist";
            case FileAlreadyExistsException e -> e.getFile() + " is in the way";
            case NotDirectoryException e -> e.getFile() + " is not a folder";
            default -> requireNonNullElse(failure.getMessage(), failure.toString());
        };
    }
}
