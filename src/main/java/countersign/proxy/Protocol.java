package countersign.proxy;

/** What a proxy does with each line. Each direction is read by one thread. */
public interface Protocol {
    interface Factory {
        Protocol between(Outlet client, Outlet child, ConsoleLink console);
    }

    void fromClient(Line line);

    void fromChild(Line line);

    /** The proxy is ending, and so are its conversations. */
    void end();
}
