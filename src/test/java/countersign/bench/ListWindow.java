package countersign.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import javafx.application.Application;
import javafx.application.Platform;
import javafx.fxml.FXMLLoader;
import javafx.scene.Scene;
import javafx.scene.control.ListView;
import javafx.stage.Stage;
import tools.jackson.databind.json.JsonMapper;

/** The least that a program on the console's libraries shows: one FXML list of 50 JSON rows from SQLite. */
public final class ListWindow {
    private ListWindow() {}

    public static void main(String[] args) throws SQLException {
        List<String> rows = read(args[0] + "/rows.db");
        Platform.startup(() -> {
            Application.setUserAgentStylesheet("/css/light.css");
            var loader = new FXMLLoader(ListWindow.class.getResource("list.fxml"));
            var stage = new Stage();
            try {
                stage.setScene(new Scene(loader.load(), 1240, 800));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            @SuppressWarnings("unchecked")
            var list = (ListView<String>) loader.getNamespace().get("rows");
            list.getItems().setAll(rows);
            stage.show();
        });
    }

    private static List<String> read(String file) throws SQLException {
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement sql = database.createStatement()) {
            sql.execute("""
                CREATE TABLE IF NOT EXISTS calls AS WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 50)
                SELECT json_object('command', 'make test-' || i) AS input FROM n""");
            List<String> rows = new ArrayList<>();
            try (ResultSet row = sql.executeQuery("SELECT input FROM calls")) {
                while (row.next()) {
                    rows.add(JsonMapper.shared()
                            .readTree(row.getString(1))
                            .path("command")
                            .asString());
                }
            }
            return rows;
        }
    }
}
