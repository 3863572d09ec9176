package dev.detent.bridge.state;

import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.store.FolderDisk;
import dev.detent.store.FolderLockedException;
import dev.detent.wire.Formats;
import dev.detent.wire.Logbook;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/**
 * One locked database for all that a bridge must remember. A sync stores every earlier change at once, so the sync of a
 * transaction's decision also covers its counts and its requests.
 */
public final class StateFile implements AutoCloseable {
    private static final Logbook LOG = Logbook.of(StateFile.class);
    private static final String NAME = "state.db";
    /** It is kept as SQLite's {@code user_version}, and covers the tables and Narayana's records in them. */
    private static final int FORMAT = 1;

    private static final int NODE_BYTES = 8;

    /** A reader waits briefly, since a bridge may be what has the database. */
    private static final int READER_WAIT_MILLIS = 300;

    /** A bridge that has the folder can be waiting only for a reader. */
    private static final int OWNER_WAIT_MILLIS = 60_000;

    /** Reads the row at which a result stands. */
    public interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    interface Step<T> {
        T run() throws SQLException;
    }

    private final Connection database;
    private final Closeable ownership;
    private final Map<String, PreparedStatement> statements = new HashMap<>();

    private StateFile(Connection database, Closeable ownership) {
        this.database = database;
        this.ownership = ownership;
    }

    public static boolean existsIn(Path folder) {
        return Files.exists(folder.resolve(NAME));
    }

    /** For a bridge. Makes the folder and the file if they are missing. */
    public static StateFile own(Path folder) throws IOException {
        Closeable ownership;
        try {
            ownership = new FolderDisk(folder).lock();
        } catch (FolderLockedException e) {
            throw new Failure(Exit.IN_USE, "Another bridge is running on " + folder + ".");
        }
        StateFile state = open(folder, ownership, OWNER_WAIT_MILLIS);
        if (state == null) {
            throw new Failure(Exit.IN_USE, "Another program keeps " + folder.resolve(NAME) + " locked.");
        }
        return state;
    }

    /** For a look at a stopped bridge, which delays one that starts meanwhile. Returns null if the file is in use. */
    public static @Nullable StateFile tryOpen(Path folder) throws IOException {
        return open(folder, () -> {}, READER_WAIT_MILLIS);
    }

    private static @Nullable StateFile open(Path folder, Closeable ownership, int waitMillis) throws IOException {
        StateFile state;
        try {
            state = new StateFile(lock(folder.resolve(NAME), waitMillis), ownership);
        } catch (SQLException e) {
            ownership.close();
            if (e.getErrorCode() == SQLiteErrorCode.SQLITE_BUSY.code) {
                return null;
            }
            throw new Failure(Exit.FAILED, "Cannot open the state in " + folder + ": " + e.getMessage());
        } catch (IOException e) {
            ownership.close();
            throw e;
        }
        if (state.note("node") == null) {
            byte[] node = new byte[NODE_BYTES];
            new SecureRandom().nextBytes(node);
            state.setNote("node", HexFormat.of().withUpperCase().formatHex(node));
            state.sync();
            new FolderDisk(folder).sync();
        }
        return state;
    }

    private static Connection lock(Path file, int waitMillis) throws SQLException, IOException {
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(waitMillis);
        config.setGetGeneratedKeys(false);
        Connection database = config.createConnection("jdbc:sqlite:" + file.toUri());
        try (Statement setup = database.createStatement()) {
            setup.executeUpdate("PRAGMA locking_mode = EXCLUSIVE");
            int format = formatOf(setup);
            Formats.requireKnown(file.toString(), format, FORMAT);
            setup.executeUpdate("""
                    PRAGMA journal_mode = WAL;
                    PRAGMA synchronous = FULL;
                    PRAGMA fullfsync = ON;
                    CREATE TABLE IF NOT EXISTS notes (key TEXT PRIMARY KEY, value TEXT)""");
            if (format == 0) {
                setup.executeUpdate("PRAGMA user_version = " + FORMAT);
            }
            database.setAutoCommit(false);
            return database;
        } catch (SQLException | IOException e) {
            database.close();
            throw e;
        }
    }

    /** 0 for a new file. */
    private static int formatOf(Statement statement) throws SQLException {
        try (ResultSet row = statement.executeQuery("PRAGMA user_version")) {
            return row.getInt(1);
        }
    }

    /** The identity of this folder. It is in every XID, so that a bridge recovers only its own branches. */
    public String node() {
        return Objects.requireNonNull(note("node"));
    }

    public @Nullable String note(String key) {
        return first("SELECT value FROM notes WHERE key = ?", row -> row.getString(1), key);
    }

    /** Null removes it. */
    public void setNote(String key, @Nullable String value) {
        update("REPLACE INTO notes VALUES (?, ?)", key, value);
    }

    public void update(String sql, @Nullable Object... arguments) {
        get(() -> statement(sql, arguments).executeUpdate());
    }

    <T> List<T> query(String sql, Row<T> row, Object... arguments) {
        return get(() -> {
            List<T> found = new ArrayList<>();
            try (ResultSet rows = statement(sql, arguments).executeQuery()) {
                while (rows.next()) {
                    found.add(row.read(rows));
                }
            }
            return found;
        });
    }

    public <T> @Nullable T first(String sql, Row<T> row, Object... arguments) {
        List<T> found = query(sql, row, arguments);
        return found.isEmpty() ? null : found.get(0);
    }

    private PreparedStatement statement(String sql, @Nullable Object[] arguments) throws SQLException {
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            statement = database.prepareStatement(sql);
            statements.put(sql, statement);
        }
        for (int i = 0; i < arguments.length; i++) {
            statement.setObject(i + 1, arguments[i]);
        }
        return statement;
    }

    /** Runs an action that no sync can divide. */
    synchronized void change(Runnable action) {
        action.run();
    }

    synchronized <T> T get(Step<T> step) {
        try {
            return step.run();
        } catch (SQLException e) {
            // A decision may or may not be on the disk. To act on either guess could split a transaction.
            LOG.write("DET7007E", "The state file has failed, so the bridge stops", e);
            Runtime.getRuntime().halt(1);
            throw new IllegalStateException(e);
        }
    }

    public void sync() {
        get(() -> {
            database.commit();
            return true;
        });
    }

    @Override
    public void close() throws IOException {
        get(() -> {
            database.commit();
            database.close();
            return true;
        });
        ownership.close();
    }
}
