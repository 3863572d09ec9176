package dev.detent.runtime.login;

import dev.detent.wire.Login;
import java.io.IOException;
import java.security.Principal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Hashtable;
import java.util.List;
import javax.naming.Context;
import javax.naming.NamingEnumeration;
import javax.naming.NamingException;
import javax.naming.NamingSecurityException;
import javax.naming.OperationNotSupportedException;
import javax.naming.PartialResultException;
import javax.naming.directory.Attribute;
import javax.naming.directory.DirContext;
import javax.naming.directory.InitialDirContext;
import javax.naming.directory.InvalidAttributeValueException;
import javax.naming.directory.SearchControls;
import javax.naming.directory.SearchResult;
import javax.security.auth.login.FailedLoginException;

/** Asks a directory about one login: it finds the user's entry, binds as that, and finds its groups. */
record LdapDirectory(LdapOptions options) {
    private static final int MAX_ENTRIES = 5000;

    private record Entry(String dn, List<String> names) {}

    /** Returns the user's name as the directory spells it, and the groups. */
    List<Principal> logIn(Login login) throws FailedLoginException, NamingException, IOException {
        if (Jaas.isNoPassword(login.password())) {
            throw new FailedLoginException("No password");
        }
        DirContext searcher = connect(options.bindDn(), options.bindPassword().reveal());
        try {
            List<Entry> users = find(searcher, options.users(), login.user());
            if (users.size() != 1) {
                throw new FailedLoginException(
                        "The directory has " + (users.isEmpty() ? "no such user" : "several such users"));
            }
            Entry user = users.get(0);
            bindAs(user.dn, login.password());
            String name = nameOf(user, login.user());
            List<Principal> principals = new ArrayList<>(List.of(new UserName(name)));
            if (options.groups() != null) {
                for (Entry group : find(searcher, options.groups(), user.dn, name)) {
                    group.names.forEach(each -> principals.add(new GroupName(each)));
                }
            }
            return principals;
        } finally {
            searcher.close();
        }
    }

    private String nameOf(Entry user, String typed) throws NamingException {
        if (user.names.isEmpty()) {
            throw new NamingException(
                    user.dn + " shows no " + options.users().nameAttribute() + " (userNameAttribute)");
        }
        return user.names.stream().filter(typed::equalsIgnoreCase).findFirst().orElse(user.names.get(0));
    }

    private void bindAs(String dn, String password) throws FailedLoginException, NamingException, IOException {
        try {
            connect(dn, password).close();
        } catch (NamingSecurityException | OperationNotSupportedException | InvalidAttributeValueException refused) {
            // Directories differ in how they refuse a locked account.
            throw new FailedLoginException("The directory refused the bind: " + refused.getExplanation());
        }
    }

    /** JNDI escapes the values as it puts them into the filter. */
    @SuppressWarnings("BanJNDI") // It asks for one attribute and for no objects, and follows no referral.
    private static List<Entry> find(DirContext directory, LdapOptions.Search search, Object... values)
            throws NamingException {
        SearchControls controls = new SearchControls(
                SearchControls.SUBTREE_SCOPE, MAX_ENTRIES, 0, new String[] {search.nameAttribute()}, false, false);
        List<Entry> entries = new ArrayList<>();
        NamingEnumeration<SearchResult> results = directory.search(search.base(), search.filter(), values, controls);
        try {
            while (results.hasMore()) {
                SearchResult result = results.next();
                Attribute names = result.getAttributes().get(search.nameAttribute());
                entries.add(new Entry(
                        result.getNameInNamespace(),
                        names == null
                                ? List.of()
                                : Collections.list(names.getAll()).stream()
                                        .map(String::valueOf)
                                        .toList()));
            }
        } catch (PartialResultException referrals) {
            // Active Directory ends each search of a whole domain with referrals to its other partitions.
        } finally {
            results.close();
        }
        return entries;
    }

    @SuppressWarnings("JdkObsolete") // JNDI takes nothing but a Hashtable.
    private DirContext connect(String dn, String password) throws NamingException, IOException {
        Hashtable<String, String> environment = new Hashtable<>();
        String millis = String.valueOf(options.timeout().toMillis());
        environment.put(Context.INITIAL_CONTEXT_FACTORY, "com.sun.jndi.ldap.LdapCtxFactory");
        environment.put(Context.PROVIDER_URL, options.urls());
        environment.put(Context.REFERRAL, "ignore");
        environment.put("com.sun.jndi.ldap.connect.timeout", millis);
        environment.put("com.sun.jndi.ldap.read.timeout", millis);
        environment.put(Context.SECURITY_AUTHENTICATION, dn.isEmpty() ? "none" : "simple");
        environment.put(Context.SECURITY_PRINCIPAL, dn);
        environment.put(Context.SECURITY_CREDENTIALS, password);
        if (options.trust().isEmpty()) {
            return new InitialDirContext(environment);
        }
        environment.put("java.naming.ldap.factory.socket", LdapSockets.class.getName());
        LdapSockets.trust(options.trust());
        try {
            return new InitialDirContext(environment);
        } finally {
            LdapSockets.forget();
        }
    }
}
