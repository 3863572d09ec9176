package dev.detent.admin.jmx;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * An engine's admin commands. Each operation starts with the login of an administrator, or with an empty user and the
 * admin token as password. The bean has no attributes, since reading one could not ask for that.
 *
 * <p>A wrong login is a {@link SecurityException}, a bad request an {@link IllegalArgumentException}, any other refusal
 * an {@link IllegalStateException}, and an engine that has stopped an {@link IOException}.
 */
public interface AdministrationMXBean {
    /** A part of a listing. Give {@code resumeAt} back to get the next, until it is empty. */
    interface Page {
        List<Map<String, String>> getRows();

        String getResumeAt();
    }

    @Help("Lists objects or their status, a page at a time. A name may end in *. Leave resumeAt empty at first.")
    Page display(String user, String password, String subject, String name, String resumeAt) throws IOException;

    @Help("The attributes and status of one queue.")
    Map<String, String> queue(String user, String password, String name) throws IOException;

    @Help("Defines an object. Attributes and options are written as in MQSC: MAXDEPTH(5000) DESCR('Orders') REPLACE")
    void define(String user, String password, String subject, String name, String attributes) throws IOException;

    @Help("Changes some attributes of an object, or of the ENGINE.")
    void alter(String user, String password, String subject, String name, String attributes) throws IOException;

    @Help("Deletes an object. The option PURGE deletes a queue's messages too.")
    void delete(String user, String password, String subject, String name, String options) throws IOException;

    @Help("Discards all of a queue's messages.")
    void clear(String user, String password, String queue) throws IOException;

    @Help("Moves the messages that match a selector, or all. Without add, the other queue must be empty.")
    Map<String, Long> move(String user, String password, String from, String to, String selector, boolean add)
            throws IOException;

    @Help("Sends the dead letters that match a selector, or all, back to where they came from.")
    Map<String, Long> redrive(String user, String password, String queue, String selector) throws IOException;

    @Help("Returns and restarts the statistics of the queues that match, a page at a time.")
    Page resetStatistics(String user, String password, String name, String resumeAt) throws IOException;

    @Help("Closes a connection and rolls back its open work.")
    void stopConnection(String user, String password, String connection) throws IOException;

    @Help("Decides a prepared XA branch with COMMIT or ROLLBACK, or drops that decision with FORGET.")
    void resolve(String user, String password, String xid, String decision) throws IOException;

    @Help("Releases an engine that was restored from a backup.")
    void resume(String user, String password) throws IOException;

    @Help("Brings back the messages that are set aside because the clock jumped ahead while the engine was down.")
    void reinstate(String user, String password) throws IOException;

    @Help("Defines a user, or gives one a new password and says whether that user is an administrator.")
    void setUser(String user, String password, String name, String newPassword, boolean administrator)
            throws IOException;

    @Help("Runs one MQSC command and returns its output.")
    String mqsc(String user, String password, String command) throws IOException;
}
