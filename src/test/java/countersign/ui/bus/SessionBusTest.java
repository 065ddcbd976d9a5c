package countersign.ui.bus;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static countersign.ui.bus.FakeService.next;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.regex.Pattern;
import org.freedesktop.dbus.matchrules.DBusMatchRuleBuilder;
import org.freedesktop.dbus.types.UInt32;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledIf("countersign.ui.bus.PrivateBus#installed")
class SessionBusTest {
    private static final String ITEM = "org.kde.StatusNotifierItem";
    private static final String TAGGED = "cat <b>x</b> &amp; <a href=\"y\"> \\074 é";

    private final BlockingQueue<String> done = new LinkedBlockingQueue<>();
    private final BlockingQueue<Boolean> told = new LinkedBlockingQueue<>();

    @TempDir
    Path folder;

    private PrivateBus daemon;
    private SessionBus bus;

    @BeforeEach
    void connect() throws Exception {
        daemon = new PrivateBus(folder);
        bus = SessionBus.open(daemon.environment()).join().orElseThrow();
    }

    @AfterEach
    void disconnect() {
        bus.close();
        daemon.close();
    }

    @Test
    void theBusIsFoundFromTheEnvironmentAlone() throws Exception {
        String runtime = folder.toString();
        assertThat(BusSocket.of(Map.of())).isEmpty();
        assertThat(BusSocket.of(Map.of("XDG_RUNTIME_DIR", runtime))).contains(folder.resolve("bus"));
        assertThat(BusSocket.of(Map.of("XDG_RUNTIME_DIR", runtime, "DBUS_SESSION_BUS_ADDRESS", "disabled:")))
                .isEmpty();

        try (var other = new PrivateBus(Files.createDirectory(folder.resolve("a b")))) {
            String addresses = "unix:abstract=x;unix:path=" + folder + "/gone;"
                    + other.environment().get("DBUS_SESSION_BUS_ADDRESS");
            try (SessionBus found = SessionBus.open(Map.of("DBUS_SESSION_BUS_ADDRESS", addresses))
                    .join()
                    .orElseThrow()) {
                assertThat(other.call(found.ownName(), "/", "org.freedesktop.DBus.Peer.Ping"))
                        .isEqualTo("()");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"nonsense", "unix:path=%zz", "unix:path=%00", "unix:path=FOLDER/bus.conf"})
    void aBadAddressIsNoBus(String address) {
        assertThat(SessionBus.open(Map.of("DBUS_SESSION_BUS_ADDRESS", address.replace("FOLDER", folder.toString())))
                        .join())
                .isEmpty();
    }

    @Test
    void aBusThatHangsIsUsedOnceItWakes() throws Exception {
        var front = UnixDomainSocketAddress.of(folder.resolve("front"));
        try (var hanging = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(front)) {
            var opened = SessionBus.open(Map.of("DBUS_SESSION_BUS_ADDRESS", "unix:path=" + front.getPath()));
            try (SocketChannel client = hanging.accept();
                    var real = SocketChannel.open(UnixDomainSocketAddress.of(folder.resolve("bus")))) {
                ByteBuffer greeting = ByteBuffer.allocate(1);
                client.read(greeting);
                assertThat(opened).isNotDone();

                real.write(greeting.flip());
                relay(client, real);
                relay(real, client);
                opened.join().orElseThrow().close();
            }
        }
    }

    @Test
    void theIconHasThePropertiesThatPanelsReadAndTellsOfChanges() throws Exception {
        new FakePanel().start(daemon);
        TrayItem item = installItem();
        assertThat(next(told)).isTrue();
        assertThat(onItem("org.freedesktop.DBus.Properties.GetAll", ITEM))
                .contains(
                        "'Id': <'countersign'>",
                        "'Category': <'ApplicationStatus'>",
                        "'Status': <'Active'>",
                        "'Menu': <objectpath '/MenuBar'>",
                        "'ItemIsMenu': <false>",
                        "'WindowId': <0>",
                        "'IconPixmap': <[(16, 16, [byte 0xff, 0x01, 0x02, 0x03, 0xff,");

        var _ = daemon.connect()
                .addGenericSigHandler(
                        DBusMatchRuleBuilder.create().withInterface(ITEM).build(),
                        signal -> done.add(signal.getName()));
        item.show(look("2 calls", true));
        assertThat(List.of(next(done), next(done), next(done), next(done)))
                .containsExactly("NewIcon", "NewAttentionIcon", "NewToolTip", "NewStatus");
        assertThat(onItem("org.freedesktop.DBus.Properties.Get", ITEM, "ToolTip"))
                .isEqualTo("(<('', @a(iiay) [], '2 calls', '')>,)");
        assertThat(onItem("org.freedesktop.DBus.Properties.Get", ITEM, "Status"))
                .isEqualTo("(<'NeedsAttention'>,)");
        assertThat(onItem("org.freedesktop.DBus.Properties.Get", ITEM, "Other")).contains("There is no property Other");
        assertThat(onItem("org.freedesktop.DBus.Properties.Set", ITEM, "Id", "<'x'>"))
                .contains("Id cannot be set");

        assertThat(onItem(ITEM + ".Activate", "0", "0")).isEqualTo("()");
        assertThat(done).containsExactly("open");
    }

    @Test
    void whatIsExportedKnowsNothingOfTheConsole() {
        noClasses()
                .should()
                .dependOnClassesThat(
                        resideInAPackage("countersign..").and(resideOutsideOfPackage("countersign.ui.bus")))
                .check(new ClassFileImporter()
                        .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                        .importPackagesOf(SessionBus.class));
    }

    /** The library decides by reflection what it exports. */
    @Test
    void nothingElseIsExported() throws Exception {
        installItem();
        assertThat(next(told)).isFalse();
        assertThat(methodsOf("/")).isEmpty();
        assertThat(methodsOf("/StatusNotifierItem"))
                .containsExactlyInAnyOrder("Activate", "SecondaryActivate", "ContextMenu", "Scroll");
        assertThat(methodsOf("/MenuBar"))
                .containsExactlyInAnyOrder(
                        "GetLayout",
                        "GetGroupProperties",
                        "GetProperty",
                        "Event",
                        "EventGroup",
                        "AboutToShow",
                        "AboutToShowGroup");
    }

    @Test
    void theMenuKeepsToItsInterface() throws Exception {
        installItem();
        assertThat(next(told)).isFalse();
        assertThat(onMenu("GetLayout", "0", "-1", "@as []"))
                .isEqualTo(
                        "(uint32 1, (0, {'children-display': <'submenu'>}, [<(1, {'label': <'First'>}, @av [])>, <(2, {'label': <'Second'>}, @av [])>]))");
        assertThat(onMenu("GetLayout", "0", "0", "['type']")).isEqualTo("(uint32 1, (0, @a{sv} {}, @av []))");
        assertThat(onMenu("GetLayout", "7", "-1", "@as []")).contains("The menu has no item 7");
        assertThat(onMenu("GetGroupProperties", "[2, 9]", "@as []")).isEqualTo("([(2, {'label': <'Second'>})],)");
        assertThat(onMenu("GetGroupProperties", "@ai []", "['label']")).contains("First", "Second");
        assertThat(onMenu("GetProperty", "1", "label")).isEqualTo("(<'First'>,)");
        assertThat(onMenu("AboutToShow", "0")).isEqualTo("(false,)");
        assertThat(onMenu("AboutToShowGroup", "[0, 9]")).isEqualTo("(@ai [], [9])");
        assertThat(daemon.call(
                        bus.ownName(), "/MenuBar", "org.freedesktop.DBus.Properties.GetAll", "com.canonical.dbusmenu"))
                .contains("'Version': <uint32 3>", "'IconThemePath': <@as []>");

        assertThat(onMenu("Event", "2", "hovered", "<0>", "uint32 0")).isEqualTo("()");
        assertThat(onMenu("Event", "0", "clicked", "<''>", "uint32 0")).isEqualTo("()");
        assertThat(onMenu("Event", "-1", "clicked", "<0>", "uint32 0")).contains("The menu has no item -1");
        assertThat(done).isEmpty();
        assertThat(onMenu("Event", "2", "clicked", "<0>", "uint32 0")).isEqualTo("()");
        assertThat(onMenu("EventGroup", "[(1, 'clicked', <0>, uint32 0), (5, 'clicked', <0>, 0)]"))
                .isEqualTo("([5],)");
        assertThat(done).containsExactly("second", "first");
    }

    @Test
    void theIconFollowsAPanelThatStartsLateRestartsAndLosesItsHost() throws Exception {
        installItem();
        assertThat(next(told)).isFalse();
        var panel = new FakePanel();
        panel.start(daemon);
        assertThat(next(panel.items)).isEqualTo(bus.ownName());
        assertThat(next(told)).isTrue();

        panel.stop();
        assertThat(next(told)).isFalse();
        panel.start(daemon);
        assertThat(next(panel.items)).isEqualTo(bus.ownName());
        assertThat(next(told)).isTrue();

        panel.setHost(false);
        assertThat(next(told)).isFalse();
        panel.setHost(true);
        assertThat(next(told)).isTrue();
        assertThat(panel.items).isEmpty();
    }

    @Test
    void aBusThatGoesAwayTakesTheIconAndFailsNotifications() throws Exception {
        new FakePanel().start(daemon);
        TrayItem item = installItem();
        var notifications = new Notifications(bus);
        assertThat(next(told)).isTrue();
        daemon.kill();
        assertThat(next(told)).isFalse();
        item.show(look("1 call", true));
        show(notifications, "lost");
        assertThat(next(done)).isEqualTo("lost failed");
    }

    @Test
    void textStaysTextWhetherOrNotTheServerTakesMarkup() throws Exception {
        var notifications = new Notifications(bus);
        var rich = new FakeNotifications("body", "body-markup", "actions");
        rich.start(daemon);
        notifications.show("<i>", TAGGED, () -> {}, () -> {});
        assertThat(next(rich.shown))
                .isEqualTo(new FakeNotifications.Shown(
                        1,
                        "‹i>",
                        "cat &lt;b&gt;x&lt;/b&gt; &amp;amp; &lt;a href=\"y\"&gt; \\074 é",
                        List.of("default", "Show")));

        rich.stop();
        var plain = new FakeNotifications("body");
        plain.start(daemon);
        notifications.show("Title", TAGGED, () -> {}, () -> {});
        assertThat(next(plain.shown))
                .isEqualTo(new FakeNotifications.Shown(
                        1, "Title", "cat ‹b>x‹/b> &amp; ‹a href=\"y\"> \\074 é", List.of()));
    }

    @Test
    void onlyAClickOnOneOfOurNotificationsCounts() throws Exception {
        var notifications = new Notifications(bus);
        var server = new FakeNotifications("actions");
        server.start(daemon);
        show(notifications, "one");
        show(notifications, "two");
        int one = next(server.shown).id();
        int two = next(server.shown).id();
        server.invoke(77, "default");
        server.invoke(one, "allow");
        server.emit("ActionInvoked", "s", "default");
        server.invoke(two, "default");
        assertThat(next(done)).isEqualTo("two clicked");

        server.stop();
        var restarted = new FakeNotifications("actions");
        restarted.start(daemon);
        show(notifications, "three");
        int three = next(restarted.shown).id();
        restarted.invoke(two, "default");
        restarted.invoke(three, "default");
        assertThat(next(done)).isEqualTo("three clicked");
    }

    @Test
    void aMissingOrHangingServerCostsOnlyNotifications() throws Exception {
        var notifications = new Notifications(bus);
        show(notifications, "missing");
        assertThat(next(done)).isEqualTo("missing failed");

        var server = new FakeNotifications();
        server.awake = new CompletableFuture<>();
        server.start(daemon);
        new FakePanel().start(daemon);
        show(notifications, "hanging");
        installItem();
        assertThat(next(told)).isTrue();
        assertThat(next(done)).isEqualTo("hanging failed");

        server.awake.complete(true);
        show(notifications, "awake");
        assertThat(next(server.shown).title()).isEqualTo("awake");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void theStyleIsReadAndFollowed(int version) throws Exception {
        var portal = new FakePortal(version, 1);
        portal.start(daemon);
        DarkStyle.follow(bus, told::add);
        assertThat(next(told)).isTrue();
        portal.change("contrast", new UInt32(1));
        for (Object scheme : List.of(new UInt32(2), new UInt32(0), new UInt32(9), "dark", new UInt32(1))) {
            portal.change("color-scheme", scheme);
            assertThat(next(told)).isEqualTo(scheme.equals(new UInt32(1)));
        }
        portal.stop();
        new FakePortal(version, 0).start(daemon);
        assertThat(next(told)).isFalse();
    }

    /** Beside those of the standard interfaces. */
    private List<String> methodsOf(String path) throws Exception {
        String xml = daemon.call(bus.ownName(), path, "org.freedesktop.DBus.Introspectable.Introspect");
        assertThat(xml).contains("<node");
        return Pattern.compile("<method name=\"(\\w+)")
                .matcher(xml.replaceAll("<interface name=\"org.freedesktop.DBus.*?</interface>", ""))
                .results()
                .map(method -> method.group(1))
                .toList();
    }

    private void show(Notifications notifications, String title) {
        notifications.show(title, "", () -> done.add(title + " clicked"), () -> done.add(title + " failed"));
    }

    private TrayItem installItem() {
        var item = new TrayItem(bus, look("idle", false), () -> done.add("open"), told::add);
        item.install(List.of(
                new TrayMenu.Entry("First", () -> done.add("first")),
                new TrayMenu.Entry("Second", () -> done.add("second"))));
        return item;
    }

    private static TrayItem.Look look(String tip, boolean needsAttention) {
        return new TrayItem.Look(tip, needsAttention, size -> {
            int[] pixels = new int[size * size];
            Arrays.fill(pixels, 0xff010203);
            return pixels;
        });
    }

    private String onItem(String method, String... arguments) throws Exception {
        return daemon.call(bus.ownName(), "/StatusNotifierItem", method, arguments);
    }

    private String onMenu(String method, String... arguments) throws Exception {
        return daemon.call(bus.ownName(), "/MenuBar", "com.canonical.dbusmenu." + method, arguments);
    }

    private static void relay(SocketChannel from, SocketChannel to) {
        Thread.startVirtualThread(
                new FutureTask<>(() -> Channels.newInputStream(from).transferTo(Channels.newOutputStream(to))));
    }
}
